"""The fields of a game's sheets, and which of them a heading may mean."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from msgspec import inspect

from turnwright.common import names
from turnwright.common.frozen import Frozen
from turnwright.common.patterns import regex
from turnwright.common.structs import Path, bare
from turnwright.importers.spreadsheets.remarks import REMARK

NAME: Path = ("name",)
COLOUR: Path = ("colour",)  # it is kept with the map, and not in the sheet
_FOR_COLOUR = ("colour", "color", "map colour", "map color")
_FOR_NAME = ("nation", "power", "country", "faction", "empire", "realm", "kingdom", "polity", "state")
# Words that GMs use for one and the same figure, and for the fields that name places.
_SAME_FIGURE = (("people", "population", "pop"), ("gold", "credits", "money", "treasury", "cash", "funds"))
_FOR_PLACES = {
    "home": ("capital", "capital city", "homeworld"),
    "places": ("provinces", "territories", "territory", "regions", "lands", "holdings"),
}
_NUMBERS = (inspect.IntType, inspect.DecimalType)
_STEP = regex(r"\s*[.:>/]\s*")


class SheetField(Frozen):
    path: Path
    shape: inspect.Type

    @property
    def is_number(self) -> bool:
        return isinstance(self.shape, _NUMBERS)

    def __str__(self) -> str:
        return ".".join(str(part + 1) if isinstance(part, int) else part for part in self.path)


class Fields:
    def __init__(
        self,
        sheet: type,
        keys: Mapping[str, Iterable[str]],
        stock_words: Mapping[str, Iterable[str]],
        places: Iterable[str],
    ) -> None:
        """`keys` has the names that the rulebook gives to the entries of a table, such as `aptitudes`."""
        self._sheet, self._stock_words = bare(inspect.type_info(sheet)), stock_words
        self._places = {names.key(place) for place in places}
        self._keys = {table: list(known) for table, known in keys.items()}
        self.all = list(self._walk((), self._sheet))
        if not any(_words(str(field.path[-1])) in _FOR_COLOUR for field in self.all):
            self.all.append(SheetField(COLOUR, inspect.StrType()))

    def called(self, heading: str) -> list[SheetField]:
        """The fields that a heading names outright. A remark in brackets counts only if it helps."""
        for text in dict.fromkeys([heading, REMARK.sub("", heading)]):
            if found := names.find(_words(text), self._spellings):
                exact = [field for field in self._spellings[found] if "_" in text and str(field) == text]
                return exact or self._spellings[found]
            if field := self.at(text):
                return [field]
        return []

    def knows(self, heading: str) -> bool:
        """Whether a heading means a field. The name of a whole table may only stand over its headings."""
        return any(not is_table(field.shape) for field in self.called(heading))

    def shortened_to(self, heading: str) -> list[SheetField]:
        """The figures whose names begin so, as `population` does with `Pop.`"""
        start = _words(REMARK.sub("", heading))
        figures = (field for field in self.all if field.is_number and len(start) > 2)
        return [field for field in figures if _words(str(field.path[-1])).startswith(start)]

    def also_called(self, heading: str) -> list[SheetField]:
        """The figures for which this is another word, as `Treasury` is for `gold`."""
        word = _words(REMARK.sub("", heading))
        others = next((group for group in _SAME_FIGURE if word in group), ())
        return [field for field in self.all if field.is_number and _words(str(field.path[-1])) in others]

    def for_places(self, heading: str, listed: Iterable[str]) -> list[SheetField]:
        """The field that a heading such as `Capital` means, if any name under it is on the game's map."""
        if self._places.isdisjoint(map(names.key, listed)):
            return []
        return [field for field in self.all if _words(heading) in _FOR_PLACES.get(str(field), ())]

    def nearest(self, heading: str) -> SheetField | None:
        leaves = {_words(str(field.path[-1])): field for field in reversed(self.all)}
        close = names.nearest(_words(_STEP.split(heading)[-1]), leaves)
        return leaves[close] if close else None

    def at(self, text: str) -> SheetField | None:
        """The field at a dotted path, which may hold names of the nation's own: `tracks.Prestige`."""
        path: Path = ()
        shape, rest = self._sheet, " ".join(text.split())
        while rest:
            step, *more = _STEP.split(rest, maxsplit=1)
            key: str | int | None = None
            if isinstance(shape, inspect.StructType):
                members = {_words(member.encode_name): member for member in shape.fields}
                if word := names.find(_words(step), members):
                    key, shape = members[word].encode_name, bare(members[word].type)
            elif isinstance(shape, inspect.DictType):
                shape = bare(shape.value_type)
                if not is_table(shape):  # the last name may hold a dot
                    step, more = rest, []
                known = self._keys.get(str(path[-1]))
                key = step if known is None else names.find(step, known)
            elif isinstance(shape, inspect.ListType) and re.fullmatch(r"[1-9]\d?", step):
                shape = bare(shape.item_type)
                key = int(step) - 1 if is_table(shape) else None
            if key is None or key == "":
                return None
            path, rest = (*path, key), "".join(more)
        return SheetField(path, shape) if path else None

    def _walk(self, path: Path, shape: inspect.Type) -> Iterator[SheetField]:
        if isinstance(shape, inspect.StructType):
            for member in shape.fields:
                yield from self._walk((*path, member.encode_name), bare(member.type))
            return
        if isinstance(shape, inspect.DictType):
            for key in self._keys.get(str(path[-1]), ()):
                yield SheetField((*path, key), bare(shape.value_type))
        yield SheetField(path, shape)

    @cached_property
    def _spellings(self) -> dict[str, list[SheetField]]:
        spellings: dict[str, list[SheetField]] = {}
        for field in self.all:
            for text in dict.fromkeys(map(_words, self._ways_to_say(field))):
                spellings.setdefault(text, []).append(field)
        return spellings

    def _ways_to_say(self, field: SheetField) -> Iterator[str]:
        *tables, leaf = map(str, field.path)
        yield leaf
        for table in tables:
            for word in (table, table.removesuffix("s")):
                yield from (f"{word} {leaf}", f"{leaf} {word}")
        if tables == ["stock"]:
            yield from self._stock_words.get(leaf, ())
        if field.path == COLOUR:
            yield from _FOR_COLOUR
        if field.path == NAME:
            yield from (text for word in _FOR_NAME for text in (word, f"{word} name"))


def is_table(shape: inspect.Type) -> bool:
    return isinstance(shape, inspect.StructType | inspect.DictType)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", names.key(text)))
