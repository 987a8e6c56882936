"""Showing a game or a power, now or at any point."""

from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict, cast

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.history.slips import corrections_shown
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, power_named, viewer_named
from turnwright.common.calendar import Turn
from turnwright.game import reading
from turnwright.history import History
from turnwright.projections.board import AnyBoard
from turnwright.reports.model import Block, Document, Facts, Section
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
    ended: NotRequired[str | bool | None]  # of a battle


class PowerView(TypedDict):
    """Each game system adds fields of its own."""

    name: str
    modifiers: NotRequired[list[dict[str, Any]]]  # in a campaign


class ShownPower(Position, PowerView):
    """Each game system adds fields of its own."""


@query(Permission.PLAYER_OR_GM)
def show_game(grant: Grant, game: str, at: str | None = None) -> Result[ShownGame]:
    with reading(grant.store, game) as history:
        board, position = _at(history, at, grant.viewer)
    presenter = history.system.presenter
    page, blocks = presenter.world_page(board, viewer_named(grant.viewer, board))
    blocks.append(Section("House rules", [Facts(list(board.world.house_rules.items()))]))
    data = cast(ShownGame, {**position, **world_view(board, presenter), **page})
    return Result(data, Document(board.rules.title, blocks, _subtitle(position)))


@query(Permission.PLAYER_OR_GM)
def show_power(grant: Grant, game: str, power: str, at: str | None = None) -> Result[ShownPower]:
    """A player is shown another power only if the game's books are open."""
    with reading(grant.store, game) as history:
        board, position = _at(history, at, grant.viewer)
        viewer, power = viewer_named(grant.viewer, board), power_named(power, board)
        is_own = viewer in (None, power)
        corrected = corrections_shown(power, board.turn, position["event"], history) if is_own else []
    shown = power_result(power, board, history.system, viewer, _subtitle(position), corrected)
    return Result({**position, **shown.data}, shown.document)


def power_result(
    name: str,
    board: AnyBoard,
    system: System,
    viewer: str | None = None,
    subtitle: str = "",
    first: Sequence[Block] = (),
) -> Result[PowerView]:
    view, blocks = system.presenter.power_page(as_seen(board[name], board, viewer), board)
    title = name if board.world.roster[name] else f"{name} (retired)"
    return Result(cast(PowerView, view), Document(title, [*first, *blocks], subtitle))


def _at(history: History, at: str | None, viewer: str | None) -> tuple[AnyBoard, Position]:
    seq = history.point(at, viewer)
    board, head = history.table(seq), history.record(seq).hash.hex()
    return board, {"game": history.name, "turn": board.turn, "event": seq, "head": head}


def _subtitle(position: Position) -> str:
    return f"{position['game']} at event {position['event']}, with {position['turn']} open"
