"""How a GM's own orders read and change a nation's figures."""

from decimal import Decimal
from functools import lru_cache
from typing import cast

from turnwright.campaign.custom_orders.figures import Figures
from turnwright.events.base import Step
from turnwright.formulas import Formula, Reference
from turnwright.processors.context import AnyContext, Events
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.systems.homebrew.census import Census
from turnwright.systems.homebrew.processors import figures, spoils
from turnwright.systems.homebrew.processors.evaluation import Site, evaluate_rule, value_for
from turnwright.systems.homebrew.rulebook import named
from turnwright.systems.homebrew.state import HomeContext, HomeView, Realm, effective

_formula = lru_cache(maxsize=256)(Formula)


class _HomeFigures(Figures):
    def value(self, power: Power, path: str, view: AnyView) -> Decimal:
        realm, home = cast(Realm, power), cast(HomeView, view)
        group, _, name = path.partition(".")
        if group == "derived":
            return value_for(home.rules.formulas[name], realm, home)
        return effective(realm, path, home)

    def posted(self, name: str, path: str, view: AnyView) -> Decimal:
        return Census.of(view.world).counts[path][name]

    def answer(self, reference: Reference, power: Power, place: str, view: AnyView) -> Decimal:
        formula = _formula(f"{reference.function}({reference.name})")
        return value_for(formula, cast(Realm, power), cast(HomeView, view), Site(place) if place else None)

    def spendable(self, power: Power, path: str, view: AnyView) -> Decimal:
        """A rating is held at its `min`, so to pay below that would cost nothing."""
        home = cast(HomeView, view)
        if path.startswith("stock.") or not (least := home.rules.figure(path).min):
            return power[path]
        rule = ("figures", path.partition(".")[2], "min")
        return power[path] - evaluate_rule(least, rule, cast(Realm, power), home).value

    def add(
        self, power: Power, path: str, by: Decimal, memo: str, context: AnyContext, *working: Step
    ) -> Events:
        return figures.add(cast(Realm, power), path, by, memo, cast(HomeContext, context), *working)

    def hold(self, power: Power, path: str, context: AnyContext) -> Events:
        """Stocks are held as the turn ends."""
        if not path.startswith("stock."):
            yield from figures.hold(cast(Realm, power), path, cast(HomeContext, context))

    def grant(self, power: Power, trait: str, context: AnyContext) -> Events:
        realm, home = cast(Realm, power), cast(HomeContext, context)
        if (name := named(trait, home.rules.traits)) and name not in realm.traits:
            yield from figures.gain_trait(realm, name, home)

    def add_items(
        self, power: Power, item: str, count: int, place: str, memo: str, context: AnyContext
    ) -> Events:
        change = spoils.gain if count > 0 else spoils.destroy
        return change(cast(Realm, power), item, abs(count), place, memo, cast(HomeContext, context))


FIGURES: Figures = _HomeFigures()
