"""How people grow: by nature, by fertility spending and in test tubes."""

from decimal import Decimal

from turnwright.common.numbers import ZERO, figure, percent, round_half_up
from turnwright.common.problems import Refusal
from turnwright.events.base import Step
from turnwright.processors.accounts import change, change_to, pay
from turnwright.processors.context import Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.lords_of_ether.events import Works
from turnwright.systems.lords_of_ether.orders import player
from turnwright.systems.lords_of_ether.processors.construction import begin_works
from turnwright.systems.lords_of_ether.processors.features import factors, granting, held, in_words, scaled
from turnwright.systems.lords_of_ether.processors.production import bonuses
from turnwright.systems.lords_of_ether.rulebook import PEOPLES, Rules
from turnwright.systems.lords_of_ether.state import LordsContext, Realm

ORDERS = Orders()


def grows(realm: Realm, rules: Rules) -> bool:
    return realm.kind == "nation" or bool(granting(realm, rules, "grows"))


def natural_rate(realm: Realm, rules: Rules) -> tuple[Decimal, str]:
    industry, bonus = realm["ratings.industry"], sum(bonus.points for bonus in bonuses(realm, rules))
    if industry <= bonus * rules.growth.rural_share:
        rate = rules.growth.rural
    else:
        rate = rules.growth.industrial if industry <= bonus else rules.growth.heavy
    return rate, f"{percent(rate)} for industry {figure(industry)} against a bonus of {bonus}"


def growth_rate(realm: Realm, rules: Rules) -> tuple[Decimal, list[Step]]:
    if not grows(realm, rules):
        return ZERO, []
    for each, feature in held(realm, rules):
        if feature.decline:
            return -feature.decline, [Step("advantages", f"{percent(-feature.decline)} for {each}")]
    (rate, text), by = natural_rate(realm, rules), factors(realm, rules, "growth")
    return scaled(rate, by), [
        Step("growth", text + in_words(by), {"ratings.industry": realm["ratings.industry"]})
    ]


def grow(realm: Realm, context: LordsContext) -> Events:
    rules = context.rules
    rate, spent = realm["growth_rate"], realm["fertility"]
    for people in PEOPLES[realm.kind]:
        more = realm[people] * rate
        steps = [Step("growth", f"{figure(realm[people])} × {percent(rate)}", {"growth_rate": rate})]
        if spent and people == realm.willing:
            rule = "fertility" if rate > 0 else "fertility_against_decline"
            fertile = rate if rate > 0 else natural_rate(realm, rules)[0]
            more += spent * fertile
            steps.append(Step(rule, f"{figure(spent)} spent on fertility × {percent(fertile)}"))
        if more:
            grown = round_half_up(max(realm[people] + more, ZERO), rules.growth.decimals)
            yield from change_to(realm, people, grown, "Yearly growth", *steps)
    yield from change_to(realm, "fertility", 0, "A new year")


@ORDERS.on
def spend_on_fertility(order: player.SpendOnFertility, context: LordsContext) -> Outcome:
    realm, price = context[order.power], {"wealth": order.amount}
    if not grows(realm, context.rules):
        raise Refusal("members do not grow by themselves: `recruit` them")
    if order.amount > (room := max(int(realm[realm.willing] - realm["fertility"]), 0)):
        raise Refusal(
            f"a year's fertility spending is at most the population, which leaves room for {room:,}"
        )
    step = Step("fertility", "counts as population in this year's growth")
    yield from pay(realm, price, "Fertility", step)
    yield from change(realm, "fertility", order.amount, "Fertility", step)
    return Receipt(f"this year's growth counts {figure(realm['fertility'])} more units", price)


@ORDERS.on
def gestate(order: player.Gestate, context: LordsContext) -> Outcome:
    realm, tubes = context[order.power], context.rules.test_tubes
    if realm.kind != "nation":
        raise Refusal("only a nation has test-tube births")
    if (biology := realm["advancement.biology"]) < tubes.biology:
        raise Refusal(f"test-tube births need {tubes.biology} points of biology, not {figure(biology)}")
    due = context.calendar.add(context.turn, tubes.months - 1)
    works = Works(
        realm.new_ids(context.turn, 1)[0], "population", order.amount, order.amount * tubes.price, due
    )
    return begin_works(realm, works, {}, Step("test_tubes", f"{figure(order.amount)} × {tubes.price}"))
