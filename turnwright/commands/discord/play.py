"""What players and their posts need of a game in Discord, beyond the commands of every front end."""

from datetime import datetime
from functools import partial

from turnwright.audit.explain import field_paths, look_up, watched_view
from turnwright.commands.actors import Access, Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.desk import rolls
from turnwright.commands.discord import rooms
from turnwright.commands.inputs import checked_reason
from turnwright.commands.people.access import battles_of
from turnwright.commands.permissions import Permission
from turnwright.commands.play import orders
from turnwright.commands.powers import power_named, view_of
from turnwright.commands.results import Result
from turnwright.common import limits
from turnwright.common.calendar import Turn
from turnwright.common.numbers import Number
from turnwright.common.problems import Refusal
from turnwright.events.base import PUBLIC
from turnwright.game import reading
from turnwright.history import History, Moment
from turnwright.notifications.notices import Notice
from turnwright.orders.joining import joined
from turnwright.processors.posts import read_lines
from turnwright.processors.reading import names_in_use
from turnwright.reports.formats import render
from turnwright.scheduling.clock import read_clock


@query(Permission.ONLOOKER)
def place_at(grant: Grant, game: str, moment: datetime) -> Moment:
    """The turn and line that were open at a moment. Before the game began, that is its first."""
    with reading(grant.store, game) as history:
        passed: list[int] = []  # the events that began a place, from the last back to that moment's
        for record in history.log.records(kinds=["turn_opened", "rewound"], backwards=True):
            passed.append(record.seq)
            if history.system.codec.entry(record).at <= moment:
                break
        return history.place if len(passed) == 1 else History(history.log, passed[-1]).place


@query(Permission.ONLOOKER)
def began(grant: Grant, game: str) -> datetime:
    """It tells a game from a deleted one of the same name."""
    with reading(grant.store, game) as history:
        return history.system.codec.entry(next(history.log.records(upto=1))).at


@query(Permission.GM)
def side_named_for(grant: Grant, game: str, power: str, battle: str) -> str | None:
    """A side keeps the name that its power had when the battle began."""
    fought = battles_of(grant.store, Access(game, "player", power))
    return next((each.power for each in fought if each.game == battle and each.power == each.ally), None)


@query(Permission.ONLOOKER)
def power_ids(grant: Grant, game: str) -> dict[str, str]:
    """What stands for each power whatever it is called, by its name. A battle's sides keep their names."""
    with reading(grant.store, game) as history:
        if history.system.combat:
            return {side: side for side in history.view("").world.roster}
        return history.power_ids()


@query(Permission.OWN_POWER)
def sent_as_one(grant: Grant, game: str, power: str) -> tuple[str, str]:
    """One text that orders all that a power's posts for the turn do, and the version of those posts."""
    sent = orders.sent.using(grant, game, power).data
    with reading(grant.store, game) as history:
        view = history.view(sent["power"])
    book = history.system.combat.commands if history.system.combat else view.orders
    read = partial(read_lines, book=book, names=names_in_use(view, sent["power"]))
    return joined(sent["posts"], read), sent["version"]


@query(Permission.ONLOOKER)
def turn_run_by(grant: Grant, game: str, seq: int) -> Turn | None:
    """The last turn that had run by an event, unless a rewind has undone the event."""
    with reading(grant.store, game) as history:
        if not history.stands(seq):
            return None
        return history.calendar.add(History(history.log, seq).turn, -1)


@query(Permission.OWN_POWER)
def last_turn_played(grant: Grant, game: str, power: str, seq: int) -> Turn | None:
    """The last turn that had run by an event, if the power was in the game for it."""
    turn = turn_run_by.using(grant, game, seq)
    with reading(grant.store, game) as history:
        joined = history.joining(power)
        if turn is None or joined is None:
            return None
        since = History(history.log, joined[0]).turn
        return turn if history.calendar.ordinal(since) <= history.calendar.ordinal(turn) else None


@query(Permission.OWN_POWER)
def is_late(grant: Grant, game: str, power: str, ally: str | None) -> bool:
    """Whether the turn still waits for a power. On a side that allies share, only the `ally` counts."""
    with reading(grant.store, game) as history:
        clock = read_clock(history, history.context())
    return (ally if ally in clock.on_side(power) else power) in clock.missing


@query(Permission.OWN_POWER)
def figures(grant: Grant, game: str, power: str) -> list[str]:
    """The paths of a power's numbers, as `explain` takes them."""
    with reading(grant.store, game) as history:
        power, view = view_of(power, history)
    shown = watched_view(power, view, history.system.presenter)
    return [path for path in field_paths(shown) if isinstance(look_up(shown, path), Number)]


@command(Permission.PLAYER_OR_GM, for_turn=True)
def roll(grant: Grant, game: str, dice: str, label: str, secret: bool = False) -> Result[rolls.StoryRoll]:
    """Roll the turn's committed dice. A player's roll is public, so a bad one cannot be hidden."""
    label = checked_reason(label, "say what the roll is for")
    if grant.viewer is not None:
        with reading(grant.store, game) as history:
            _check_may_roll(history, grant.someone.name, secret)
            label = f"{power_named(grant.viewer, history.view(''))}, {label}"
    rolled = rolls.roll.using(grant, game, dice, label, secret)
    if not secret:
        told = " ".join(render(rolled.document, "text").split())
        rooms.post(grant.store, game, PUBLIC, Notice(f"{game}: a roll", told))
    return rolled


def _check_may_roll(history: History, player: str, secret: bool) -> None:
    if secret:
        raise Refusal("only the GM rolls in secret", code="forbidden")
    if history.turn in history.view("").world.dice_known:
        raise Refusal(f"the dice of {history.turn} were shown before a rewind, so only the GM can roll them")
    made = sum(entry.by == player for entry in history.entries(kinds=["roll_called"], turn=history.turn))
    if made >= limits.ROLLS:
        raise Refusal(f"a player makes at most {limits.ROLLS} rolls in a turn", code="over_limit")
