"""From a formula's text to its tree, or to a refusal that points at the slip."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from turnwright.common import limits, names
from turnwright.common.dice_pools import Pool, read_pool
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.formulas.commas import with_thousands
from turnwright.formulas.functions import FUNCTIONS, usage
from turnwright.formulas.tokens import (
    ASKING,
    NAMING,
    Token,
    function_name,
    number_of,
    tidied,
    tokens_of,
)

_COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
_LEVELS = (_COMPARISONS, ("+", "-"), ("*", "/"), ("^",))  # from the loosest to the tightest
_TRUTHS = {"true": 1, "false": 0}
_BETWEEN_CELLS = (",", "\\", ";", "|")


@dataclass(frozen=True)
class Reference:
    """Something that a formula asks of the game: a figure by its name, or else a function's answer."""

    function: str
    name: str
    span: tuple[int, int]


class Throw(Frozen):
    pool: Pool
    span: tuple[int, int]


class Table(Frozen):
    rows: "tuple[tuple[Node, ...], ...]"


class Call(Frozen):
    function: str
    parts: "tuple[Node | Table | None, ...]"  # None for an argument that is left empty
    span: tuple[int, int]


class Chain(Frozen):
    """Operators of one rank, which apply from the left. A long sum is so no deeper than a short one."""

    first: "Node"
    rest: "tuple[tuple[str, Node], ...]"


Node = Fraction | Reference | Throw | Call | Chain


