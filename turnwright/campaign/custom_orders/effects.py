"""What the turn's orders do to figures, modifiers, items and places. None depends on who is taken first."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal

from turnwright.campaign.custom_orders.figures import Figures, rules_of
from turnwright.campaign.custom_orders.outcomes import UNSEEN, Outcome, withheld
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.events import PlaceChangedHands, PlaceFiguresChanged
from turnwright.campaign.map.ownership import Ownership
from turnwright.campaign.map.state import Geography, owners_of
from turnwright.common import limits
from turnwright.common.numbers import ZERO, exact, total
from turnwright.common.structs import field_key
from turnwright.events.figures import Modifier, ModifierAdded, ModifierEnded
from turnwright.events.orders import Flagged, Warned
from turnwright.maps.editing import SetFigure
from turnwright.processors.context import AnyContext, Events


def change_own_figures(outcome: Outcome, figures: Figures, context: AnyContext) -> Events:
    for path, by, each in outcome.changes("gives"):
        is_withheld = each.hidden and rules_of(context).seen_by(path) != "gm"
        step = withheld(each) if is_withheld else each.step
        yield from figures.add(outcome.power, path, by, outcome.memo, context, step)


def change_targets_figures(outcomes: Sequence[Outcome], figures: Figures, context: AnyContext) -> Events:
    """What is done unseen is booked as one sum, which tells nothing of who did it, or of how many did."""
    unseen: defaultdict[tuple[str, str], list[Decimal]] = defaultdict(list)
    for outcome in outcomes:
        target, memo = outcome.attempt.target, outcome.memo_for_target
        for path, by, each in outcome.changes("target_gives"):
            if outcome.result.is_traced:
                yield from figures.add(context[target], path, by, memo, context, withheld(each))
            else:
                unseen[target, path].append(by)
    for (target, path), amounts in sorted(unseen.items()):
        yield from figures.add(context[target], path, total(amounts), UNSEEN, context)


def hold_figures(outcomes: Sequence[Outcome], figures: Figures, context: AnyContext) -> Events:
    changed = {(each.power.name, path) for each in outcomes for path in each.tables["gives"]}
    changed |= {(each.attempt.target, path) for each in outcomes for path in each.tables["target_gives"]}
    for name, path in sorted(changed):
        yield from figures.hold(context[name], path, context)


def end_modifiers(outcome: Outcome, context: AnyContext) -> Events:
    """End what the power's earlier orders put on itself and on this target."""
    power, target = outcome.power, outcome.attempt.target
    ended = set(map(field_key, outcome.result.ends))
    own = [(power.name, each) for each in power.modifiers if each.against in ("", target)]
    theirs = context[target].modifiers if target else ()
    for name, modifier in [*own, *((target, each) for each in theirs if each.source == power.name)]:
        if field_key(modifier.name) in ended:
            yield ModifierEnded(name, modifier)


def add_modifiers(outcomes: Sequence[Outcome], context: AnyContext) -> Events:
    """Unseen modifiers name nobody, and those that end together are added up into one."""
    unseen: defaultdict[tuple[str, str, int], list[Decimal]] = defaultdict(list)

    def modifier(name: str, path: str, by: Decimal, turns: int | None, **party: str) -> Modifier:
        until = context.calendar.add(context.turn, turns) if turns else None
        return Modifier(name, path.partition(".")[2], exact(by), False, until, **party)

    for outcome in outcomes:
        actor, target, order = outcome.power.name, outcome.attempt.target, outcome.attempt.order
        turns, is_traced = outcome.result.turns, outcome.result.is_traced
        for path, by, each in outcome.changes("modifies"):
            own = modifier(order, path, by, turns, against=target if is_traced else "")
            yield ModifierAdded(actor, own, working=(withheld(each) if each.hidden else each.step,))
        for path, by, _ in outcome.changes("target_modifies"):
            if is_traced:
                yield ModifierAdded(target, modifier(order, path, by, turns, source=actor))
            else:
                unseen[target, path, turns or 0].append(by)
    for (target, path, lasting), amounts in sorted(unseen.items()):
        if by := total(amounts):
            yield ModifierAdded(target, modifier(UNSEEN, path, by, lasting))


def change_items(outcomes: Sequence[Outcome], figures: Figures, context: AnyContext) -> Events:
    """Losses come before gains, and those in a named place before those anywhere."""
    counts = Counter[tuple[bool, bool, str, str, str, str]]()

    def note(power: str, item: str, by: Decimal, place: str, memo: str) -> None:
        counts[by > 0, not place, power, item, place, memo] += int(by)

    for outcome in outcomes:
        actor, place = outcome.power.name, outcome.attempt.place
        own_place = place if owners_of(context.world).get(place) == actor else ""
        for item, by, _ in outcome.changes("items"):
            note(actor, item, by, own_place, outcome.memo)
        for item, by, _ in outcome.changes("target_items"):
            note(outcome.attempt.target, item, by, place, outcome.memo_for_target)
    for (*_, power, item, place, memo), count in sorted(counts.items()):
        if count:
            yield from figures.add_items(context[power], item, count, place, memo, context)


def change_place_figures(outcomes: Sequence[Outcome], context: AnyContext) -> Events:
    """No order takes a figure of the map below 0."""
    chart = chart_of(context)
    changes: defaultdict[tuple[str, str], list[Decimal]] = defaultdict(list)
    for outcome in outcomes:
        for name, by, _ in outcome.changes("place_gives"):
            changes[outcome.attempt.place, field_key(name)].append(by)
    edits = []
    for (place, key), amounts in sorted(changes.items()):
        spellings = (name for each in chart.layout.places.values() for name in each.figures)
        if not (spelt := next((each for each in spellings if field_key(each) == key), None)):
            yield Flagged(f"An order changed nothing in {place}: no place on the map has a figure {key}.")
            continue
        before = chart.figures[key].get(place, ZERO)
        after = max(min(before, ZERO), min(total([before, *amounts]), Decimal(limits.AMOUNT)))
        if after != before:
            edits.append(SetFigure(place, spelt, exact(after)))
    if edits:
        yield PlaceFiguresChanged(tuple(edits), None if Geography.of(context.world).packed else chart.layout)


def move_places(outcomes: Sequence[Outcome], ownership: Ownership, context: AnyContext) -> Events:
    """A place stays where it is if the target no longer holds it, or if orders would give it two fates."""
    aims: defaultdict[str, list[Outcome]] = defaultdict(list)
    for outcome in (each for each in outcomes if each.result.place):
        place, target = outcome.attempt.place, outcome.attempt.target
        if owners_of(context.world).get(place) == target:
            aims[place].append(outcome)
        else:
            yield Warned(
                outcome.power.name, f"{place} did not change hands, since {target} does not hold it."
            )
    for place, rivals in sorted(aims.items()):
        takers = {each.power.name if each.result.place == "taken" else None for each in rivals}
        if len(takers) == 1:
            taker, former = takers.pop(), rivals[0].attempt.target
            yield from ownership.hand_over(PlaceChangedHands(place, taker, former, bool(taker)), context)
        else:
            for name in dict.fromkeys(each.power.name for each in rivals):
                yield Warned(name, f"{place} did not change hands, since another order there undid yours.")
