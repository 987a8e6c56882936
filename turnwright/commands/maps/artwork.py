"""Artwork as an attachment, and the artwork that a scene is drawn on."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from msgspec.structs import replace

from turnwright.common import limits
from turnwright.common.problems import Refusal, require
from turnwright.events.record import Attachment
from turnwright.maps.artwork import Artwork, Illustrated
from turnwright.maps.layout import Layout
from turnwright.maps.scene import Scene

if TYPE_CHECKING:
    from turnwright.store import Log


class Drawable(NamedTuple):
    scene: Scene  # in which every place has a region of the artwork
    artwork: Artwork


def as_attachment(artwork: Artwork) -> Attachment:
    data = msgspec.msgpack.encode(artwork)
    limit = limits.ATTACHMENT_BYTES
    require(
        len(data) <= limit, f"the map's artwork is larger than the limit of {limit:,} bytes", "over_limit"
    )
    return Attachment.of(data)


class Illustrator:
    """Finds the artwork for a game's scenes. It keeps the last, since one map is often drawn many times."""

    def __init__(self, log: "Log") -> None:
        self._log = log
        self._key: tuple[str, Layout] | None = None
        self._last: Illustrated | None = None

    def drawable(self, scene: Scene, digest: str) -> Drawable:
        """With no digest, the artwork is made from the borders."""
        key = digest, _without_figures(scene.layout)
        if self._last is None or key != self._key:
            self._key, self._last = key, self._illustrated(*key)
        drawn = self._last.layout.places
        places = {
            name: replace(place, regions=drawn[name].regions) for name, place in scene.layout.places.items()
        }
        return Drawable(replace(scene, layout=replace(scene.layout, places=places)), self._last.artwork)

    def _illustrated(self, digest: str, layout: Layout) -> Illustrated:
        if not digest:
            if self._key is not None and not self._key[0]:  # the last was made from borders too
                return _illustrate(layout, like=self._last)
            return _from_borders(msgspec.msgpack.encode(layout))
        artwork = read_artwork(self._log, digest)
        regions = (region for place in layout.places.values() for region in place.regions)
        require(
            all(0 <= region < len(artwork.regions) for region in regions),
            "the map's artwork does not fit its places; import the map again",
        )
        if all(place.regions for place in layout.places.values()):
            return Illustrated(layout, artwork)
        return _illustrate(layout, artwork)


@lru_cache(maxsize=16)
def _from_borders(packed_layout: bytes) -> Illustrated:
    """Laying a map out is slow, and a page asks for the same one at each step through history."""
    return _illustrate(msgspec.msgpack.decode(packed_layout, type=Layout))


def _illustrate(
    layout: Layout, artwork: Artwork | None = None, like: Illustrated | None = None
) -> Illustrated:
    from turnwright.maps.generating import illustrate  # it loads SciPy, which takes longer than most drawings

    return illustrate(layout, artwork, like=like)


def read_artwork(log: "Log", digest: str) -> Artwork:
    try:
        return msgspec.msgpack.decode(log.attachments.read(digest), type=Artwork)
    except msgspec.DecodeError:
        raise Refusal("the map's artwork cannot be read; import the map again") from None


def _without_figures(layout: Layout) -> Layout:
    return replace(layout, places={name: replace(place, figures={}) for name, place in layout.places.items()})
