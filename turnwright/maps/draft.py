"""A map as it is read from a file or generated, before it is any game's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from turnwright.common.problems import Problem
from turnwright.maps.artwork import Artwork
from turnwright.maps.layout import Layout

FEWEST_PLACES = 6  # of a generated map
FEWEST_FOR_A_START = 3


@dataclass(frozen=True)
class MapDraft:
    layout: Layout
    artwork: Artwork
    owners: Mapping[str, str] = field(default_factory=dict)  # by place, as the file names them
    colours: Mapping[str, str] = field(default_factory=dict)  # by owner, as `#rrggbb`
    capitals: Mapping[str, str] = field(default_factory=dict)  # by owner
    starts: Sequence[str] = ()  # of a generated map: a fair first place for each power
    unused_figures: Sequence[str] = ()  # those in the file that the GM may yet choose
    warnings: Sequence[Problem] = ()
