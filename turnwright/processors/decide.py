"""From an input to all that follows from it."""

from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.toml import Document
from turnwright.events import clock, game, revision, story
from turnwright.events.base import Cause, Event, because
from turnwright.processors import corrections, dice, nicknames, ruling_files, ruling_forms
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Inputs
from turnwright.processors.posts import sort_post
from turnwright.processors.rulings import house_rule
from turnwright.processors.turn import check_room_for_a_power, check_turn
from turnwright.projections.rulebook import load_rules

INPUTS = Inputs()

_NEW_POWER = Cause("phase", "a new power")


_NEW_RULES = Cause("phase", "a change of rules")


def decide(given: Event, context: AnyContext) -> Events:
    """The input itself, then its outcomes. Each is folded into the context's state as it is yielded."""
    shared = [*INPUTS, *corrections.INPUTS, *dice.INPUTS, *ruling_files.INPUTS, *ruling_forms.INPUTS]
    processors = dict([*shared, *context.engine.inputs])
    return context.apply(dice.with_new_keys(processors[type(given)](given, context), context))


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
def set_rules(given: game.GameStarted | revision.RulesChanged, context: AnyContext) -> Events:
    is_replaced = isinstance(given, revision.RulesChanged) and given.rulebook is not None
    earlier = context.rules if is_replaced else None
    yield given
    if earlier:
        yield from because(_NEW_RULES, context.engine.hooks.follow_rules(earlier, context))
    for key, value in given.settings:
        yield from house_rule(key, value, context)
    yield from _recompute_all(context)


@INPUTS.on
def amend(given: revision.RulesAmended, context: AnyContext) -> Events:
    kept = {key: value for key, value in context.world.house_rules.items() if key not in given.repeals}
    earlier = context.rules
    load_rules(context.rulebook, given.rulebook, kept).check_follows(earlier, bool(context.world.roster))
    yield given
    yield from because(_NEW_RULES, context.engine.hooks.follow_rules(earlier, context))
    yield from _recompute_all(context)


@INPUTS.on
def take_errata(given: revision.ErrataTaken, context: AnyContext) -> Events:
    yield given
    if (errata := context.engine.hooks.errata) and errata.are_due(context.world):
        yield from because(_NEW_RULES, [errata.applied_to(context.world)])
        yield from _recompute_all(context)


def _recompute_all(context: AnyContext) -> Events:
    for power in context.state.in_play():
        yield from because(_NEW_RULES, context.engine.hooks.recompute_derived(power, context))
    yield from context.engine.hooks.publish(context)


@INPUTS.on
def join(given: game.SheetSubmitted, context: AnyContext) -> Events:
    if context.world.ended:
        raise Refusal(context.world.ended)
    sheet, _ = read_sheet(given.text)
    if taken := names.same(given.power, context.world.roster):
        raise Refusal(sheet.problem(f"{taken} has already joined", "name"))
    check_room_for_a_power(context)
    form = context.engine.hooks.sheet
    found = form.move_in if form and given.moved_in else context.engine.hooks.found
    founding = list(found(sheet, given.power, context))
    nicknamed, names_before = nicknames.from_sheet(sheet, given.power, context), context.power_names()
    yield given
    yield game.PowerJoined(given.power)
    cause = Cause("sheet", "")
    yield from because(cause, nicknamed)
    yield from because(_NEW_POWER, nicknames.keep_short_names(names_before, context))
    yield from because(cause, founding)
    yield from because(cause, context.engine.hooks.welcome(context[given.power], context))
    yield from because(cause, context.engine.hooks.recompute_derived(context[given.power], context))
    yield from context.engine.hooks.publish(context)


@INPUTS.on
def submit(given: game.OrdersSubmitted, context: AnyContext) -> Events:
    if not context.world.roster.get(given.power):
        raise Refusal(f"{given.power} is not in play, so its orders would not run")
    check_turn(given.turn, context)
    power = context[given.power]
    earlier = power.posts_for(given.turn) if given.add else []
    texts = [*(post.text for post in earlier if post.sender == given.sender), given.text]
    if len(texts) > limits.POSTS:
        raise Refusal(f"a turn's orders may come in at most {limits.POSTS} posts", code="over_limit")
    if len(texts) > 1 and sum(len(text.encode(errors="replace")) for text in texts) > limits.FILE_BYTES:
        raise Refusal(
            f"a turn's posts may have at most {limits.FILE_BYTES:,} bytes in all", code="over_limit"
        )
    if sum(len(sort_post(text, power, context, given.sender).orders) for text in texts) > limits.ORDER_LINES:
        raise Refusal(
            f"a turn's orders may have at most {limits.ORDER_LINES:,} lines in all", code="over_limit"
        )
    yield given


@INPUTS.on
def run(given: game.TurnCalled, context: AnyContext) -> Events:
    check_turn(given.turn, context)
    yield given
    yield from context.engine.turn(context)
    yield from dice.show_keys(given.turn, context)
    yield game.TurnClosed(given.turn, context.state.gm.seed)


@INPUTS.on
def mark(given: revision.Rewound | revision.Mended | revision.Forked, context: AnyContext) -> Events:
    yield given


@INPUTS.on
def keep_time(given: clock.ClockSet | clock.ReadyMarked, context: AnyContext) -> Events:
    yield given


@INPUTS.on
def tell_story(
    given: story.UpdatePublished | story.ResultsHeld | story.ResultsReleased, context: AnyContext
) -> Events:
    yield given
