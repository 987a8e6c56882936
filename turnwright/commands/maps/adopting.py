"""Bringing a map in from a file, or generating one: a preview, and then its adoption."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

import msgspec
from msgspec import field

from turnwright.campaign.map.events import MapAdopted
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.games.setup import admit
from turnwright.commands.inputs import Source
from turnwright.commands.maps.artwork import Drawable, as_attachment
from turnwright.commands.maps.editing import check_map_seen
from turnwright.commands.maps.pictures import Picture, write_picture
from turnwright.commands.maps.scenes import check_is_campaign, coloured, snapshot_at
from turnwright.commands.maps.viewing import PlaceView, place_views, places_table
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.common import names
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Problem, blaming, require
from turnwright.common.toml_writing import as_toml
from turnwright.common.wording import counted
from turnwright.game import playing, reading
from turnwright.importers.maps.files import read_map
from turnwright.importers.maps.options import MapOptions
from turnwright.maps.draft import MapDraft
from turnwright.maps.editing import Edit, apply_edits
from turnwright.maps.scene import Scene
from turnwright.projections.view import AnyView
from turnwright.reports.model import Facts

if TYPE_CHECKING:
    from turnwright.store import Store

_USUAL_STARTS = 6  # of a map that is generated before any power has joined


class MapFile(Frozen):
    name: str
    data: bytes
    options: MapOptions = field(default_factory=MapOptions)
    edits: Sequence[Edit] = ()  # made to the map as it is read, such as names for a picture's places
    keep_owners: bool = True

    def draft(self, powers: Sequence[str]) -> MapDraft:
        with blaming(self.name):
            draft = read_map(self.data, self.options)
        warnings = [each if each.file else _blamed(each, self.name) for each in draft.warnings]
        draft = _edited(replace(draft, warnings=warnings), self.edits)
        return draft if self.keep_owners else replace(draft, owners={}, colours={}, capitals={})


class MapRecipe(Frozen):
    seed: str
    places: int = 60
    powers: int | None = None  # how many starts, if more than the game has powers
    style: Literal["provinces", "stars"] = "provinces"
    wraps: bool = False

    def draft(self, powers: Sequence[str]) -> MapDraft:
        """The game's powers take the starts, in the order of their names."""
        from turnwright.maps.generating import generate_map

        starts = (len(powers) or min(_USUAL_STARTS, self.places // 6)) if self.powers is None else self.powers
        require(
            starts >= len(powers), f"the game has {counted(len(powers), 'power')}, and each needs a start"
        )
        draft = generate_map(self.seed, self.places, starts, self.style, self.wraps)
        capitals = dict(zip(powers, draft.starts, strict=False))
        return replace(draft, owners={place: power for power, place in capitals.items()}, capitals=capitals)


class DraftPlace(PlaceView):
    x: int
    y: int


class DraftView(TypedDict):
    game: str
    adopted: bool
    version: str  # of the game's own map
    width: int
    height: int
    wraps: bool
    places: dict[str, DraftPlace]
    owners: list[str]
    starts: list[str]
    unused_figures: list[str]
    joined: list[str]
    svg: NotRequired[str]


@query(Permission.GM)
def preview(
    grant: Grant, game: str, source: MapFile | MapRecipe, picture: Picture | None = None, svg: bool = False
) -> Result[DraftView]:
    """`svg` adds a picture for a page to the result."""
    with reading(grant.store, game) as history:
        version, powers = snapshot_at(history, None, None).version, _in_play(history.context())
    draft = source.draft(powers)
    scene, artwork = _drawable(game, draft)
    data = _draft_view(game, version, draft)
    if picture:
        write_picture(iter([Drawable(coloured(scene, picture.colour_by), artwork)]), picture)
    if svg:
        from turnwright.maps.drawing import to_svg

        data["svg"] = to_svg(scene, artwork, frame=False, zoomable=True)
    document = untitled(places_table(scene), _facts(data, draft), "Nothing was recorded.")
    return Result(data, document, warnings=draft.warnings, advice="Add --adopt to make this the game's map.")


@command(Permission.GM, for_turn=True, atomic=False)
def adopt(
    grant: Grant,
    game: str,
    source: MapFile | MapRecipe,
    version: str | None = None,
    found_powers: bool = False,
    sheet: Source | None = None,
) -> Result[DraftView]:
    """With `found_powers`, each owner that is no power yet joins, with `sheet` as the rest of its sheet."""
    with reading(grant.store, game) as history:
        check_is_campaign(history)
        powers = _in_play(history.context())
    draft = source.draft(powers)  # the slow part, which a conflict must not repeat
    rest = (sheet or Source("", "")) if found_powers else None
    return grant.store.transact(lambda store: _record(store, game, draft, version, rest))


def _record(
    store: "Store", game: str, draft: MapDraft, version: str | None, sheet: Source | None
) -> Result[DraftView]:
    check_map_seen(store, game, version)
    artwork = as_attachment(draft.artwork)
    with playing(store, game, this_turn=True) as played:
        owners, colours, capitals = dict(draft.owners), dict(draft.colours), dict(draft.capitals)
        played.play(
            MapAdopted(draft.layout, (artwork.digest,), owners, colours, capitals, tuple(draft.starts))
        )
        new = [name for name in _owners(draft) if not names.same(name, played.context.world.roster)]
        joined = [admit(played, _sheet_of(name, sheet)) for name in new] if sheet else []
    with reading(store, game) as history:
        data = _draft_view(history.name, snapshot_at(history, None, None).version, draft)
    with store.write(game) as log:  # last, since it takes the lock
        log.attachments.add(artwork)
    data["adopted"], data["joined"] = True, joined
    document = untitled(_facts(data, draft), f"This is now the map of {history.name}.")
    return Result(data, document, warnings=draft.warnings)


def _in_play(view: AnyView) -> list[str]:
    return [power.name for power in view.state.in_play()]


def _owners(draft: MapDraft) -> list[str]:
    return sorted(set(draft.owners.values()))


def _blamed(problem: Problem, file: str) -> Problem:
    return msgspec.structs.replace(problem, file=file)


def _sheet_of(power: str, rest: Source) -> Source:
    """The name comes first, so it cannot fall under one of the sheet's tables."""
    return Source(f"the sheet of {power}", f"name = {as_toml(power)}\n{rest.text}")


def _edited(draft: MapDraft, edits: Sequence[Edit]) -> MapDraft:
    if not edits:
        return draft
    with blaming("the edits"):
        edited = apply_edits(draft.layout, edits)
    renamed = {name: edited.successors.get(name, name) for name in draft.layout.places}
    kept = {old: new for old, new in renamed.items() if new and old not in edited.merged}
    return replace(
        draft,
        layout=edited.layout,
        owners={kept[place]: owner for place, owner in draft.owners.items() if place in kept},
        capitals={owner: kept[place] for owner, place in draft.capitals.items() if place in kept},
    )


def _scene(game: str, draft: MapDraft) -> Scene:
    return Scene(
        title=game,
        subtitle="A preview",
        layout=draft.layout,
        owners=dict(draft.owners),
        colours=dict(draft.colours),
        capitals=frozenset([*draft.capitals.values(), *draft.starts]),
    )


def _drawable(game: str, draft: MapDraft) -> Drawable:
    """An edit may have added a place, which has no shape."""
    from turnwright.maps.generating import illustrate

    layout, artwork = illustrate(draft.layout, draft.artwork)
    return Drawable(_scene(game, replace(draft, layout=layout)), artwork)


def _draft_view(game: str, version: str, draft: MapDraft) -> DraftView:
    scene, artwork = _drawable(game, draft)
    places: dict[str, DraftPlace] = {}
    for name, place in place_views(scene).items():
        x, y = artwork.regions[scene.layout.places[name].regions[0]].anchor
        places[name] = {**place, "x": x, "y": y}
    return {
        "game": game,
        "adopted": False,
        "version": version,
        "width": artwork.width,
        "height": artwork.height,
        "wraps": draft.layout.wraps,
        "places": places,
        "owners": _owners(draft),
        "starts": list(draft.starts),
        "unused_figures": list(draft.unused_figures),
        "joined": [],
    }


def _facts(data: DraftView, draft: MapDraft) -> Facts:
    seas = sum(place.is_sea for place in draft.layout.places.values())
    starts = [f"{place} ({draft.owners.get(place, 'free')})" for place in draft.starts]
    facts = {
        "Places": f"{len(data['places']) - seas:,} of land, {seas:,} of sea",
        "Borders": f"{len(draft.layout.borders):,}",
        "Wraps around": "yes" if data["wraps"] else "no",
        "Owners": "" if starts else ", ".join(data["owners"]),
        "Starts": ", ".join(starts),
        "Joined": ", ".join(data["joined"]),
        "Figures to choose from": ", ".join(data["unused_figures"]),
    }
    return Facts([(label, value) for label, value in facts.items() if value])
