import json

import pytest

from tests.maps.importing.support import borders, read, refusal, shape, warnings


def export():
    """A row of cells: water, two of Ash, two provinces called Birch, a state's other land, and wilds."""
    rows = [
        (5, 0, 0, 0),
        (30, 6, 1, 1),
        (30, 6, 1, 1),
        (80, 4, 1, 2),
        (55, 4, 2, 4),
        (30, 1, 2, 0),
        (30, 4, 0, 0),
    ]
    cells = [
        {
            "v": [2 * n, 2 * n + 2, 2 * n + 3, 2 * n + 1],
            "c": [other for other in (n - 1, n + 1) if 0 <= other < len(rows)],
            "h": height,
            "biome": biome,
            "state": state,
            "province": province,
            "area": 100,
            "pop": 1.5,
        }
        for n, (height, biome, state, province) in enumerate(rows)
    ]
    return {
        "info": {"description": "Azgaar's Fantasy Map Generator output", "width": 70, "height": 10},
        "settings": {"distanceScale": "3", "populationRate": 1000, "urbanization": 2},
        "notes": [{"legend": "half an emoji \ud83c"}],
        "pack": {
            "cells": cells,
            "vertices": [{"p": [n // 2 * 10, n % 2 * 10]} for n in range(16)],
            "burgs": [0, {"cell": 2, "capital": 1, "population": 0.25}],
            "states": [
                {"name": "Neutrals"},
                {"name": "North", "color": "#AA0000", "capital": 1},
                {"name": "South", "color": "url(#hatch1)"},
            ],
            "provinces": [
                0,
                {"name": "Ash\udc00", "state": 1},
                {"name": "Birch", "state": 1},
                {"removed": True},
                {"name": "Birch", "state": 2},
            ],
        },
    }


def saved(document):
    return json.dumps(document).encode()


def test_provinces_are_places_and_states_their_owners():
    draft = read(saved(export()))
    assert borders(draft) == {"Ash-Birch", "Birch-Birch 2", "Birch 2-South"}
    assert draft.owners == {"Ash": "North", "Birch": "North", "Birch 2": "South", "South": "South"}
    assert (draft.colours, draft.capitals) == ({"North": "#aa0000"}, {"North": "Ash"})
    assert [place.terrain for place in draft.layout.places.values()] == [
        "forest",
        "mountains",
        "hills",
        "desert",
    ]
    assert draft.layout.places["Ash"].figures == {"population": (3 + 0.25 * 2) * 1000, "area": 200 * 3 * 3}
    assert shape(draft, "Ash").area == pytest.approx(2 * shape(draft, "Birch").area, rel=0.01)
    assert len(draft.artwork.wasteland) == 1
    assert "the land in no state (1 cell)" in warnings(draft)


def test_sea_zones_lie_only_on_the_water():
    layout = read(saved(export()), sea_zones=True).layout
    coastal = {
        other for name, place in layout.places.items() if place.is_sea for other in layout.neighbours[name]
    }
    assert {name for name in coastal if not layout.places[name].is_sea} == {"Ash"}


@pytest.mark.parametrize(
    "data",
    [
        saved({"info": export()["info"], "pack": {"states": []}}),
        saved({"info": export()["info"], "cells": {}}),
        b"1.99|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|2024-1-1|",
    ],
    ids=["minimal", "cells", "map"],
)
def test_its_other_formats_are_told_what_to_export(data):
    assert '"Export to JSON" choose "full"' in refusal(data)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ({"v": [0, 1, 99]}, "cell 2 is damaged"),
        ({"c": [99]}, "cell 2 is damaged"),
        ({"h": "high"}, "cells[2].h"),
    ],
)
def test_a_damaged_cell_is_named(damage, fault):
    document = export()
    document["pack"]["cells"][2] |= damage
    assert fault in refusal(saved(document))


def test_two_states_of_one_name_are_two_owners():
    document = export()
    document["pack"]["states"][2]["name"] = "North"
    owners = read(saved(document)).owners
    assert (owners["Birch"], owners["Birch 2"]) == ("North", "North 2")
