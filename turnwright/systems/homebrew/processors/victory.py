"""Scores, elimination and victory, by a rulebook's `[victory]`."""

from collections.abc import Generator
from decimal import Decimal

from msgspec.structs import replace

from turnwright.campaign.ending.events import GameEnded, PowerEliminated, Ranked
from turnwright.campaign.ending.state import leaders, ranks_by
from turnwright.common.numbers import ZERO
from turnwright.common.problems import Refusal
from turnwright.events.base import Event
from turnwright.events.orders import Flagged
from turnwright.formulas import Formula, Reference
from turnwright.processors.context import Events
from turnwright.systems.homebrew.processors.census import take_for_next_turn
from turnwright.systems.homebrew.processors.evaluation import Sum, evaluate_rule, resolve
from turnwright.systems.homebrew.processors.figures import recompute_for_next_turn
from turnwright.systems.homebrew.rulebook import Rules, named
from turnwright.systems.homebrew.state import HomeContext, HomeView, Realm

_SCORE = ("victory", "score")
_PRIVATE_FUNCTIONS = ("HAS", "COUNT", "TOTAL", "DEALS")  # the rest ask only what everyone knows


def score_of(realm: Realm, view: HomeView) -> Decimal | None:
    """None in a game that keeps no score. A formula with no value scores 0."""
    if not view.rules.victory.score:
        return None
    worked = worked_score(realm, view)
    return worked.value if worked else ZERO


def score_formula(rules: Rules) -> Formula | None:
    """A score that only names a derived figure is spelled out as that figure's formula."""
    formula = rules.victory.score
    if formula and isinstance(formula.tree, Reference) and (named := rules.derived_in(formula)):
        return rules.formulas[named[0]]
    return formula


def worked_score(realm: Realm, view: HomeView) -> Sum | None:
    formula = score_formula(view.rules)
    try:
        return evaluate_rule(formula, _SCORE, realm, view) if formula else None
    except Refusal:
        return None


def scores_in(view: HomeView) -> dict[str, Decimal]:
    scores = ((realm.name, score_of(realm, view)) for realm in view.state.in_play())
    return {name: score for name, score in scores if score is not None}


def is_score_public(rules: Rules) -> bool:
    """Unless the GM says otherwise, it is public only if everyone could work it out."""
    victory = rules.victory
    if victory.visibility:
        return victory.visibility == "public"
    unread, read = [victory.score] if victory.score else [], set()
    while unread:
        for reference in unread.pop().references:
            if _is_known_to_all(reference, rules):
                continue
            if reference.function or not (derived := named(reference.name, rules.formulas)):
                return False
            if derived not in read:
                read.add(derived)
                unread.append(rules.formulas[derived])
    return True


def _is_known_to_all(reference: Reference, rules: Rules) -> bool:
    function, item = reference.function, named(reference.name, rules.items)
    if not function:
        return rules.is_public(reference.name)
    if function == "TOTAL" and not item:
        return True  # a figure of the map
    if function in ("COUNT", "TOTAL") and item and rules.items[item].visibility == "public":
        return True
    return function not in _PRIVATE_FUNCTIONS or (rules.books.open and function != "DEALS")


def judge(context: HomeContext) -> Events:
    """As a turn ends: who is out, how the rest rank, and whether the game is over."""
    victory = context.rules.victory
    fallen = yield from _meeting("eliminated", victory.eliminated, context)
    yield from (PowerEliminated(name, context.turn) for name in fallen)
    if fallen:
        for realm in context.state.in_play():
            yield from recompute_for_next_turn(realm, context)
        yield from take_for_next_turn(context)
    scores = yield from _rank(context)
    left = tuple(realm.name for realm in context.state.in_play())
    if victors := (yield from _meeting("when", victory.when, context)):
        winners = leaders({name: scores.get(name, ZERO) for name in victors})
        yield GameEnded(winners, f"its terms of victory were met in {context.turn}")
    elif fallen and len(left) < 2:
        yield GameEnded(left, "only one nation is left" if left else "no nation is left")
    elif context.turn == victory.last_in(context.calendar):
        yield GameEnded(leaders(scores), f"{context.turn} was its last {context.calendar.noun}")


def _meeting(key: str, test: Formula | None, context: HomeContext) -> Generator[Event, None, list[str]]:
    found = []
    for realm in context.state.in_play():
        if (
            test
            and (met := (yield from resolve(test, ("victory", key), realm, context, secret=True)))
            and met.value
        ):
            found.append(realm.name)
    return found


def _rank(context: HomeContext) -> Generator[Event, None, dict[str, Decimal]]:
    """The scores as they will be shown, which is with the next turn open."""
    if not (formula := context.rules.victory.score):
        return {}
    world = replace(context.world, turn=context.calendar.add(context.turn, 1))
    ahead, scores = context.engine.context(replace(context.state, world=world)), {}
    for realm in context.state.in_play():
        try:
            scores[realm.name] = evaluate_rule(formula, _SCORE, realm, ahead).value
        except Refusal:
            scores[realm.name] = ZERO
            yield Flagged(f"{realm.name}: victory.score, {formula}, has no value, so it scores 0.")
    yield Ranked(ranks_by(scores) if is_score_public(context.rules) else {})
    return scores
