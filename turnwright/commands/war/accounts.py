"""Reading the battles that were fought with a campaign's turns."""

from typing import TypedDict

from turnwright.campaign.war.accounts import (
    Account,
    BattleFought,
    BattleRecorded,
    BattleReported,
    accounts_in,
    battle_sections,
)
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import viewer_named
from turnwright.commands.results import Result
from turnwright.common.calendar import Turn
from turnwright.events.base import PUBLIC, kind_of, readable_by
from turnwright.game import reading
from turnwright.reports.model import Block, Document, Paragraph


class BattleAccounts(TypedDict):
    game: str
    turn: Turn | None
    turns: list[Turn]  # in which the reader had such a battle
    accounts: list[Account]


@query(Permission.PLAYER_OR_GM, opens=True)
def accounts(grant: Grant, game: str, turn: str | None = None) -> Result[BattleAccounts]:
    """One turn's battles, round by round, as the reader saw them. With no turn, the last that had any."""
    with reading(grant.store, game) as history:
        reader = viewer_named(grant.viewer, history.context())
        news = history.entries(kinds=[kind_of(BattleFought)], audiences=[PUBLIC])
        fought = ((entry, entry.event) for entry in news if isinstance(entry.event, BattleFought))
        own = (
            entry.turn
            for entry, battle in fought
            if not battle.battle and (reader is None or history.name_at(reader, entry.seq) in battle.sides)
        )
        turns = list(dict.fromkeys(own))
        wanted = history.calendar.read(turn) if turn else next(reversed(turns), None)
        kind = kind_of(BattleReported if reader else BattleRecorded)
        entries = list(
            history.entries(kinds=[kind], audiences=readable_by(reader), turn=wanted) if wanted else ()
        )
        then = history.name_at(reader, entries[0].seq) if reader and entries else reader
        found = accounts_in((entry.event for entry in entries), then)
    blocks: list[Block] = [*battle_sections(found, in_full=True)]
    nothing = Paragraph(f"No battle{' of yours' if reader else ''} was fought with the turn.", "quiet")
    data: BattleAccounts = {"game": history.name, "turn": wanted, "turns": turns, "accounts": found}
    return Result(data, Document(f"Battles: {wanted}" if wanted else "Battles", blocks or [nothing]))
