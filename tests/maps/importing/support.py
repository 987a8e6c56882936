import pytest
import shapely

from turnwright.common.problems import Refusal
from turnwright.importers.maps.files import read_map
from turnwright.importers.maps.options import MapOptions


def read(data, **options):
    return read_map(data, MapOptions(**options))


def refusal(data, **options):
    with pytest.raises(Refusal) as caught:
        read(data, **options)
    return str(caught.value)


def borders(draft):
    return {f"{border.one}-{border.other}" for border in draft.layout.borders}


def warnings(draft):
    return " / ".join(map(str, draft.warnings))


def region(draft, name):
    return draft.artwork.regions[draft.layout.places[name].regions[0]]


def shape(draft, name):
    whole = shapely.Polygon()
    for ring in region(draft, name).rings:
        whole ^= shapely.make_valid(shapely.Polygon(zip(ring[::2], ring[1::2], strict=True)))
    return whole


def place_at(draft, x, y):
    return next((name for name in draft.layout.places if shapely.contains_xy(shape(draft, name), x, y)), None)
