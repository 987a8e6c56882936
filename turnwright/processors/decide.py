"""From an input to all that follows from it."""

from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.toml import Document
from turnwright.events import clock, game, revision
from turnwright.events.base import Cause, Event, because
from turnwright.events.economy import Changed
from turnwright.processors import corrections, dice, nicknames, ruling_files, ruling_forms
from turnwright.processors.posts import sort_post
from turnwright.processors.rulings import house_rule, track_field
from turnwright.processors.table import AnyTable, Events
from turnwright.processors.turn import check_joined, check_turn
from turnwright.projections.rulebook import load_rules

INPUTS = Registry("given")

_NEW_POWER = Cause("phase", "a new power")
_NEW_RULES = Cause("phase", "a change of rules")


def decide(given: Event, table: AnyTable) -> Events:
    """The input itself, then its outcomes, each applied to the table as it is yielded."""
    shared = [*INPUTS, *corrections.INPUTS, *dice.INPUTS, *ruling_files.INPUTS, *ruling_forms.INPUTS]
    processors = dict([*shared, *table.engine.inputs])
    return table.apply(dice.with_new_keys(processors[type(given)](given, table), table))


def read_sheet(text: str) -> tuple[Document, str]:
    """A sheet, and the name on it."""
    sheet = Document(text)
    name = sheet.get("name")
    if not isinstance(name, str):
        raise Refusal(
            sheet.problem('a sheet begins with the name of its power, as in name = "Aurelia"', "name")
        )
    try:
        return sheet, names.checked(name, "power")
    except Refusal as refusal:
        raise refusal.at(line=sheet.line("name")) from None


@INPUTS.on
def set_rules(given: game.GameStarted | revision.RulesChanged, table: AnyTable) -> Events:
    yield given
    for key, value in given.settings:
        yield from house_rule(key, value, table)
    yield from _restate_all(table)


@INPUTS.on
def amend(given: revision.RulesAmended, table: AnyTable) -> Events:
    kept = {key: value for key, value in table.world.house_rules.items() if key not in given.repeals}
    earlier = table.rules
    load_rules(table.rulebook, given.rulebook, kept).check_follows(earlier, bool(table.world.roster))
    yield given
    yield from because(_NEW_RULES, table.engine.follow_rules(earlier, table))
    yield from _restate_all(table)


def _restate_all(table: AnyTable) -> Events:
    for power in table.state.in_play():
        yield from because(_NEW_RULES, table.engine.restate(power, table))


@INPUTS.on
def join(given: game.SheetSubmitted, table: AnyTable) -> Events:
    sheet, _ = read_sheet(given.text)
    if taken := names.same(given.power, table.world.roster):
        raise Refusal(sheet.problem(f"{taken} has already joined", "name"))
    if len(table.world.roster) >= limits.POWERS:
        raise Refusal(f"a game may have at most {limits.POWERS:,} powers")
    form = table.engine.sheet
    found = form.move_in if form and given.moved_in else table.engine.found
    founding = list(found(sheet, given.power, table))
    nicknamed, names_before = nicknames.from_sheet(sheet, given.power, table), table.power_names()
    yield given
    yield game.PowerJoined(given.power)
    cause = Cause("sheet", "")
    yield from because(cause, nicknamed)
    yield from because(_NEW_POWER, nicknames.keep_short_names(names_before, table))
    yield from because(cause, founding)
    yield from because(cause, table.engine.restate(table[given.power], table))


@INPUTS.on
def submit(given: game.OrdersSubmitted, table: AnyTable) -> Events:
    if not table.world.roster.get(given.power):
        raise Refusal(f"{given.power} is not in play, so its orders would not run")
    check_turn(given.turn, table)
    power = table[given.power]
    earlier = power.posts_for(given.turn) if given.add else []
    texts = [*(post.text for post in earlier if post.sender == given.sender), given.text]
    if len(texts) > limits.POSTS:
        raise Refusal(f"a turn's orders may come in at most {limits.POSTS} posts")
    if len(texts) > 1 and sum(len(text.encode(errors="replace")) for text in texts) > limits.FILE_BYTES:
        raise Refusal(f"a turn's posts may have at most {limits.FILE_BYTES:,} bytes in all")
    if sum(len(sort_post(text, power, table, given.sender).orders) for text in texts) > limits.ORDER_LINES:
        raise Refusal(f"a turn's orders may have at most {limits.ORDER_LINES:,} lines in all")
    yield given


@INPUTS.on
def mark(given: revision.Rewound | revision.Mended | revision.Forked, table: AnyTable) -> Events:
    yield given


@INPUTS.on
def keep_time(given: clock.ClockSet | clock.ReadyMarked, table: AnyTable) -> Events:
    yield given


@INPUTS.on
def load_ledger(given: revision.LedgerLoaded, table: AnyTable) -> Events:
    check_joined(given.power, table)
    if taken := names.same(given.track, table[given.power].group("tracks")):
        raise Refusal(f"{given.power} already has the track {taken}, and a ledger starts a new one")
    field = track_field(given.track, table[given.power], table)
    yield given
    for entry in given.entries:
        cause = Cause("ledger", entry.memo, entry.line)
        yield Changed(given.power, field, entry.amount, entry.memo, cause=cause)
