"""The map as lists of places and forces, and the way that a force would take across it."""

from decimal import Decimal
from typing import TypedDict

from turnwright.campaign.map import routes
from turnwright.campaign.map.chart import chart_of
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.maps.scenes import Snapshot, check_is_campaign, figures_in, has_places, snapshot_at
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named
from turnwright.commands.results import Result, untitled
from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure
from turnwright.common.wording import listed
from turnwright.game import reading
from turnwright.history import History
from turnwright.maps.scene import ForceMarker, Scene
from turnwright.reports.model import Code, Document, Paragraph, Section, Table, without_empty_columns


class PlaceView(TypedDict):
    borders: list[str]
    straits: list[str]  # those of its borders that are straits
    terrain: str
    sea: bool
    owner: str | None
    figures: dict[str, Decimal]


class ForceOnMap(TypedDict):
    power: str
    name: str
    place: str
    strength: int
    fleet: bool
    route: list[str]


class MapView(TypedDict):
    game: str
    turn: Turn
    version: str
    wraps: bool
    places: dict[str, PlaceView]
    forces: list[ForceOnMap]
    colours: dict[str, str]
    capitals: list[str]
    battles: list[str]
    sieges: list[str]


class PlannedRoute(TypedDict):
    route: list[str]
    turns: int
    arrives: Turn
    order: str


@query(Permission.ONLOOKER, opens=True)
def has_map(grant: Grant, game: str, at: str | None = None) -> bool:
    with reading(grant.store, game) as history:
        then = History(history.log, history.point(at, grant.viewer))
        return has_places(then, then.view(""))


@query(Permission.GM)
def has_artwork(grant: Grant, game: str) -> bool:
    """Whether a map was brought in or generated, as opposed to written in the rulebook."""
    with reading(grant.store, game) as history:
        view = history.view("")
        return has_places(history, view) and bool(chart_of(view).artwork)


@query(Permission.ONLOOKER, opens=True)
def show(grant: Grant, game: str, at: str | None = None) -> Result[MapView]:
    with reading(grant.store, game) as history:
        snapshot = snapshot_at(history, at, grant.viewer)
    scene = snapshot.scene
    forces = [[each.power, each.name, each.place, ", ".join(each.route)] for each in scene.forces]
    blocks = (
        places_table(scene) if scene.layout.places else Paragraph("There is no map yet."),
        Section("Forces", [without_empty_columns(Table(["Power", "Force", "At", "Going by"], forces))]),
    )
    return Result(map_view(history.name, snapshot), Document(scene.title, blocks, scene.subtitle))


@query(Permission.OWN_POWER)
def preview_route(grant: Grant, game: str, power: str, force: str, to: str) -> Result[PlannedRoute]:
    """As far as the power knows, so no unseen enemy changes it."""
    with reading(grant.store, game) as history:
        check_is_campaign(history)
        power = power_named(power, history.view(""))
        view = history.view(power)
    route = routes.preview_route(history.system.mechanics, view, power, force, to)
    turns = history.calendar.ordinal(route.arrival) - history.calendar.ordinal(view.turn) + 1
    data: PlannedRoute = {
        "route": list(route.places),
        "turns": turns,
        "arrives": route.arrival,
        "order": route.order,
    }
    return Result(
        data,
        untitled(f"It enters {listed(route.places)}, and arrives in {route.arrival}.", Code(route.order)),
    )


def map_view(game: str, snapshot: Snapshot) -> MapView:
    scene = snapshot.scene
    return {
        "game": game,
        "turn": snapshot.turn,
        "version": snapshot.version,
        "wraps": scene.layout.wraps,
        "places": place_views(scene),
        "forces": list(map(_force_view, scene.forces)),
        "colours": scene.colours,
        "capitals": sorted(scene.capitals),
        "battles": sorted(scene.battles),
        "sieges": sorted(scene.sieges),
    }


def place_views(scene: Scene) -> dict[str, PlaceView]:
    neighbours = scene.layout.neighbours
    return {
        name: {
            "borders": sorted(neighbours[name]),
            "straits": sorted(other for other, border in neighbours[name].items() if border.kind == "strait"),
            "terrain": place.terrain,
            "sea": place.is_sea,
            "owner": scene.owners.get(name),
            "figures": place.figures,
        }
        for name, place in scene.layout.places.items()
    }


def places_table(scene: Scene) -> Table:
    figures = figures_in(scene)
    rows = [
        [
            name,
            place["owner"] or "",
            place["terrain"],
            *(figure(place["figures"][each]) if each in place["figures"] else "" for each in figures),
            ", ".join(f"{each} (strait)" if each in place["straits"] else each for each in place["borders"]),
        ]
        for name, place in sorted(place_views(scene).items())
    ]
    columns = ["Place", "Owner", "Terrain", *figures, "Borders"]
    return without_empty_columns(Table(columns, rows, numeric=range(3, 3 + len(figures))))


def _force_view(force: ForceMarker) -> ForceOnMap:
    return {
        "power": force.power,
        "name": force.name,
        "place": force.place,
        "strength": force.strength,
        "fleet": force.is_fleet,
        "route": list(force.route),
    }
