"""The beginning and the end of a nation's year."""

from decimal import Decimal

from turnwright.common.numbers import figure, percent, round_half_up
from turnwright.events.base import Step
from turnwright.processors.accounts import change, change_to
from turnwright.processors.table import Events
from turnwright.systems.after_ether.events import YearBegan, YearEnded
from turnwright.systems.after_ether.rulebook import AREAS, Rules
from turnwright.systems.after_ether.state import EtherTable, Nation


def begin_year(nation: Nation, table: EtherTable) -> Events:
    year, rules = table.calendar.year(table.turn), table.rules.influence
    if nation.year == year:
        return
    yield YearBegan(nation.name, year, {area: nation[f"ratings.{area}"] for area in AREAS})
    if nation["stock.influence"] > rules.carried:
        step = Step("influence", f"at most {rules.carried} are carried into a new year")
        yield from change_to(nation, "stock.influence", rules.carried, "Unspent influence", step)
    bonuses = {name: bonus for name in nation.traits if (bonus := table.rules.traits[name].influence)}
    step = Step(
        "influence",
        " + ".join([f"{rules.yearly} a year", *(f"{n} for {name}" for name, n in bonuses.items())]),
    )
    yield from change(
        nation, "stock.influence", max(rules.yearly + sum(bonuses.values()), 0), "Yearly influence", step
    )


def end_year(nation: Nation, table: EtherTable) -> Events:
    if table.calendar.left_in_year(table.turn):
        return
    rules = table.rules
    yield from _complete_expansion(nation)
    traits = {name: rules.traits[name].population_factor for name in nation.traits}
    yield from _grow(nation, "population", rules.population.growth, traits, rules)
    if nation["stagnant_years"] > 0:
        step = Step("tokens", "the economy did not grow")
        yield from change(
            nation,
            "stagnant_years",
            -min(nation["stagnant_years"], Decimal(1)),
            "A year of negative growth passed",
            step,
        )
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
    for name, factor in (
        factors | {"the growth token": rules.growth.token_factor if nation.token_used else 1}
    ).items():
        if factor != 1:
            rate, text = rate * factor, f"{text} × {figure(factor)} for {name}"
    grown = round_half_up(nation[field] * max(1 + rate, Decimal(0)), rules.growth.decimals)
    yield from change_to(
        nation, field, grown, "Yearly growth", Step(rating, f"{figure(nation[field])} × {text}")
    )
