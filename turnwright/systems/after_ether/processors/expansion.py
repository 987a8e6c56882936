"""Expanding trade, industry, ether and logistics."""

import math
from collections.abc import Sequence
from decimal import Decimal

from turnwright.campaign.map.chart import chart_of
from turnwright.common import names
from turnwright.common.numbers import ZERO, Number, exact, figure, percent, total
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.events.base import Step
from turnwright.processors.accounts import change, pay
from turnwright.processors.context import Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.after_ether.events import ExpansionCleared, ExpansionOrdered, Purchase, TokenUsed
from turnwright.systems.after_ether.orders.player import Expand, ExpandBase, ExpandFlat, UseToken
from turnwright.systems.after_ether.processors.income import coming_output
from turnwright.systems.after_ether.rulebook import MARKS, Rules
from turnwright.systems.after_ether.state import EtherContext, Expansion, Nation

ORDERS = Orders()


@ORDERS.on
def use_token(order: UseToken, context: EtherContext) -> Outcome:
    nation = context[order.power]
    if nation.token_used:
        raise Refusal("a growth token is already in use this year")
    price = {"growth_tokens": 1}
    yield from pay(nation, price, "Growth token used", Step("tokens", "one a year"))
    yield TokenUsed(nation.name)
    return Receipt("this year's thresholds and growth are raised", price)


@ORDERS.on
def expand(order: Expand, context: EtherContext) -> Outcome:
    nation = context[order.power]
    each = point_price(order.area, nation["logistics_rating"], context.rules)
    purchase = Purchase(order.points, exact(each * order.points), mark=order.mark)
    step = Step("expansion", f"{counted(order.points, 'point')} × {figure(each)} credits")
    return _buy(
        nation,
        order.area,
        purchase,
        context.rules.expansion.prices(order.area).ip * order.points,
        step,
        context,
    )


@ORDERS.on
def expand_flat(order: ExpandFlat, context: EtherContext) -> Outcome:
    flat = context.rules.expansion.prices(order.area).flat
    purchase = Purchase(flat.points, exact(flat.credits), flat=True, mark=order.mark)
    step = Step("expansion", f"a flat purchase of {flat.points} points, for {flat.credits} credits")
    return _buy(context[order.power], order.area, purchase, flat.ip, step, context)


@ORDERS.on
def expand_base(order: ExpandBase, context: EtherContext) -> Outcome:
    nation, base, systems = (
        context[order.power],
        context.rules.expansion.base,
        chart_of(context).layout.places,
    )
    place = names.choose(order.place, systems, "system on the map called") if systems else order.place
    if names.key(place) == names.key(nation.military.home):
        raise Refusal(f"a base cannot be in the home system, {nation.military.home}")
    purchase = Purchase(base.points * order.bases, exact(base.credits * order.bases), base=place)
    step = Step("expansion", f"{counted(order.bases, 'base')} × {base.credits} credits")
    return _buy(nation, "logistics", purchase, base.ip * order.bases, step, context)


def point_price(area: str, logistics_rating: Decimal, rules: Rules) -> Decimal:
    prices = rules.expansion.prices(area)
    return prices.credits + prices.per_logistics_rating * logistics_rating


def record_expansion(nation: Nation, area: str, points: int, paid: int, flat: bool, rules: Rules) -> Events:
    """Replace the record of an area's expansion this year, on a sheet's word or the GM's. Nothing is paid."""
    if area in nation.expansion:
        yield ExpansionCleared(nation.name, area)
    if points:
        list_price = exact(points * point_price(area, nation["logistics_rating"], rules))
        yield ExpansionOrdered(nation.name, area, Purchase(points, list_price, flat), paid)


def thresholds(nation: Nation, rules: Rules) -> Sequence[Decimal]:
    return rules.expansion.token_thresholds if nation.token_used else rules.expansion.thresholds


def most_points(start: Decimal, nation: Nation, rules: Rules) -> list[int]:
    """The most points that a year can have at each multiplier. The cap may always be met exactly."""
    *edges, cap = (start * share for share in thresholds(nation, rules))
    stays_below = rules.expansion.exact_threshold == "higher"
    return [*(math.ceil(edge) - 1 if stays_below else math.floor(edge) for edge in edges), math.floor(cap)]


