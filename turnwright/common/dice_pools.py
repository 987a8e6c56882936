"""Dice as chat bots take them: pools such as `4d6kh3`, and sums of them such as `2d6 + 1d4 - 1`."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from turnwright.common import limits, names
from turnwright.common.dice_notation import check_dice
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal, require

_DICE = r"[0-9]*+d(?:[0-9]++|%)|[0-9]++(?:df|w[0-9]++)"  # `df` alone is likelier to be a figure's name
_MODIFIER = (
    r"\ ?(?:with\ ?)?(?:disadvantage|advantage|dis|adv)"
    r"|\ ?(?:!!?(?!=)|e|r[or]?)(?:[<>]=?(?=[0-9]))?[0-9]*+"
    r"|\ ?(?:k[hl]?|[dp][hl])[0-9]*+"
    r"|d[0-9]++"
)
POOL = rf"(?:{_DICE})(?:{_MODIFIER})*(?!\w)"  # to be matched in any letter case
_SUM_TOKEN = regex(rf"(?P<pool>{POOL})|(?P<number>[0-9]+)|.")
_CHAT_COMMAND = regex(r"^[/!.]?r(?:oll)?(?= |[0-9]|d[0-9])|^\[\[|\]\]$")
_FATE_SIDES = 3


class Die(NamedTuple):
    value: int
    faces: tuple[int, ...]  # more than one if it was rolled again or compounded
    kept: bool = True


@dataclass(frozen=True)
class Pool:
    """Dice of one kind. Each is rolled again or explodes before the next is rolled. Keeping comes last."""

    number: int
    sides: int
    fate: bool = False  # the faces 1, 2 and 3 count as -1, 0 and 1
    reroll: str = ""  # `ro` rolls `reroll_face` again once, and `rr` for as long as it shows
    reroll_face: int = 0
    explode: str = ""  # on the highest face, `!` adds a die, and `!!` adds to the same die
    select: str = ""  # `kh`, `kl`, `dh` or `dl`: keep or drop the highest or lowest
    selected: int = 0

    def __str__(self) -> str:
        reroll = f"{self.reroll}{self.reroll_face}" if self.reroll else ""
        select = f"{self.select}{self.selected}" if self.select else ""
        return f"{self.number}d{'F' if self.fate else self.sides}{reroll}{self.explode}{select}"

    @property
    def is_plain(self) -> bool:
        return self == Pool(self.number, self.sides)

    @property
    def average(self) -> Fraction:
        """Exact for plain dice. For others it is close, as it spaces the sorted dice evenly."""
        mean = Fraction(self.sides + 1, 2)
        if self.reroll:
            mean += (mean - self.reroll_face) / (self.sides if self.reroll == "ro" else self.sides - 1)
        if self.explode:
            mean *= Fraction(self.sides, self.sides - 1)
        ranks = self._kept(range(1, self.number + 1))
        spread = sum(Fraction(rank, self.number + 1) - Fraction(1, 2) for rank in ranks) * self.sides
        return len(ranks) * (mean - 2 if self.fate else mean) + spread

    def draw(self, first_faces: Callable[[int], tuple[int, ...]]) -> tuple[int, ...]:
        """The faces that the pool uses, given a way to get the first so many of an endless row."""

        def row() -> Iterator[int]:
            drawn = 0
            for doublings in count():
                faces = first_faces(self.number << doublings)
                yield from faces[drawn:]
                drawn = len(faces)

        return self.used(row())

    def used(self, faces: Iterable[int]) -> tuple[int, ...]:
        """As many of these faces as the pool calls for, with 0 for each that is lacking."""
        return tuple(face for die in self.dice(faces) for face in die.faces)

    def total(self, faces: Iterable[int]) -> int:
        return sum(die.value for die in self.dice(faces) if die.kept)

    def shown(self, faces: Iterable[int]) -> str:
        """As in `5, 2 (dropped), 4`."""
        return ", ".join(self._shown(die) for die in self.dice(faces))

    def dice(self, faces: Iterable[int]) -> list[Die]:
        """What some faces come to. Once the limit of extra faces is used up, the dice lie as they fall."""
        row, spare, dice = iter(faces), limits.DICE, list[Die]()
        for _ in range(self.number):
            used = [next(row, 0)]
            while spare and used[-1] == self.reroll_face > 0 and (self.reroll == "rr" or len(used) == 1):
                spare -= 1
                used.append(next(row, 0))
            value = used[-1] - 2 if self.fate else used[-1]
            while spare and self.explode and used[-1] == self.sides:
                spare -= 1
                if self.explode == "!":
                    dice.append(Die(value, tuple(used)))
                    value, used = 0, []
                used.append(next(row, 0))
                value += used[-1]
            dice.append(Die(value, tuple(used)))
        kept = set(self._kept(sorted(range(len(dice)), key=lambda place: dice[place].value)))
        return [die._replace(kept=place in kept) for place, die in enumerate(dice)]

    def _kept(self, lowest_first: Iterable[int]) -> list[int]:
        dice, n = list(lowest_first), self.selected
        return {"kh": dice[-n:], "kl": dice[:n], "dh": dice[:-n], "dl": dice[n:]}.get(self.select, dice)

    def _shown(self, die: Die) -> str:
        notes = [f"from {' then '.join(map(str, die.faces))}"] if len(die.faces) > 1 else []
        if not die.kept:
            notes.append("dropped")
        return f"{die.value} ({'; '.join(notes)})" if notes else str(die.value)


class Term(NamedTuple):
    factor: int
    pool: Pool


class DiceSum(NamedTuple):
    terms: tuple[Term, ...]
    bonus: int

    def __str__(self) -> str:
        pools = (
            f"{'-' if factor < 0 else '+'}{pool}{f'*{abs(factor)}' if abs(factor) != 1 else ''}"
            for factor, pool in self.terms
        )
        return "".join(pools).removeprefix("+") + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def is_plain(self) -> bool:
        """Whether it is like `3d6+1`."""
        return len(self.terms) == 1 and self.terms[0].factor == 1 and self.terms[0].pool.is_plain

    def times(self, factor: int) -> "DiceSum":
        return DiceSum(tuple(Term(each * factor, pool) for each, pool in self.terms), self.bonus * factor)


@lru_cache(maxsize=256)
def read_pool(text: str) -> Pool:
    """Text that matches `POOL`."""
    typed = text.lower().replace(" ", "")
    found = re.match(r"([0-9]*)[dw]([0-9]+|%|f)", typed)
    assert found
    sides = {"%": 100, "00": 100, "f": _FATE_SIDES}.get(found[2]) or _whole(found[2])
    pool = Pool(_whole(found[1] or "1"), sides, fate=found[2] == "f")
    check_dice(pool.number, sides)
    for modifier in re.findall(_MODIFIER, typed[found.end() :]):
        try:
            pool = _modified(pool, modifier)
        except Refusal as refusal:
            raise Refusal(f"in {names.quoted(text)}, {refusal}") from None
    return pool


def _modified(pool: Pool, modifier: str) -> Pool:
    word = modifier.rstrip("0123456789")
    number = _whole(modifier[len(word) :]) if word != modifier else None
    if word.endswith(("<", ">", "=")):
        raise Refusal(
            f"dice bots do not agree on what {modifier} means: write ! to explode, or ro1 to reroll"
        )
    if word in ("!", "!!", "e"):
        require(not pool.explode and not pool.fate, "the dice cannot explode like that")
        require(number in (None, pool.sides), "dice explode only on their highest face")
        return replace(pool, explode="!!" if word == "!!" else "!")
    if word in ("r", "ro", "rr"):
        face = 1 if number is None else number
        require(word != "r", f"write ro{face} to roll a {face} again once, or rr{face} until it is gone")
        require(not pool.reroll and not pool.fate and 1 <= face <= pool.sides, "name one face to roll again")
        return replace(pool, reroll=word, reroll_face=face)
    require(not pool.select, "keep or drop dice only once")
    if "adv" in word or "dis" in word:
        require(pool.number == 1, "advantage is for one die: write d20 adv, or 2d20kh1")
        return replace(pool, number=2, select="kl" if "dis" in word else "kh", selected=1)
    select = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh"}.get(word, word)
    selected, most = 1 if number is None else number, pool.number if select[0] == "k" else pool.number - 1
    require(1 <= selected <= most, f"{selected} of {pool.number} dice cannot be kept or dropped")
    return replace(pool, select=select, selected=selected)


def _whole(digits: str) -> int:
    require(len(digits) <= 9, "a number in a roll has at most 9 digits")
    return int(digits)


@lru_cache(maxsize=256)
def read_sum(text: str) -> DiceSum:
    """Pools and whole numbers, added, taken away or multiplied by a number."""
    require(
        len(text) <= limits.FORMULA_LENGTH,
        f"a roll has at most {limits.FORMULA_LENGTH:,} characters",
        "over_limit",
    )
    result = _SumParser(text).whole()
    require(
        len(result.terms) <= limits.FORMULA_DICE,
        f"a roll adds at most {limits.FORMULA_DICE} sets of dice",
        "over_limit",
    )
    for number in (result.bonus, *(term.factor for term in result.terms)):
        _whole(str(abs(number)))
    return result


class _SumParser:
    def __init__(self, text: str) -> None:
        self._text, self._depth = text, 0
        typed = _CHAT_COMMAND.sub("", names.key(text).strip("'"))
        require(
            not re.search(r"[0-9] [0-9]", typed), f"a sign is missing between numbers in {names.quoted(text)}"
        )
        typed = re.sub("[x×]", "*", typed.replace(" ", ""))
        self._tokens = list(_SUM_TOKEN.finditer(re.sub(r"(?<![0-9])df", "4df", typed)))[::-1]

    def whole(self) -> DiceSum:
        result = self._sum()
        if self._tokens or not result.terms:
            raise self._no_roll()
        return result

    def _take(self, *signs: str) -> str | None:
        return self._tokens.pop()[0] if self._tokens and self._tokens[-1][0] in signs else None

    def _sum(self) -> DiceSum:
        result = self._product()
        while self._tokens and self._tokens[-1][0] in ("+", "-"):
            other = self._product()
            result = DiceSum(result.terms + other.terms, result.bonus + other.bonus)
        return result

    def _product(self) -> DiceSum:
        result = self._signed()
        while self._take("*"):
            other = self._signed()
            require(not (result.terms and other.terms), "dice can be multiplied only by a number")
            result = other.times(result.bonus) if other.terms else result.times(other.bonus)
        return result

    def _signed(self) -> DiceSum:
        factor = 1
        while sign := self._take("+", "-"):
            factor *= -1 if sign == "-" else 1
        return self._operand().times(factor)

    def _operand(self) -> DiceSum:
        if self._take("("):
            self._depth += 1
            require(
                self._depth <= limits.FORMULA_DEPTH,
                f"brackets may be at most {limits.FORMULA_DEPTH} deep",
                "over_limit",
            )
            inside = self._sum()
            self._depth -= 1
            if self._take(")"):
                return inside
        elif self._tokens and (token := self._tokens.pop()).lastgroup:
            if token["pool"]:
                return DiceSum((Term(1, read_pool(token[0])),), 0)
            return DiceSum((), _whole(token[0]))
        raise self._no_roll()

    def _no_roll(self) -> Refusal:
        return Refusal(f"{names.quoted(self._text)} is no roll: write it as d20, 2d6+1d4-1, 4d6kh3 or 3d6!")
