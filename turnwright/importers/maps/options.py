"""What a GM can say about how a map's file is to be read."""

from turnwright.common.frozen import Frozen


class MapOptions(Frozen, kw_only=True):
    wraps: bool | None = None  # whether the left edge meets the right, or None to tell from the map
    sea_zones: bool = False  # whether to cut the water that is in no place into places
    encoding: str | None = None  # of the names table, or of JSON that is not in Unicode

    # For a picture
    names: bytes | None = None  # a table with the columns name, x, y and perhaps terrain
    names_file: str = "the names table"  # what its faults are blamed on

    # For GeoJSON. A property that is not chosen here is looked for as `name`, `owner` or `terrain`.
    name_by: str | None = None
    owner_by: str | None = None
    terrain_by: str | None = None
    figures: tuple[str, ...] = ()  # number properties, each as `POP_EST` or, renamed, as `people=POP_EST`
    plain_coordinates: bool = False  # they are not degrees, though they are small enough to be
