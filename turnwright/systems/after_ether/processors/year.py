"""The beginning and the end of a nation's year."""

from decimal import Decimal

from turnwright.common.numbers import ZERO, figure, percent, round_half_up
from turnwright.events.base import Step
from turnwright.processors.accounts import change, change_to
from turnwright.processors.context import Events
from turnwright.systems.after_ether.events import YearBegan, YearEnded
from turnwright.systems.after_ether.rulebook import AREAS, Rules
from turnwright.systems.after_ether.state import EtherContext, Nation


def begin_year(nation: Nation, context: EtherContext) -> Events:
    year = context.calendar.year(context.turn)
    if nation.year == year:
        return
    if nation.year is not None:
        yield from _complete_expansion(nation)
        yield YearEnded(nation.name, working=(Step("part_years", f"it was retired as {nation.year} ended"),))
    yield YearBegan(nation.name, year, {area: nation[f"ratings.{area}"] for area in AREAS})
    yield from _renew_influence(nation, context.rules)


def _renew_influence(nation: Nation, rules: Rules) -> Events:
    yearly, carried = rules.influence.yearly, rules.influence.carried
    if nation["stock.influence"] > carried:
        step = Step("influence", f"at most {carried} are carried into a new year")
        yield from change_to(nation, "stock.influence", carried, "Unspent influence", step)
    bonuses = {name: bonus for name in nation.traits if (bonus := rules.traits[name].influence)}
    terms = [f"{yearly} a year", *(f"{n} for {name}" for name, n in bonuses.items())]
    gained = max(yearly + sum(bonuses.values()), 0)
    yield from change(
        nation, "stock.influence", gained, "Yearly influence", Step("influence", " + ".join(terms))
    )


def end_year(nation: Nation, context: EtherContext) -> Events:
    if context.calendar.left_in_year(context.turn):
        return
    rules = context.rules
    yield from _complete_expansion(nation)
    traits = {name: rules.traits[name].population_factor for name in nation.traits}
    yield from _grow(nation, "population", rules.population.growth, traits, rules)
    if (stagnant := nation["stagnant_years"]) > 0:
        memo, step = "A year of negative growth passed", Step("tokens", "the economy did not grow")
        yield from change_to(nation, "stagnant_years", max(stagnant - 1, ZERO), memo, step)
    else:
        yield from _grow(nation, "economy", rules.economy.growth, {}, rules)
    yield YearEnded(nation.name)


def _complete_expansion(nation: Nation) -> Events:
    for area, expansion in nation.expansion.items():
        step = Step(
            "ip_owed",
            f"bought this year for {figure(expansion.paid)} credits",
            {f"expansion.{area}.points": Decimal(expansion.points)},
        )
        yield from change(nation, f"ratings.{area}", expansion.points, "Expansion came into service", step)
        for purchase in expansion.purchases:
            if part := purchase.mark or (purchase.base and f"bases.{purchase.base}"):
                yield from change(nation, part, purchase.points, "Expansion came into service", step)


def _grow(nation: Nation, rating: str, rate: Decimal, factors: dict[str, Decimal], rules: Rules) -> Events:
    field, text = f"ratings.{rating}", percent(rate)
    token = {"the growth token": rules.growth.token_factor} if nation.token_used else {}
    for name, factor in (factors | token).items():
        if factor != 1:
            rate, text = rate * factor, f"{text} × {figure(factor)} for {name}"
    grown = round_half_up(nation[field] * max(1 + rate, ZERO), rules.growth.decimals)
    yield from change_to(
        nation, field, grown, "Yearly growth", Step(rating, f"{figure(nation[field])} × {text}")
    )
