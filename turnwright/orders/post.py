"""A forum post, story and all, sorted into lines that are orders and lines that are not."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Literal

import msgspec

from turnwright.common import limits
from turnwright.common.names import quoted
from turnwright.common.problems import Problem, Refusal, in_line_order
from turnwright.common.text import checked
from turnwright.orders import markup
from turnwright.orders.forms import QUOTED
from turnwright.orders.markup import Kind, Token

Role = Literal["order", "story", "comment", "heading", "quoted", "struck"]

_HASH = re.compile(rf"{markup.URL}|(?<![^\s=\[,]){QUOTED}(?>(?:{QUOTED})*)|#")
_KEPT_IN_PROSE = ("quote", "heading", "box")


class Line(msgspec.Struct, frozen=True):
    """A piece of a post without its markup. Several may share the `number` of one line of the file."""

    number: int
    text: str
    role: Role


class Post(msgspec.Struct, frozen=True):
    """All the text of a post, and what is wrong with its markup."""

    lines: list[Line]
    has_block: bool
    warnings: list[Problem]
    problems: list[Problem]


def read_post(
    text: str, names: Iterable[str] = (), has_prose: Callable[[str], bool] = lambda start: False
) -> Post:
    """Give every piece of a post its role.

    `names` are kept as text even where they look like markup. `has_prose` is given the start of a line,
    and says whether free text has begun in it.
    """
    reader = _Reader(has_prose)
    for number, tokens in enumerate(markup.tokenize(checked(text), names), 1):
        reader.read(number, tokens)
    reader.finish()

    lines, problems = [], list(dict.fromkeys(reader.problems))
    for line in reader.lines:
        if line.role == "story" and not reader.has_block:
            line = Line(line.number, line.text, "order")
        if line.role == "order" and len(line.text) > limits.LINE_LENGTH:
            message = f"this order is longer than the limit of {limits.LINE_LENGTH:,} characters"
            problems.append(Problem(message, line.number))
        else:
            lines.append(line)
    if sum(line.role == "order" for line in lines) > limits.ORDER_LINES:
        raise Refusal(f"there are more orders than the limit of {limits.ORDER_LINES:,} lines")
    return Post(
        lines, reader.has_block, in_line_order(dict.fromkeys(reader.warnings)), in_line_order(problems)
    )


def uncomment(text: str) -> str:
    """The text before its comment. A `#` in a link or within double quotes begins none."""
    for found in _HASH.finditer(text):
        if found[0] == "#":
            return text[: found.start()].strip()
    return text.strip()


class _Piece:
    """The text between two breaks in a line, as it is gathered."""

    def __init__(self, role: Role) -> None:
        self.role = role
        self.begun = False  # whether anything but bullets has come
        self.aside = False  # whether it began with `#` or `>`, after which no mark opens anything
        self.in_prose = False  # whether its free text is known to have begun
        self.mentioned: Counter[Kind] = Counter()  # marks that would be open but for that
        self.text: list[str] = []
        self.struck: list[list[str]] = []

    def add(self, text: str) -> None:
        if not self.begun and (start := markup.unbulleted(text)):
            self.begun = True
            if start[0] in "#>":
                self.aside = True
                self.role = "quoted" if start[0] == ">" or self.role == "quoted" else "comment"
                self.text, text = [], start.lstrip(start[0] + " ")
        self.text.append(text)

    def lines(self, number: int) -> list[Line]:
        role, text = self.role, "".join(self.text).strip()
        if not self.aside:
            text = markup.unbulleted(text)
        if role in ("order", "story") and text.startswith("=") and text.endswith("="):
            role, text = "heading", text.strip("=")
        lines = [Line(number, markup.shown(text), role)]
        lines += [Line(number, markup.shown(markup.unbulleted("".join(t))), "struck") for t in self.struck]
        return [line for line in lines if line.text]


class _Reader:
    """Follows a post's marks from line to line. Until the end, all outside a block is taken for story."""

    def __init__(self, has_prose: Callable[[str], bool]) -> None:
        self._has_prose = has_prose
        self.lines: list[Line] = []
        self.has_block = False
        self.warnings: list[Problem] = []
        self.problems: list[Problem] = []
        self._open: defaultdict[Kind, list[tuple[Token, int]]] = defaultdict(list)  # each mark and its line
        self._number = 0
        self._piece = _Piece("story")

    def read(self, number: int, tokens: list[Token]) -> None:
        self._number = number
        ends, kept_to = _pair_ends(tokens), -1
        for index, token in enumerate(tokens):
            if index > kept_to and index in ends and self._is_in_prose():
                kept_to = ends[index]
            if token.kind == "text" or index <= kept_to:
                self._text(token.text)
            elif token.kind == "break":
                self._break()
            elif self._piece.aside:
                self._mark_in_aside(token)
            else:
                self._mark(token)
        self._open["heading"].clear()
        self._break()

    def finish(self) -> None:
        for mark, line in self._open["quote"][:1] + self._open["strike"][:1]:
            self.problems.append(_fault(mark, "is never closed, so nothing after it is an order", line))
        for mark, line in self._open["orders"][:1] + self._open["fence"][:1]:
            self.warnings.append(_fault(mark, "is never closed, so the orders run to the end", line))

    def _is_in_prose(self) -> bool:
        """Free text may hold a quote or a heading of its own, which is then part of it."""
        piece = self._piece
        if piece.role not in ("order", "story") or self._open["strike"]:
            return False
        if not piece.in_prose:
            piece.in_prose = self._has_prose(markup.shown(markup.unbulleted("".join(piece.text))))
        return piece.in_prose

    def _text(self, text: str) -> None:
        if self._open["strike"] and not self._open["quote"]:
            if not self._piece.struck:
                self._piece.struck.append([])
            self._piece.struck[-1].append(text)
        else:
            self._piece.add(text)

    def _break(self) -> None:
        self.lines += self._piece.lines(self._number)
        role: Role = "order" if self._open["orders"] or self._open["fence"] else "story"
        self._piece = _Piece(
            "quoted" if self._open["quote"] else "heading" if self._open["heading"] else role
        )

    def _mark_in_aside(self, token: Token) -> None:
        """A forum ends a quote on its last line, even if that is a comment. Other marks there are text."""
        mentioned = self._piece.mentioned
        ends_span = token.closes and token.kind in ("quote", "heading") and self._open[token.kind]
        if ends_span and not mentioned[token.kind]:
            self._mark(token)
        elif token.kind != "box":
            mentioned[token.kind] = max(0, mentioned[token.kind] + token.opens - token.closes)
            self._piece.add(token.text)

    def _mark(self, token: Token) -> None:
        if token.kind == "quote" or not self._open["quote"]:
            self._open_or_close(token)
        if token.kind != "strike":  # the text on either side of struck text is one piece
            self._break()
        elif not self._open["strike"]:
            self._piece.struck.append([])

    def _open_or_close(self, token: Token) -> None:
        open_marks = self._open[token.kind]
        if open_marks and token.ends(open_marks[-1][0]):
            open_marks.pop()
        elif token.opens:
            open_marks.append((token, self._number))
            self.has_block |= token.kind in ("orders", "fence")
        elif token.text == "~~":
            self._text(token.text)
        elif token.kind == "orders":
            self.problems.append(_fault(token, "closes a block that was never opened", self._number))
        elif token.kind in ("quote", "strike"):
            self.warnings.append(_fault(token, "closes nothing, so the text before it counts", self._number))


def _pair_ends(tokens: list[Token]) -> dict[int, int]:
    """For each mark that free text may hold and that is closed on its own line, where it is closed."""
    unclosed: defaultdict[Kind, list[int]] = defaultdict(list)
    ends = {}
    for index, token in enumerate(tokens):
        if token.kind in _KEPT_IN_PROSE:
            if token.opens:
                unclosed[token.kind].append(index)
            elif unclosed[token.kind]:
                ends[unclosed[token.kind].pop()] = index
    return ends


def _fault(mark: Token, complaint: str, line: int) -> Problem:
    return Problem(f"{quoted(markup.shown(mark.text))} {complaint}", line)
