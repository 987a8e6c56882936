"""What a power's infrastructure and people yield, and its coming in."""

from dataclasses import dataclass
from decimal import Decimal

from turnwright.common.numbers import ZERO, Number, exact, figure, total
from turnwright.events.base import Step
from turnwright.processors.accounts import change, change_to
from turnwright.processors.context import Events
from turnwright.systems.lords_of_ether.processors.features import factors, held, in_words, scaled
from turnwright.systems.lords_of_ether.rulebook import PEOPLES, TECHNOLOGY, Rules
from turnwright.systems.lords_of_ether.state import LordsContext, Realm

_STOCKS = {"industry": "pp", "wealth": "wealth", "ether": "ether"}


@dataclass(frozen=True)
class Bonus:
    """What one kind of people yields each month, before unrest."""

    people: str
    yields: str
    points: int
    step: Step


def bonuses(realm: Realm, rules: Rules) -> list[Bonus]:
    counts = {str(people): {f"housed_{people}": realm.housed(people)} for people in PEOPLES[realm.kind]}
    counts["associates"] = {f"associates.{host}": n for host, n in realm.group("associates").items()}
    return [_bonus(people, uses, realm, rules) for people, uses in counts.items() if any(uses.values())]


def _bonus(people: str, uses: dict[str, Decimal], realm: Realm, rules: Rules) -> Bonus:
    changed = (f.bonus_as for each, f in held(realm, rules) if f.bonus_as and each.choice in ("", people))
    other, units, each = next(changed, None), total(uses.values()), rules.bonus.units_per_point
    yields = other or rules.of(realm.kind).bonus_as
    if other is None and is_primitive(realm, rules):
        return Bonus(people, yields, 0, Step("bonus", f"none from {people}, for want of technology"))
    points = int(units // each)
    text = f"{points} from {figure(units)} {'' if people == 'associates' else 'housed '}{people} ÷ {each}"
    return Bonus(people, yields, points, Step("bonus", text, uses))


def is_primitive(realm: Realm, rules: Rules) -> bool:
    points = [realm[f"advancement.{category}"] for category in TECHNOLOGY]
    too_little = sum(points) < rules.bonus.least_technology
    return realm.kind == "nation" and (too_little or points.count(ZERO) > rules.bonus.most_empty_categories)


def bonus_in(category: str, realm: Realm, rules: Rules) -> tuple[int, list[Step]]:
    """Unrest falls on the whole bonus, which is then rounded down once."""
    own = [bonus for bonus in bonuses(realm, rules) if bonus.yields == category]
    natural, steps = sum(bonus.points for bonus in own), [bonus.step for bonus in own]
    if natural and (unrest := factors(realm, rules, "bonus")):
        steps.append(Step("advantages", f"a bonus of {natural}{in_words(unrest)}, rounded down"))
        return int(scaled(natural, unrest)), steps
    return natural, steps


def output(category: str, realm: Realm, rules: Rules) -> tuple[Decimal, list[Step]]:
    """What a category yields in a month, or for research in a year."""
    rating, unrest = realm.rating(category), factors(realm, rules, "production")
    steps = [Step("modifiers", str(each)) for each in realm.modifiers if each.rating == category]
    text = f"{category} {figure(rating)}{in_words(unrest)}"
    steps.append(Step("production", text, {f"effective.{category}": rating}))
    for area in realm.areas.values():
        if area.overstayed and (lost := area.holds.get(category, 0) * (1 - rules.nomads.overstay_yield)):
            rating = max(rating - lost, ZERO)
            steps.append(Step("overstaying", f"{figure(lost)} less for overstaying at {area.name}"))
    bonus, working = bonus_in(category, realm, rules)
    return exact(int(scaled(rating, unrest)) + bonus), [*steps, *working]


def collect_income(realm: Realm, context: LordsContext) -> Events:
    for category, stock in _STOCKS.items():
        amount = realm[field := f"monthly.{category}"]
        step = Step("production", f"the month's {category}", {field: amount})
        yield from produce(realm, stock, amount, "Production", step, context.rules)
    creatures = {each.name: f.creatures for each, f in held(realm, context.rules) if f.creatures}
    for name, pp in creatures.items():
        yield from change(realm, "allowance.creatures", pp, name, Step("creatures", f"{pp} PP a month"))


def produce(realm: Realm, stock: str, amount: Number, memo: str, step: Step, rules: Rules) -> Events:
    """Add to a stock. Some of what is ether turns out to be geodes."""
    yield from change(realm, f"stock.{stock}", amount, memo, step)
    if stock == "ether" and amount:
        richer = (feature.geode_every for _, feature in held(realm, rules) if feature.geode_every)
        every = min(richer, default=rules.ether.geode_every)
        before = realm["toward_next_geode"] % every  # what was counted at a poorer rate brings no windfall
        geodes, left = divmod(before + amount, every)
        geodes = min(geodes, Decimal(amount))
        step = Step("geodes", f"{figure(before)} counted + {figure(amount)} produced, at one in {every}")
        yield from change(realm, "stock.ether", -geodes, "Found as geodes", step)
        yield from change(realm, "stock.geodes", geodes, "Found as geodes", step)
        yield from change_to(realm, "toward_next_geode", left, memo, step)


def collect_research(realm: Realm, context: LordsContext) -> Events:
    amount = realm["yearly_research"]
    step = Step("production", "the year's research", {"yearly_research": amount})
    return change(realm, "stock.research", amount, "The year's research", step)


def lapse_allowances(realm: Realm, context: LordsContext) -> Events:
    step = Step("creatures", "a month's creatures do not wait")
    yield from change_to(realm, "allowance.creatures", 0, "Not summoned", step)
    yield from change_to(realm, "scrounged", 0, "A new month")
