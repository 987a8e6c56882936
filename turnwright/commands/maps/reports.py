"""The map that goes with a report: the end of its turn, as its reader may know it."""

from msgspec.structs import replace

from turnwright.campaign.map.chart import chart_of
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.maps.artwork import Drawable, Illustrator
from turnwright.commands.maps.scenes import has_places, snapshot_of
from turnwright.commands.permissions import Permission
from turnwright.events.base import GM, power_of
from turnwright.game import reading
from turnwright.history import History
from turnwright.projections.view import AnyView
from turnwright.reports.model import Document, Picture


class ReportMaps:
    """The maps of one turn's reports. A viewer is a power, "" for the public, or None for the GM."""

    def __init__(self, history: History, after: AnyView) -> None:
        self._history, self._after, self._illustrator = history, after, Illustrator(history.log)

    def pictures(self, viewer: str | None) -> dict[str, bytes]:
        """A PNG and an SVG, by their suffixes. A list of places with no borders or artwork gets none."""
        if not has_map(self._history, self._after):
            return {}
        from turnwright.maps.drawing import to_svg
        from turnwright.maps.drawing.picture import rasterised

        svg = to_svg(*self._drawable(viewer))
        return {".png": rasterised(svg), ".svg": svg.encode()}

    def _drawable(self, viewer: str | None) -> Drawable:
        snapshot = snapshot_of(self._history, self._after, viewer)
        return self._illustrator.drawable(snapshot.scene, snapshot.artwork)


def has_map(history: History, view: AnyView) -> bool:
    return has_places(history, view) and bool(chart_of(view).artwork or chart_of(view).layout.borders)


def illustrated(document: Document, pictures: dict[str, bytes]) -> Document:
    if not pictures:
        return document
    return replace(document, blocks=[Picture("The map", pictures[".png"]), *document.blocks])


@query(Permission.STORE_OWNER)
def for_notice(grant: Grant, game: str, seq: int, audience: str) -> bytes | None:
    """The map at an event as a PNG, unless there is none, or a rewind has since undone the event."""
    viewer = None if audience == GM else power_of(audience)
    with reading(grant.store, game) as history:
        if not history.stands(seq):
            return None
        return ReportMaps(history, history.context(seq)).pictures(viewer).get(".png")
