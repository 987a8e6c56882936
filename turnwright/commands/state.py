"""Showing a game or a power, now or at any point."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from turnwright.commands.answer import Answer, power_named, viewer_named
from turnwright.commands.history.slips import corrections_shown
from turnwright.game import reading
from turnwright.projections.board import AnyBoard
from turnwright.reports.model import Block, Document, Facts, Section
from turnwright.reports.views import as_seen, world_view
from turnwright.systems import System

if TYPE_CHECKING:
    from turnwright.store import Store


def show(
    store: "Store", game: str, power: str | None = None, at: str | None = None, viewer: str | None = None
) -> Answer:
    with reading(store, game) as history:
        seq = history.point(at, viewer)
        board, head = history.table(seq), history.record(seq).hash.hex()
        viewer, power = viewer_named(viewer, board), None if power is None else power_named(power, board)
        corrected = (
            corrections_shown(power, board.turn, seq, history) if power and viewer in (None, power) else []
        )
    place = {"game": history.name, "turn": board.turn, "event": seq, "head": head}
    subtitle = f"{history.name} at event {seq}, with {board.turn} open"
    if power is None:
        return _game_answer(board, history.system, viewer, place, subtitle)
    return power_answer(power, board, history.system, viewer, place, subtitle, corrected)


def power_answer(
    name: str,
    board: AnyBoard,
    system: System,
    viewer: str | None = None,
    place: dict[str, Any] | None = None,
    subtitle: str = "",
    first: Sequence[Block] = (),
) -> Answer:
    view, blocks = system.presenter.power_page(as_seen(board[name], board, viewer), board)
    title = name + " (retired)" * (not board.world.roster[name])
    return Answer((place or {}) | view, Document(title, [*first, *blocks], subtitle))


def _game_answer(
    board: AnyBoard, system: System, viewer: str | None, place: dict[str, Any], subtitle: str
) -> Answer:
    data, blocks = system.presenter.world_page(board, viewer)
    blocks.append(Section("House rules", [Facts(list(board.world.house_rules.items()))]))
    return Answer(
        place | world_view(board, system.presenter) | data, Document(board.rules.title, blocks, subtitle)
    )