class Formula:
    """A formula that can be read. Whether its names exist is for the rulebook to say.

    Its `doubts` keep it out of new rules. A game that has it already goes on with the likeliest reading.
    """

    def __init__(self, text: str) -> None:
        if len(text) > limits.FORMULA_LENGTH:
            raise Refusal(f"a formula has at most {limits.FORMULA_LENGTH:,} characters", code="over_limit")
        self.text = tidied(text)
        tokens, doubts = with_thousands(list(tokens_of(self.text)), self.text)
        self.doubts = tuple(doubts)
        parser = _Parser(self.text, tokens)
        self.tree = parser.whole()
        self.references = tuple(parser.references)
        self.rolls = tuple(sorted(parser.rolls))  # where each begins

    def __str__(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and other.text == self.text

    def __hash__(self) -> int:
        return hash(self.text)


class _Parser:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text, self.tokens = text, tokens[::-1]
        self.references: list[Reference] = []
        self.rolls: list[int] = []
        self.depth = 0

    def whole(self) -> Node:
        if not self.text:
            raise Refusal("the formula is empty")
        tree = self._level(0)
        if self.tokens[-1].kind != "end":
            raise self._misplaced(self.tokens[-1])
        if len(self.rolls) > limits.FORMULA_DICE:
            raise Refusal(f"a formula has at most {limits.FORMULA_DICE} rolls", code="over_limit")
        return tree

    def _take(self, *signs: str) -> Token | None:
        return self.tokens.pop() if self.tokens[-1].text in signs else None

    def _level(self, rank: int) -> Node:
        if rank == len(_LEVELS):
            return self._signed()
        first, rest = self._level(rank + 1), []
        while sign := self._take(*_LEVELS[rank]):
            rest.append((sign.text, self._level(rank + 1)))
        if _LEVELS[rank] is _COMPARISONS and len(rest) > 1:
            raise Refusal("compare two things at a time, as in AND(0 < x, x < 5)")
        return Chain(first, tuple(rest)) if rest else first

    def _signed(self) -> Node:
        """A sign binds more tightly than a power, as in a spreadsheet: -2^2 is 4."""
        factor = Fraction(1)
        while sign := self._take("+", "-"):
            factor *= -1 if sign.text == "-" else 1
        node = self._term()
        if self._take("%"):
            factor /= 100
            if self.tokens[-1].kind in ("number", "name"):
                raise Refusal("% makes a percentage: write `10% * gold`, or `MOD(a, b)` for a remainder")
        if isinstance(node, Fraction):
            return node * factor
        return node if factor == 1 else Chain(node, (("*", factor),))

    def _term(self) -> Node:
        token = self.tokens.pop()
        match token.kind:
            case "number":
                return number_of(token)
            case "dice":
                self.rolls.append(token.span[0])
                return Throw(read_pool(token.text), token.span)
            case "name" if token.text.lower() in _TRUTHS:
                return Fraction(_TRUTHS[token.text.lower()])
            case "name" | "column":
                name = token.text.partition("@")[2] if token.kind == "column" else token.text
                return self._refer("", name.strip("[] "), token.span)
            case "text" if token.text == '""':  # what a spreadsheet gives for an empty cell
                return Fraction(0)
            case "naming":
                function, _, name = token.text[:-1].partition("(")
                return self._refer(function.strip().upper(), name.strip().strip('"[]'), token.span)
            case "function":
                return self._call(token)
        if token.text != "(":
            raise self._missing(token)
        parts, _ = self._inside(token)
        if len(parts) != 1 or parts[0] is None:
            raise Refusal(f"brackets hold one value, with no comma, in {self._near(token)}")
        return self._single(parts[0])

    def _refer(self, function: str, name: str, span: tuple[int, int]) -> Reference:
        self.references.append(Reference(function, name, span))
        return self.references[-1]

    def _call(self, opening: Token) -> Node:
        name = function_name(opening)
        if name not in (known := (*FUNCTIONS, *NAMING, *ASKING)):
            hint = names.suggestion(name, known, "to multiply, write *")
            raise Refusal(f"there is no function {names.quoted(opening.text[:-1].strip())}{hint}")
        parts, end = self._inside(opening)
        span = (opening.span[0], end)
        if name not in FUNCTIONS:
            if parts or name in NAMING:
                raise Refusal(f"write {name}({NAMING.get(name, '')})")
            return self._refer(name, "", span)
        function = FUNCTIONS[name]
        if len(parts) not in function.counts:
            raise Refusal(f"{name} is given {len(parts)} here, and is written {usage(name)}")
        if function.apply is None:
            self.rolls.append(span[0])
        return Call(name, tuple(self._arguments(name, parts)), span)

    def _arguments(self, name: str, parts: list[Node | Table | None]) -> Iterator[Node | Table | None]:
        function = FUNCTIONS[name]
        for place, part in enumerate(parts):
            if place in function.tables:
                yield self._searched(name, part, len(parts))
            elif function.pools and isinstance(part, Table):
                yield from (cell for row in part.rows for cell in row)
            else:
                yield None if part is None else self._single(part)

    def _searched(self, name: str, part: Node | Table | None, arguments: int) -> Table:
        if not isinstance(part, Table):
            raise Refusal(f"{name} needs its table written out in braces, as in {usage(name)}")
        if len(part.rows[0]) == 1 and (name == "VLOOKUP" or (name, arguments) == ("LOOKUP", 2)):
            raise Refusal(
                f"the table of {name} has only one column: write it as {{0, 1; 10, 2}}, "
                "or as {0 \\ 1; 10 \\ 2} where semicolons separate the arguments"
            )
        return part

    def _single(self, part: Node | Table) -> Node:
        if isinstance(part, Table):
            raise Refusal(f"a table in braces is for a look-up, as in {usage('LOOKUP')}")
        return part

    def _inside(self, opening: Token) -> tuple[list[Node | Table | None], int]:
        """What a bracket holds, and where it ends."""
        self._descend()
        parts = [] if self.tokens[-1].text == ")" else [self._argument()]
        while self._take(",", ";"):
            parts.append(self._argument())
        return parts, self._close(opening, ")").span[1]

    def _argument(self) -> Node | Table | None:
        if self.tokens[-1].text in (",", ";", ")"):
            return None
        return self._table(opening) if (opening := self._take("{")) else self._level(0)

    def _table(self, opening: Token) -> Table:
        self._descend()
        cells, signs = [self._level(0)], []
        while sign := self._take(*_BETWEEN_CELLS):
            signs.append(sign.text)
            cells.append(self._level(0))
        self._close(opening, "}")
        between_rows = "|" if "|" in signs else ";"  # LibreOffice may have ; between columns
        rows = [[cells[0]]]
        for before, cell in zip(signs, cells[1:], strict=True):
            if before == between_rows:
                rows.append([])
            rows[-1].append(cell)
        if len(set(map(len, rows))) > 1:
            raise Refusal(f"the rows of a table differ in length, in {self._near(opening)}")
        return Table(tuple(map(tuple, rows)))

    def _descend(self) -> None:
        self.depth += 1
        if self.depth > limits.FORMULA_DEPTH:
            raise Refusal(f"brackets may be at most {limits.FORMULA_DEPTH} deep", code="over_limit")

    def _close(self, opening: Token, bracket: str) -> Token:
        if not (closing := self._take(bracket)):
            if self.tokens[-1].kind == "end":
                raise Refusal(f"a bracket is never closed, in {self._near(opening)}")
            raise self._misplaced(self.tokens[-1])
        self.depth -= 1
        return closing

    def _missing(self, token: Token) -> Refusal:
        if token.kind == "end":
            return Refusal(f"a number or a name is missing after {self._near(token)}")
        if token.kind == "cell":
            return Refusal(
                f"{token.text} points into a spreadsheet: write a figure's name, or values in braces"
            )
        if token.kind == "text":
            return Refusal(
                f"a formula has no text such as {token.text}: test a trait with HAS, or the turn with DURING"
            )
        if token.text == "{":
            return Refusal(f"a table in braces is for a look-up, as in {usage('LOOKUP')}")
        if token.kind == "stray":
            return self._misplaced(token)
        return Refusal(f"a number or a name is missing before '{token.text}', in {self._near(token)}")

    def _misplaced(self, token: Token) -> Refusal:
        near = self._near(token)
        if token.text == ")":
            return Refusal(f"a bracket is closed that was never opened, in {near}")
        if token.text in (",", ";"):
            return Refusal(f"'{token.text}' only parts a function's arguments, in {near}: write 1500, or 1.5")
        if token.kind in ("stray", "sign"):
            return Refusal(f"{token.text!r} has no meaning here, in {near}")
        word = token.text.partition(" ")[0].rstrip("(").upper()
        advice = f"write {usage(word)}" if word in ("AND", "OR") else "to multiply, write *"
        return Refusal(f"a sign is missing before {names.quoted(token.text)}, in {near}; {advice}")

    def _near(self, token: Token) -> str:
        start, end = max(token.span[0] - 20, 0), token.span[1] + 20
        return names.quoted(
            f"{'…' if start else ''}{self.text[start:end]}{'…' if end < len(self.text) else ''}"
        )
