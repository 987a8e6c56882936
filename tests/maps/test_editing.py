from decimal import Decimal

import msgspec
import pytest

from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.maps.editing import (
    AddBorder,
    AddPlace,
    Edit,
    MergePlace,
    RemoveBorder,
    RemovePlace,
    RenamePlace,
    SetFigure,
    SetTerrain,
    SetWrapping,
    apply_edits,
    describe,
)
from turnwright.maps.layout import Border, Layout, Place

WOOD = Layout(
    {
        "Ash": Place(figures={"people": Decimal(4)}, regions=(0,)),
        "Birch": Place("hills", figures={"people": Decimal(2), "ore": Decimal(1)}, regions=(1,)),
        "Cedar": Place(regions=(2,)),
        "Deep": Place("ocean", is_sea=True, regions=(3,)),
    },
    (
        Border("Ash", "Birch"),
        Border("Ash", "Cedar", "strait"),
        Border("Birch", "Cedar"),
        Border("Birch", "Deep"),
    ),
)


def edited(*edits):
    return apply_edits(WOOD, edits)


def test_a_renamed_place_keeps_its_borders_and_its_position():
    result = edited(RenamePlace("ash", " Old  Ash"))
    assert list(result.layout.places) == ["Old Ash", "Birch", "Cedar", "Deep"]
    assert set(result.layout.neighbours["Old Ash"]) == {"Birch", "Cedar"}
    assert result.successors == {"Ash": "Old Ash"}
    assert "Ash" in WOOD.places


def test_two_places_can_swap_names():
    result = edited(RenamePlace("Ash", "X"), RenamePlace("Birch", "Ash"), RenamePlace("X", "Birch"))
    assert result.successors == {"Ash": "Birch", "Birch": "Ash"}
    assert result.layout.places["Ash"].terrain == "hills"


def test_a_merge_sums_figures_and_keeps_the_closer_border():
    result = edited(MergePlace("Birch", into="Ash"))
    assert result.layout.places["Ash"] == Place(figures={"people": 6, "ore": 1}, regions=(0, 1))
    assert result.layout.borders == (Border("Ash", "Cedar"), Border("Ash", "Deep"))
    assert (result.successors, result.merged) == ({"Birch": "Ash"}, {"Birch"})


def test_a_merge_keeps_the_shorter_starway():
    ways = (
        AddBorder("Ash", "Cedar", "starway", Decimal(5)),
        AddBorder("Birch", "Cedar", "starway", Decimal(3)),
    )
    assert edited(*ways, MergePlace("Birch", "Ash")).layout.neighbours["Ash"]["Cedar"].length == 3


def test_a_place_is_followed_through_every_edit():
    merges = MergePlace("Cedar", "Birch"), MergePlace("Birch", "Ash")
    assert edited(*merges, RenamePlace("Ash", "Elm")).successors == dict.fromkeys(
        ["Ash", "Birch", "Cedar"], "Elm"
    )
    assert edited(*merges, RemovePlace("Ash")).successors == dict.fromkeys(["Ash", "Birch", "Cedar"])


def test_a_new_place_of_an_old_name_inherits_nothing():
    result = edited(RemovePlace("Birch"), AddPlace("Birch"))
    assert result.successors == {"Birch": None}
    assert result.layout.neighbours["Birch"] == {}


@pytest.mark.parametrize(
    ("terrain", "is_sea", "expected"),
    [
        ("Ocean", None, ("ocean", True)),
        ("sea", None, ("sea", True)),
        ("fen", None, ("fen", False)),
        ("lake", True, ("lake", True)),
    ],
)
def test_a_terrain_is_land_or_sea_as_it_is_elsewhere(terrain, is_sea, expected):
    place = edited(SetTerrain("Birch", terrain, is_sea)).layout.places["Birch"]
    assert (place.terrain, place.is_sea) == expected


def test_figures_borders_and_wrapping_are_set():
    layout = edited(
        SetFigure("Birch", "People", Decimal("2.50")),
        SetFigure("Birch", "ore", None),
        RemoveBorder("Birch", "Ash"),
        AddBorder("Deep", "Ash"),
        SetWrapping(True),
    ).layout
    assert layout.places["Birch"].figures == {"people": Decimal("2.5")}
    assert set(layout.neighbours["Ash"]) == {"Cedar", "Deep"}
    assert layout.wraps


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (RemovePlace("Brich"), "there is no place 'Brich'; did you mean 'Birch'"),
        (RenamePlace("Ash", "birch"), "already a place 'Birch'"),
        (AddPlace("a: b"), "cannot hold ':'"),
        (MergePlace("Ash", "ash"), "with itself"),
        (MergePlace("Deep", "Birch"), "is land and the other is sea"),
        (SetTerrain("Ash", "sea"), "a strait joins it to Cedar"),
        (SetFigure("Ash", "ore", None), "no figure of Ash called 'ore'"),
        (SetFigure("Ash", "ore", Decimal("NaN")), "must be a number"),
        (SetFigure("Ash", "ore", Decimal("1e999999")), "past the limit"),
        (SetFigure("Ash", "ore", Decimal("0.0000001")), "6 decimals"),
        (AddBorder("Ash", "Ash"), "cannot border itself"),
        (AddBorder("Ash", "Deep", "strait"), "Deep is sea"),
        (AddBorder("Ash", "Birch", "starway"), "needs a length"),
        (AddBorder("Ash", "Birch", "starway", Decimal(0)), "above 0"),
        (AddBorder("Ash", "Birch", length=Decimal(1)), "only a starway"),
        (RemoveBorder("Ash", "Deep"), "Ash does not border Deep"),
    ],
)
def test_a_bad_edit_is_refused_by_its_number(edit, reason):
    with pytest.raises(Refusal, match=f"^line 2: .*{reason}"):
        edited(SetWrapping(True), edit)


def test_no_place_is_added_past_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "PLACES", 5)
    with pytest.raises(Refusal, match="line 2: a map has a limit of 5 places"):
        edited(AddPlace("Elm"), AddPlace("Fir"))


@pytest.mark.parametrize(
    ("edit", "sentence"),
    [
        (MergePlace("Birch", "Ash"), "Birch becomes part of Ash."),
        (SetFigure("Ash", "people", Decimal(1500)), "Ash now has 1,500 people."),
        (SetFigure("Ash", "ore", None), "Ash now has no ore."),
        (AddBorder("Ash", "Fir", "strait"), "A strait now joins Ash and Fir."),
        (AddBorder("Sol", "Vega", "starway", Decimal(3)), "A starway of length 3 now joins Sol and Vega."),
    ],
)
def test_an_edit_is_stored_and_told(edit, sentence):
    assert describe(msgspec.json.decode(msgspec.json.encode(edit), type=Edit)) == sentence
