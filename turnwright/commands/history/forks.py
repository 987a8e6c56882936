"""Making a separate game from a point of another."""

from collections import defaultdict
from datetime import datetime
from itertools import takewhile
from typing import TYPE_CHECKING, TypedDict, cast

from turnwright.battles.events import BattleReopened
from turnwright.battles.state import Ground
from turnwright.campaign.war.events import BattleJoined, BattleSettled
from turnwright.commands.actors import Grant
from turnwright.commands.chronicle.stories import carry_moderations
from turnwright.commands.declaring import command
from turnwright.commands.games.setup import seat_creator
from turnwright.commands.history.seeds import keep_shown_dice
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Progress, Result, silently, untitled
from turnwright.commands.story.published import carry_updates
from turnwright.commands.war.campaign_sync import follow_campaign, name_for_copy
from turnwright.common.calendar import Turn
from turnwright.common.wording import listed
from turnwright.events.revision import Forked
from turnwright.events.story import ResultsReleased
from turnwright.game import Game, reading
from turnwright.history import History, snapshot_version

if TYPE_CHECKING:
    from turnwright.store import Log, Store

_MIDWAY = ("seeds_kept", "seed_drawn")  # inputs that complete the one before, so no copy ends between them


class Fork(TypedDict):
    game: str
    parent: str
    event: int
    turn: Turn
    battles: list[str]


@command(Permission.GM, atomic=False)
def fork(grant: Grant, game: str, name: str, at: str, progress: Progress = silently) -> Result[Fork]:
    with grant.store.atomically() as one, reading(one, game) as history:
        seq = history.junction(at)
        with one.create(name) as log:
            forked = branch(history, seq, log, progress)
            set_apart(forked, history, seq)
            if isinstance(forked.context.world, Ground) and forked.context.world.closed:
                forked.play(BattleReopened())  # it was closed by its campaign, and a fork has none
        battles = copy_battles(one, history, log.name, _moment_after(history, seq))
        seat_creator(one, log.name, grant.person)
    turn = forked.context.turn
    data: Fork = {"game": log.name, "parent": history.name, "event": seq, "turn": turn, "battles": battles}
    return Result(
        data,
        untitled(
            f"{log.name} is {history.name} as it was at event {seq}, with {turn} open.", battles_told(battles)
        ),
    )


def copy_battles(store: "Store", parent: History, game: str, until: datetime | None = None) -> list[str]:
    """Give a new copy of a campaign its own copy of each battle in its log, and return their names.

    Each is as it stood at the moment `until`, or else as it is now, and rolls its own dice from there on.
    """
    with reading(store, game) as history:
        heads = _recorded_heads(history)
    copies = []
    for name, original in store.battles.games_of(parent.name).items():
        if name in heads:
            copy = name_for_copy(game, name, store.games())
            with reading(store, original) as battle, store.create(copy) as log:
                seq = _last_event(battle, heads[name], until)
                set_apart(branch(battle, seq, log, silently), battle, seq)
            store.battles.add(copy, game, name)
            copies.append(copy)
    follow_campaign(store, game)
    return copies


def battles_told(battles: list[str]) -> str:
    """What to tell the GM of the battles that a new game was given."""
    return f"It has its own copy of each battle: {listed(battles)}." if battles else ""


def branch(parent: History, seq: int, log: "Log", progress: Progress) -> Game:
    """A new game with its parent's events up to a point."""
    log.append(progress(parent.log.records(upto=seq), seq, "Copying events"))
    log.attachments.copy_from(parent.log.attachments)
    version = snapshot_version(parent.system)
    for at, state in takewhile(lambda snapshot: snapshot[0] <= seq, parent.log.snapshots(version)):
        log.save_snapshot(at, version, state)
    return Game(parent.system, parent.context_to_play_on(seq), log)


def set_apart(game: Game, parent: History, seq: int) -> None:
    game.play(Forked(parent.name, seq))
    keep_shown_dice(game, parent)
    carry_updates(game, parent)
    carry_moderations(game, parent)
    if (hold := game.log.hold()) and hold != parent.log.hold():  # they have come out since
        game.play(ResultsReleased())


def _moment_after(history: History, seq: int) -> datetime | None:
    """The time of the event after `seq`, or None if there is none yet."""
    return history.system.codec.entry(history.record(seq + 1)).at if seq < history.head.seq else None


def _recorded_heads(campaign: History) -> dict[str, set[str]]:
    heads = defaultdict(set)
    for record in campaign.log.records(kinds=["battle_joined", "battle_settled"]):
        event = cast(BattleJoined | BattleSettled, campaign.system.codec.event(record.body))
        heads[event.battle].add(event.head)
    return heads


def _last_event(battle: History, heads: set[str], until: datetime | None) -> int:
    """The battle's last event by the time `until`, but no earlier than a head that its campaign records."""
    if until is None:
        return battle.head.seq
    last = battle.head.seq
    for record in battle.log.records(backwards=True):
        entry = battle.system.codec.entry(record)
        if record.hash.hex() in heads or entry.at <= until:
            break
        if entry.event.is_input and record.kind not in _MIDWAY:
            last = record.seq - 1
    return last
