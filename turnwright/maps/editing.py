"""The GM's changes to a layout, as values that an event can hold."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Literal, assert_never

from msgspec.structs import replace

from turnwright.common import limits, names, numbers
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal, require
from turnwright.maps.layout import PLAINS, SEA, Border, Layout, Place


class _Edit(Frozen, tag_field="edit", omit_defaults=True, forbid_unknown_fields=True):
    pass


class AddPlace(_Edit, tag="add_place"):
    name: str
    terrain: str = PLAINS
    is_sea: bool | None = None  # as for `SetTerrain`


class RemovePlace(_Edit, tag="remove_place"):
    place: str


class RenamePlace(_Edit, tag="rename_place"):
    place: str
    name: str


class MergePlace(_Edit, tag="merge_place"):
    """`into` keeps its name and terrain, and gains the other's shapes, borders and figures."""

    place: str
    into: str


class SetTerrain(_Edit, tag="set_terrain"):
    place: str
    terrain: str
    is_sea: bool | None = None  # None for whatever this terrain is elsewhere on the map


class SetFigure(_Edit, tag="set_figure"):
    place: str
    figure: str
    value: Decimal | None  # None takes the figure away


class AddBorder(_Edit, tag="add_border"):
    """It replaces any border that the two places have."""

    one: str
    other: str
    kind: Literal["edge", "strait", "starway"] = "edge"
    length: Decimal | None = None


class RemoveBorder(_Edit, tag="remove_border"):
    one: str
    other: str


class SetWrapping(_Edit, tag="set_wrapping"):
    wraps: bool


Edit = (
    AddPlace
    | RemovePlace
    | RenamePlace
    | MergePlace
    | SetTerrain
    | SetFigure
    | AddBorder
    | RemoveBorder
    | SetWrapping
)


class Edited(Frozen):
    layout: Layout
    # By its name before the edits, each place that was renamed or merged away: the place that it now is, or
    # is part of, or None if that was removed. Apply these all at once, since two places may swap names.
    successors: Mapping[str, str | None]
    merged: frozenset[str]  # those of them that became part of another place


def apply_edits(layout: Layout, edits: Iterable[Edit]) -> Edited:
    """Make the edits in order, or refuse them all. A refusal's `line` is the edit's number, from 1."""
    editor = _Editor(layout)
    for number, edit in enumerate(edits, 1):
        try:
            editor.apply(edit)
        except Refusal as refusal:
            raise refusal.at(line=number) from None
    return editor.result()


def describe(edit: Edit) -> str:
    """The edit as a sentence for a report."""
    match edit:
        case AddPlace():
            return f"{edit.name} is added to the map."
        case RemovePlace():
            return f"{edit.place} is removed from the map."
        case RenamePlace():
            return f"{edit.place} is renamed {edit.name}."
        case MergePlace():
            return f"{edit.place} becomes part of {edit.into}."
        case SetTerrain():
            return f"The terrain of {edit.place} is now {edit.terrain}."
        case SetFigure():
            value = "no" if edit.value is None else numbers.figure(edit.value)
            return f"{edit.place} now has {value} {edit.figure}."
        case AddBorder():
            return _describe_border(edit)
        case RemoveBorder():
            return f"{edit.one} and {edit.other} are no longer joined."
        case SetWrapping():
            return "The map now wraps around." if edit.wraps else "The map no longer wraps around."


def _describe_border(edit: AddBorder) -> str:
    if edit.kind == "edge":
        return f"{edit.one} now borders {edit.other}."
    length = "" if edit.length is None else f" of length {numbers.figure(edit.length)}"
    return f"A {edit.kind}{length} now joins {edit.one} and {edit.other}."


