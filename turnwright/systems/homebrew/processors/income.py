"""What comes in and goes out before orders, and at the year's end."""

from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.state import holdings_of
from turnwright.common.numbers import ZERO
from turnwright.common.problems import Refusal
from turnwright.common.wording import goods
from turnwright.events.orders import Warned
from turnwright.processors.context import Events
from turnwright.systems.homebrew.events import so_many
from turnwright.systems.homebrew.processors.building import take_away
from turnwright.systems.homebrew.processors.evaluation import Site
from turnwright.systems.homebrew.processors.figures import add, amounts, apply, multiplied, price_of
from turnwright.systems.homebrew.rulebook import named
from turnwright.systems.homebrew.state import HomeContext, Realm, count_of


def collect(realm: Realm, context: HomeContext) -> Events:
    """Yields come first, so that the rulebook's own formulas see them."""
    rules = context.rules
    yield from _collect_yields(realm, context)
    for name, item in rules.items.items():
        if item.each_turn and (count := count_of(realm, name, rules)):
            rule = ("items", name, "each_turn")
            yield from apply(item.each_turn, rule, so_many(count, name), realm, context, count)
    for name, trait in rules.traits.items():
        if name in realm.traits:
            yield from apply(trait.each_turn, ("traits", name, "each_turn"), name, realm, context)
    yield from apply(rules.each_turn, ("each_turn",), f"Each {context.calendar.noun}", realm, context)


def _collect_yields(realm: Realm, context: HomeContext) -> Events:
    """Those of each place that the rulebook lists, then of each terrain, then of every place."""
    rules, chart = context.rules, chart_of(context)
    if not (held := holdings_of(context.world, realm.name)):
        return
    for name, entry in rules.places.items():
        if entry.yields and (place := chart.known(name)) and place in held:
            yield from apply(
                entry.yields, ("places", name, "yields"), place, realm, context, site=Site(place)
            )
    for name, terrain in rules.terrain.items():
        kinds = chart.layout.places
        if terrain.yields and (alike := [each for each in held if named(kinds[each].terrain, [name])]):
            yield from apply(terrain.yields, ("terrain", name, "yields"), name, realm, context, places=alike)
    yield from apply(rules.land.yields, ("land", "yields"), "Places", realm, context, places=list(held))


def pay_upkeep(realm: Realm, context: HomeContext) -> Events:
    for name, item in context.rules.items.items():
        if item.upkeep and count_of(realm, name, context.rules):
            try:
                yield from _keep_up(realm, name, context)
            except Refusal as fault:
                yield Warned(realm.name, f"No upkeep was paid for {name}: {fault}.", for_gm=True)


def _keep_up(realm: Realm, name: str, context: HomeContext) -> Events:
    item, count = context.rules.items[name], count_of(realm, name, context.rules)
    price = price_of(item.upkeep, ("items", name, "upkeep"), realm, context)
    covered = min((max(realm[f"stock.{s}"], ZERO) // each.value for s, each in price.items()), default=count)
    unpaid = count - int(covered) if item.unpaid == "lost" else 0
    if unpaid > 0 and (lost := (yield from take_away(realm, name, unpaid, "Unpaid", context))):
        want = goods(amounts(price))
        yield Warned(realm.name, f"Lost {so_many(lost, name)}, for want of {want} each in upkeep.")
        count -= lost
    for stock, each in price.items():
        memo = f"Upkeep of {so_many(count, name)}"
        yield from add(realm, f"stock.{stock}", -each.value * count, memo, context, *multiplied(each, count))


def end_year(realm: Realm, context: HomeContext) -> Events:
    if not context.calendar.left_in_year(context.turn):
        yield from apply(context.rules.each_year, ("each_year",), "The year's end", realm, context)