def _buy(
    nation: Nation, area: str, purchase: Purchase, ip: Number, step: Step, context: EtherContext
) -> Outcome:
    so_far, steps = nation.expansion.get(area, Expansion()), [step]
    _check_allowed(nation, area, purchase, so_far)
    cost, reached = purchase.list_price, ""
    if not purchase.flat:
        cost, reached = _with_thresholds(nation, area, [*so_far.purchases, purchase], context.rules, steps)
    for name in nation.traits:
        if factor := context.rules.traits[name].expansion.get(area):
            steps.append(Step("traits", f"{name}: {figure(cost)} × {factor} = {figure(cost * factor)}"))
            cost, reached = cost * factor, f"{reached}{name} ×{factor}; "
            if ip and context.rules.expansion.flaws_raise_ip:
                steps.append(Step("trait_gaps", f"{name}: {figure(ip)} IP × {factor}"))
                ip *= factor
    due = max(math.ceil(cost) - so_far.paid, 0)
    if due != cost:
        less = f", less {figure(so_far.paid)} already paid" if so_far.paid else ""
        steps.append(Step("repricing", f"the year's total, rounded up, is {figure(math.ceil(cost))}{less}"))
    _check_ip(nation, ip, context)
    memo = f"Expansion of {area} by {figure(purchase.points)}"
    yield from pay(nation, {"credits": due}, memo, *steps)
    yield from change(nation, "ip_owed", ip, memo, Step("expansion", f"{figure(ip)} IP, due within the year"))
    yield ExpansionOrdered(nation.name, area, purchase, due, working=tuple(steps))
    return Receipt(f"{reached}+{figure(purchase.points)} {area} as the year ends", {"credits": due, "ip": ip})


def _check_allowed(nation: Nation, area: str, purchase: Purchase, so_far: Expansion) -> None:
    if purchase.mark and MARKS[purchase.mark] != area:
        raise Refusal(f"only {MARKS[purchase.mark]} can be expanded as {purchase.mark}")
    if nation["stagnant_years"] > 0 and area != "logistics":
        years = counted(nation["stagnant_years"], "year")
        raise Refusal(f"with negative growth, only logistics can expand for {years} more, this one included")
    if so_far.flat:
        raise Refusal(f"this year's flat purchase of {area} bars any more expansion there")
    if purchase.flat and so_far.purchases:
        raise Refusal(f"{area} has already expanded this year, which bars a flat purchase")


def _with_thresholds(
    nation: Nation, area: str, purchases: list[Purchase], rules: Rules, steps: list[Step]
) -> tuple[Decimal, str]:
    """The year's credits in an area, and a note of the threshold that it has reached."""
    start, points = nation.year_start[area], sum(purchase.points for purchase in purchases)
    edges, multipliers = [start * share for share in thresholds(nation, rules)], rules.expansion.multipliers
    if points > edges[-1]:
        earlier = points - purchases[-1].points
        room = max(math.floor(edges[-1]) - earlier, 0)
        cap = f"{area} can expand by {percent(thresholds(nation, rules)[-1])} of {figure(start)} a year"
        advice = f"; `expand {area} flat` has no cap" if not room and not earlier else ""
        if purchases[-1].base:
            advice = f"; a base's {figure(rules.expansion.base.points)} points count towards that{advice}"
        raise Refusal(f"{cap}, which leaves room for {counted(room, 'point')}{advice}")
    most = most_points(start, nation, rules)
    multiplier = next(m for limit, m in zip(most, multipliers, strict=True) if points <= limit)
    reached = f"{figure(points)} of {figure(start)} is {percent(points / start)} this year"
    if rules.expansion.pricing == "marginal":
        cost, how = _band_by_band(purchases, edges, multipliers), "each band at its own multiplier"
    else:
        listed = total(purchase.list_price for purchase in purchases)
        cost, how = listed * multiplier, f"{figure(listed)} × {figure(multiplier)}"
    steps.append(Step("thresholds", f"{reached}: {how} = {figure(cost)}"))
    return cost, f"{reached}, at ×{figure(multiplier)}; "


def _band_by_band(purchases: list[Purchase], edges: list[Decimal], multipliers: Sequence[Decimal]) -> Decimal:
    cost = bought = ZERO
    for purchase in purchases:
        weighted = ZERO
        for low, high, multiplier in zip([ZERO, *edges], edges, multipliers, strict=False):
            weighted += multiplier * max(min(high, bought + purchase.points) - max(low, bought), ZERO)
        cost += weighted * purchase.list_price / purchase.points
        bought += purchase.points
    return cost


def _check_ip(nation: Nation, ip: Number, context: EtherContext) -> None:
    if not ip:
        return
    this_year = list(
        coming_output(nation, context, "industry", context.calendar.left_in_year(context.turn) + 1)
    )
    free = nation["stock.ip"] + total(output for _, output in this_year[1:]) - nation["ip_owed"]
    if ip > free:
        raise Refusal(
            f"this needs {figure(ip)} IP, and the rest of the year has only {figure(max(free, ZERO))} to give"
        )
