"""Showing a game or a power, now or at any point."""

from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict, cast

from turnwright.campaign.reports.rulings import from_the_gm
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named, viewer_named
from turnwright.commands.results import Result
from turnwright.common.calendar import Turn
from turnwright.events.base import audience_of
from turnwright.game import reading
from turnwright.history import History
from turnwright.projections.view import AnyView
from turnwright.reports.model import Block, Bullets, Document, Facts, Section
from turnwright.reports.views import as_seen, world_view
from turnwright.systems import System


class Position(TypedDict):
    game: str
    turn: Turn
    event: int
    head: str


class ShownGame(Position):
    """Each game system adds fields of its own."""

    system: str
    commitment: str
    roster: dict[str, bool]
    house_rules: dict[str, str]
    ended: NotRequired[str | bool | None]
    winners: NotRequired[list[str]]  # of a campaign


class PowerView(TypedDict):
    """Each game system adds fields of its own."""

    name: str
    modifiers: NotRequired[list[dict[str, Any]]]  # in a campaign


class ShownPower(Position, PowerView):
    """Each game system adds fields of its own."""


@query(Permission.PLAYER_OR_GM, opens=True)
def show_game(grant: Grant, game: str, at: str | None = None) -> Result[ShownGame]:
    with reading(grant.store, game) as history:
        viewer = grant.viewer
        view, position = _at(history, at, viewer)
    presenter = history.system.presenter
    page, blocks = presenter.world_page(view, viewer_named(viewer, view))
    blocks.append(Section("House rules", [Facts(list(view.world.house_rules.items()))]))
    data = cast(ShownGame, {**position, **world_view(view, presenter), **page})
    return Result(data, Document(view.rules.title, blocks, _subtitle(position)))


@query(Permission.PLAYER_OR_GM, opens=True)
def show_power(grant: Grant, game: str, power: str, at: str | None = None) -> Result[ShownPower]:
    """A player is shown another power's books if they are open, and what it has found out about it."""
    with reading(grant.store, game) as history:
        viewer = grant.viewer
        view, position = _at(history, at, viewer)
        viewer, power = viewer_named(viewer, view), power_named(power, view)
        is_own = viewer in (None, power)
        corrected = _corrections(power, view.turn, position["event"], history) if is_own else []
    shown = power_result(power, view, history.system, viewer, _subtitle(position), corrected)
    return Result({**position, **shown.data}, shown.document)


def power_result(
    name: str,
    game_view: AnyView,
    system: System,
    viewer: str | None = None,
    subtitle: str = "",
    first: Sequence[Block] = (),
) -> Result[PowerView]:
    presenter, view = system.presenter, dict[str, Any]()
    blocks: list[Block] = []
    if viewer and viewer != name and viewer in game_view.state.powers:
        view, blocks = presenter.rival_page(game_view[viewer], name)
    if view and not game_view.rules.books.open:
        view = {"name": name, **view}
    else:
        books, sections = presenter.power_page(as_seen(game_view[name], game_view, viewer), game_view)
        view, blocks = books | view, [*sections, *blocks]
    title = name if game_view.world.roster[name] else f"{name} (retired)"
    return Result(cast(PowerView, view), Document(title, [*first, *blocks], subtitle))


def _at(history: History, at: str | None, viewer: str | None) -> tuple[AnyView, Position]:
    seq = history.point(at, viewer)
    view, head = history.context(seq), history.record(seq).hash.hex()
    return view, {"game": history.name, "turn": view.turn, "event": seq, "head": head}


def _subtitle(position: Position) -> str:
    return f"{position['game']} at event {position['event']}, with {position['turn']} open"


def _corrections(power: str, turn: Turn, upto: int, history: History) -> list[Block]:
    """What the mends that were adopted during a turn changed for a power."""
    entries = history.entries(upto=upto, audiences=[audience_of(power)], kinds=["mend_shown"], turn=turn)
    items = list(from_the_gm((entry.event for entry in entries), derived=()))
    return [Section("Corrected by the GM", [Bullets(items)])] if items else []
