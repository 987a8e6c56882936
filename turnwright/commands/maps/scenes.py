"""The map at one moment of a game, as one reader may know it."""

from typing import NamedTuple

from msgspec.structs import replace

from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.scenes import scene_of
from turnwright.commands.powers import power_named
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.problems import Refusal
from turnwright.common.versions import version_of
from turnwright.events.base import GM, PUBLIC, audience_of
from turnwright.history import History
from turnwright.maps.scene import Scene, Shading
from turnwright.projections.view import AnyView

BY_OWNER, BY_TERRAIN = "owner", "terrain"


class Snapshot(NamedTuple):
    scene: Scene
    artwork: str  # its digest, or "" for a map that is drawn from its borders
    turn: Turn  # the open one

    @property
    def version(self) -> str:
        return version_of(self.scene.layout, self.scene.owners, self.artwork)


def check_is_campaign(history: History) -> None:
    if history.system.combat:
        raise Refusal(f"{history.name} is a battle, whose field is drawn by `battle map`")


def has_places(history: History, view: AnyView) -> bool:
    return not history.system.combat and bool(chart_of(view).layout.places)


def snapshot_at(history: History, at: str | None, viewer: str | None) -> Snapshot:
    """The viewer is a power, "" for the public, or None for the GM."""
    check_is_campaign(history)
    viewer = viewer and power_named(viewer, history.view(""))
    return snapshot_of(history, history.context(history.point(at, viewer)), viewer)


def snapshot_of(history: History, view: AnyView, viewer: str | None) -> Snapshot:
    """The view must be the whole state. A power that has yet to join sees what the public does."""
    is_first = view.turn == history.started.turn
    when = f"The start of {view.turn}" if is_first else f"After {history.calendar.add(view.turn, -1)}"
    if viewer is None:
        reader, subtitle = GM, f"{when}, for the GM alone"
    elif viewer in view.world.roster:
        reader, subtitle = audience_of(viewer), f"{when}, as {viewer} knows it"
    else:
        reader, subtitle = PUBLIC, when
    return Snapshot(scene_of(view, reader, history.name, subtitle), chart_of(view).artwork, view.turn)


def figures_in(scene: Scene) -> list[str]:
    return sorted({figure for place in scene.layout.places.values() for figure in place.figures})


def coloured(scene: Scene, by: str) -> Scene:
    """By owner, by terrain, or by a figure that the scene's reader knows."""
    chosen = names.choose(by, [BY_OWNER, BY_TERRAIN, *figures_in(scene)], "figure or colouring")
    if chosen in (BY_OWNER, BY_TERRAIN):
        return replace(scene, by_terrain=chosen == BY_TERRAIN)
    places = scene.layout.places.items()
    values = {name: place.figures[chosen] for name, place in places if chosen in place.figures}
    return replace(scene, shading=Shading(chosen, values))
