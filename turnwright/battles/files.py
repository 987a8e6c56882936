"""The parts of a battle file that all systems share, and the gathering of all its faults."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from types import GenericAlias
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, defstruct
from msgspec.structs import fields

from turnwright.battles.combat import Layout
from turnwright.battles.events import Coordinate, Patch, U
from turnwright.common import limits, names, toml
from turnwright.common.problems import Problem, Refusal
from turnwright.common.stances import Stance

T = TypeVar("T")

Corners = Annotated[list[Coordinate], Meta(min_length=2, max_length=4)]


class Placed(Struct):
    """What the entry of any unit has."""

    side: str
    at: tuple[Coordinate, Coordinate]


E = TypeVar("E", bound=Placed)


class SideEntry(Struct):
    stance: Stance = "attack"


class Reader:
    """Reads a file entry by entry, so that one fault hides no other. `keys` are the system's own."""

    def __init__(self, document: toml.Document, *keys: str) -> None:
        self.document = document
        self.problems: list[Problem] = []
        self._faulty: set[tuple[str, ...]] = set()  # keys whose fault has been noted, and which were left out
        self._data: dict[str, Any] = {}
        self._sides: list[str] = []
        known = ("system", "sides", "units", *keys)
        for key, value in document.data.items():
            with self.entry(key):
                self._data[names.same(key, known) or names.choose(key, known, "key")] = value

    def value(self, key: str, kind: Any, default: T) -> T:
        """A top-level value, or the default if it is left out or faulty."""
        return self._convert(key, kind, self._data[key], default) if key in self._data else default

    def table(self, key: str, kind: type[T], what: str, most: int) -> dict[str, T | None]:
        """A table's entries by name, each without its faulty keys, or None if it needs one of those."""
        entries: dict[str, T | None] = {}
        given: Mapping[str, Any] = self.value(key, Annotated[dict[str, Any], Meta(max_length=most)], {})
        for text, data in given.items():
            with self.entry(key, text):
                if names.same(text, entries):
                    raise Refusal(f"{text} is listed twice")
                name = names.checked(text, what)
                entries[name] = self._entry(key, text, kind, data)
        return entries

    def terrain(self, kinds: tuple[str, ...]) -> tuple[str | None, tuple[Patch, ...]]:
        """The keys `ground` and `terrain`. A square is `[x, y]`, and a rectangle its two corners."""
        given: dict[str, list[list[int]]] = self.value(
            "terrain", dict[str, Annotated[list[Corners], Meta(max_length=limits.PATCHES)]], {}
        )
        ground, patches = kinds[0] if given else None, []
        with self.entry("ground"):
            ground = (
                names.choose(text, kinds, "terrain") if (text := self.value("ground", str, "")) else ground
            )
        for text, shapes in given.items():
            with self.entry("terrain", text):
                kind = names.choose(text, kinds, "terrain")
                if any(len(shape) == 3 for shape in shapes):
                    raise Refusal("a square is [x, y], and a rectangle [x, y, x, y]")
                for shape in shapes:
                    (left, right), (bottom, top) = (sorted((shape[axis], shape[axis - 2])) for axis in (0, 1))
                    patches.append(Patch(kind, (left, bottom, right, top)))
        return ground, tuple(patches)

    def units(self, kind: type[E], make: Callable[[str, str, E], U]) -> list[U]:
        """The sound entries of `units`, each made a unit from its name, its side and the entry.

        `make` may refuse an entry, or note a fault against one of its keys with `entry`.
        """
        units = []
        for name, entry in self.table("units", kind, "unit", limits.UNITS).items():
            with self.entry("units", name):
                if entry is not None:
                    units.append(make(name, self.side(entry.side), entry))
        return units

    def side(self, text: str) -> str:
        """A unit's side, as the file first spelt it."""
        if (side := names.same(text, self._sides)) is None:
            self._sides.append(side := names.checked(text, "side"))
        return side

    def layout(
        self, units: list[U], ground: str | None = None, patches: tuple[Patch, ...] = (), scale: str = ""
    ) -> Layout[U]:
        """The battle, or a refusal with every fault that has been noted."""
        stances = self._stances()
        if self.problems:
            raise Refusal(*self.problems)
        return Layout(stances, units, ground, patches, scale)

    def _stances(self) -> dict[str, Stance]:
        """The sides that have units, with their stances."""
        stances: dict[str, Stance] = dict.fromkeys(self._sides, "attack")
        for name, entry in self.table("sides", SideEntry, "side", limits.SIDES_OF_BATTLE).items():
            with self.entry("sides", name):
                if entry and (names.same(name, stances) or not self.problems):
                    stances[names.choose(name, stances, "side with units called")] = entry.stance
        if not self.problems and not 2 <= len(stances) <= limits.SIDES_OF_BATTLE:
            self.problems.append(
                self.document.problem(f"a battle needs units on 2 to {limits.SIDES_OF_BATTLE} sides", "units")
            )
        return stances

    @contextmanager
    def entry(self, *path: str) -> Iterator[None]:
        """Note a refusal against an entry, and go on."""
        try:
            yield
        except Refusal as refusal:
            if path not in self._faulty:
                self.problems += self.document.problems(refusal, *path)

    def _entry(self, table: str, name: str, kind: Any, data: Any) -> Any:
        entry = self._convert(table, GenericAlias(dict, (str, kind)), {name: data}, {name: None})[name]
        if entry is not None or not isinstance(data, dict):
            return entry
        needed = {field.name: data.get(field.name) for field in fields(kind) if field.required}
        if _read(needed, kind) is None:
            return None
        sound = {key: value for key, value in data.items() if _read(needed | {key: value}, kind) is not None}
        self._faulty |= {(table, name, key) for key in data.keys() - sound.keys()}
        return _read(sound, kind)

    def _convert(self, key: str, kind: Any, data: Any, default: Any) -> Any:
        try:
            return getattr(toml.convert({key: data}, _holder(key, kind), self.document.line), key)
        except Refusal as refusal:
            self.problems += refusal.problems
            return default


def _read(data: dict[str, Any], kind: type[T]) -> T | None:
    try:
        return toml.convert(data, kind)
    except Refusal:
        return None


@cache
def _holder(key: str, kind: Any) -> type[Struct]:
    return defstruct("Holder", [(key, kind)])