class _Editor:
    """A working copy. Places are numbered, so that no edit costs more than the borders that it touches."""

    def __init__(self, layout: Layout) -> None:
        self.before = layout
        self.wraps = layout.wraps
        self.names = list(layout.places)
        self.places = dict(enumerate(layout.places.values()))
        self.by_key = {names.key(name): index for index, name in enumerate(self.names)}
        self.merged_into: dict[int, int] = {}
        self.borders: dict[int, dict[int, Border]] = {index: {} for index in self.places}
        indices = {name: index for index, name in enumerate(self.names)}
        for border in layout.borders:
            self._join(indices[border.one], indices[border.other], border)
        self.figures = {names.key(name): name for place in self.places.values() for name in place.figures}
        self.terrains = {names.key(place.terrain): place.terrain for place in self.places.values()}
        self.seas = {SEA} | {place.terrain for place in self.places.values() if place.is_sea}

    def apply(self, edit: Edit) -> None:
        match edit:
            case AddPlace():
                self._set_terrain(self._add(edit.name), edit.terrain, edit.is_sea)
            case RemovePlace():
                self._remove(self._find(edit.place))
            case RenamePlace():
                self._rename(self._find(edit.place), edit.name)
            case MergePlace():
                self._merge(self._find(edit.place), self._find(edit.into))
            case SetTerrain():
                self._set_terrain(self._find(edit.place), edit.terrain, edit.is_sea)
            case SetFigure():
                self._set_figure(self._find(edit.place), edit.figure, edit.value)
            case AddBorder():
                self._add_border(self._find(edit.one), self._find(edit.other), edit)
            case RemoveBorder():
                self._remove_border(self._find(edit.one), self._find(edit.other))
            case SetWrapping():
                self.wraps = edit.wraps
            case _:
                assert_never(edit)

    def result(self) -> Edited:
        borders = tuple(
            replace(border, one=self.names[one], other=self.names[other])
            for one, others in self.borders.items()
            for other, border in sorted(others.items())
            if one < other
        )
        places = {self.names[index]: place for index, place in self.places.items()}
        before = list(enumerate(self.before.places))
        return Edited(
            Layout(places, borders, self.wraps),
            successors={
                name: self._successor(index)
                for index, name in before
                if index not in self.places or self.names[index] != name
            },
            merged=frozenset(name for index, name in before if index in self.merged_into),
        )

    def _successor(self, index: int) -> str | None:
        while index in self.merged_into:
            index = self.merged_into[index]
        return self.names[index] if index in self.places else None

    def _find(self, name: str) -> int:
        if names.key(name) not in self.by_key:
            raise names.unknown(name, [self.names[index] for index in self.places], "place")
        return self.by_key[names.key(name)]

    def _take_name(self, name: str, index: int) -> str:
        name = names.checked(name, "place")
        holder = self.by_key.setdefault(names.key(name), index)
        if holder != index:
            raise Refusal(f"there is already a place {names.quoted(self.names[holder])}")
        return name

    def _add(self, name: str) -> int:
        if len(self.places) >= limits.PLACES:
            raise Refusal(f"a map has a limit of {limits.PLACES:,} places", code="over_limit")
        index = len(self.names)
        self.names.append(self._take_name(name, index))
        self.places[index], self.borders[index] = Place(), {}
        return index

    def _remove(self, index: int) -> None:
        for other in self.borders.pop(index):
            del self.borders[other][index]
        del self.places[index], self.by_key[names.key(self.names[index])]

    def _rename(self, index: int, name: str) -> None:
        del self.by_key[names.key(self.names[index])]
        self.names[index] = self._take_name(name, index)

    def _merge(self, index: int, into: int) -> None:
        part, whole = self.places[index], self.places[into]
        require(index != into, f"{self.names[index]} cannot be merged with itself")
        require(
            part.is_sea == whole.is_sea,
            f"one of {self.names[index]} and {self.names[into]} is land and the other is sea; "
            "give them one terrain first",
        )
        self.places[into] = replace(whole, regions=whole.regions + part.regions)
        for figure, value in part.figures.items():
            self._set_figure(into, figure, whole.figures.get(figure, 0) + value)
        for other, border in self.borders[index].items():
            if other != into:
                self._join(into, other, min(self.borders[into].get(other, border), border, key=_remoteness))
        self._remove(index)
        self.merged_into[index] = into

    def _set_terrain(self, index: int, terrain: str, is_sea: bool | None) -> None:
        terrain = names.checked(terrain, "terrain")
        terrain = self.terrains.setdefault(names.key(terrain), terrain)
        if is_sea is None:
            is_sea = terrain in self.seas or names.key(terrain) == SEA
        if is_sea:
            self.seas.add(terrain)
            for other, border in self.borders[index].items():
                require(
                    border.kind != "strait",
                    f"{self.names[index]} cannot be sea while a strait joins it to {self.names[other]}",
                )
        self.places[index] = replace(self.places[index], terrain=terrain, is_sea=is_sea)

    def _set_figure(self, index: int, figure: str, value: Decimal | None) -> None:
        figure = names.checked(figure, "figure")
        figures = dict(self.places[index].figures)
        if value is None:
            del figures[names.choose(figure, figures, f"figure of {self.names[index]} called")]
        else:
            figure = self.figures.setdefault(names.key(figure), figure)
            if len(self.figures) > limits.FIGURES:
                raise Refusal(f"a map has a limit of {limits.FIGURES:,} figures", code="over_limit")
            figures[figure] = _checked_number(value, f"the {figure} of {self.names[index]}")
        self.places[index] = replace(self.places[index], figures=figures)

    def _add_border(self, one: int, other: int, edit: AddBorder) -> None:
        require(one != other, f"{self.names[one]} cannot border itself")
        if edit.kind == "strait":
            for end in (one, other):
                require(
                    not self.places[end].is_sea, f"a strait joins two shores, and {self.names[end]} is sea"
                )
        length = edit.length
        if length is None:
            require(edit.kind != "starway", "a starway needs a length")
        else:
            require(edit.kind == "starway", "only a starway has a length")
            length = _checked_number(length, "a starway's length")
            require(length > 0, "a starway's length must be above 0")
        self._join(one, other, Border(self.names[one], self.names[other], edit.kind, length))

    def _remove_border(self, one: int, other: int) -> None:
        require(other in self.borders[one], f"{self.names[one]} does not border {self.names[other]}")
        del self.borders[one][other], self.borders[other][one]

    def _join(self, one: int, other: int, border: Border) -> None:
        """The names in the border are not kept up to date, and `result` rewrites them."""
        self.borders[one][other] = self.borders[other][one] = border


def _remoteness(border: Border) -> tuple[bool, Decimal]:
    """When a merge leaves two borders to one place, the lesser is kept: an edge, or else the shorter."""
    return border.kind != "edge", border.length or numbers.ZERO


def _checked_number(number: Decimal, what: str) -> Decimal:
    require(number.is_finite(), f"{what} must be a number")
    require(
        number.copy_abs() <= limits.AMOUNT, f"{what} is past the limit of {limits.AMOUNT:,}", "over_limit"
    )
    rounded = numbers.round_half_up(number, limits.DECIMALS)
    require(rounded == number, f"{what} has more than the limit of {limits.DECIMALS} decimals", "over_limit")
    return rounded
