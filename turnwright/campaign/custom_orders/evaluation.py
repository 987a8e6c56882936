"""An order's formulas, worked out for the power that gives it and its target."""

import math
from dataclasses import dataclass, field, replace
from decimal import Decimal

from turnwright.campaign.custom_orders.events import Attempt
from turnwright.campaign.custom_orders.figures import Figures, known_path, rules_of
from turnwright.campaign.custom_orders.rules import RELATIONS, is_about_blanks, is_amount, is_item, of_target
from turnwright.campaign.diplomacy.state import relation_between
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.paths import rings
from turnwright.campaign.map.state import holdings_of
from turnwright.common.dice_pools import Pool
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import exact
from turnwright.common.toml_writing import as_key
from turnwright.events.base import GM, Step, audience_of
from turnwright.events.rolls import Throw
from turnwright.formulas import Formula, Reference, Undefined, work_out
from turnwright.processors.dice import throw_pool
from turnwright.projections.settings import Path
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView


class Reckoning(Frozen):
    """A formula's value, or None if it has none, with its working and its dice."""

    value: Decimal | None
    step: Step
    throws: tuple[Throw, ...]
    hidden: bool  # the working and the dice are for the GM alone


class Evaluator(Frozen):
    figures: Figures
    power: Power
    attempt: Attempt
    view: AnyView
    occasion: str = ""  # tells its dice from those of the power's other orders of the same kind

    def reckon(self, formula: Formula, *key: str) -> Reckoning:
        """`key` is the formula's place in the order's table."""
        rules = rules_of(self.view)
        rule: Path = ("orders", self.attempt.order, *key)
        hidden = rules.is_hidden(formula, rules.custom_orders[self.attempt.order]) or (
            rules.changes_a_secret(rule)
        )
        scope = _Scope(
            self,
            f"{self.power.name}: {as_key(rule)}, {self.occasion}",
            GM if hidden else audience_of(self.power.name),
            beforehand=key[0] in ("cost", "when", "limit"),
        )
        value: Decimal | None = None
        try:
            worked = work_out(formula, scope)
            value, text = worked.value, str(worked)
        except Undefined as fault:
            text = f"{formula} has no value because {fault}"
        return Reckoning(value, Step(as_key(rule), text, scope.uses), tuple(scope.throws), hidden)


@dataclass
class _Scope:
    evaluator: Evaluator
    purpose: str
    audience: str  # whose dice it rolls
    beforehand: bool  # it is part of a check, which holds no other power
    uses: dict[str, Decimal] = field(default_factory=dict)  # the power's own figures
    throws: list[Throw] = field(default_factory=list)

    def value(self, reference: Reference) -> Decimal:
        figures, power = self.evaluator.figures, self.evaluator.power
        attempt, view = self.evaluator.attempt, self.evaluator.view
        order = rules_of(view).custom_orders[attempt.order]
        if is_amount(reference, order):
            return attempt.amount
        if is_about_blanks(reference, order):
            return Decimal(_standing(reference.function, power.name, attempt, view))
        if rules_of(view).counts_target_buildings(reference, order):
            return figures.answer(reference, view[attempt.target], attempt.place, view)
        if reference.function:
            asked = replace(reference, name=attempt.item) if is_item(reference, order) else reference
            return figures.answer(asked, power, attempt.place, view)
        if theirs := of_target(reference):
            if self.beforehand:
                return figures.posted(attempt.target, known_path(theirs, view), view)
            return figures.value(view[attempt.target], known_path(theirs, view), view)
        path = known_path(reference.name, view)
        self.uses[path] = exact(figures.value(power, path, view))
        return self.uses[path]

    def roll(self, number: int, pool: Pool) -> int:
        if not self.evaluator.view.state.gm.seed:  # a power's own look ahead has no dice
            return math.floor(pool.average)
        self.throws.append(
            throw_pool(self.evaluator.view, self.audience, f"{self.purpose}, roll {number}", pool)
        )
        return pool.total(self.throws[-1].faces)


def _standing(function: str, power: str, attempt: Attempt, view: AnyView) -> int:
    """How a power stands to an order's target or place."""
    if function in RELATIONS:
        return relation_between(view.world, power, attempt.target) == RELATIONS[function]
    held, chart = holdings_of(view.world, power), chart_of(view)
    if function == "OWNS":
        return attempt.place in held
    if not chart.has_borders:
        return attempt.place not in held
    aims = [attempt.place] if attempt.place else holdings_of(view.world, attempt.target)
    for distance, ring in enumerate(rings(held, chart.layout)):
        if not ring.isdisjoint(aims):
            return distance
    raise Undefined(f"no way leads from the land of {power} to {attempt.place or attempt.target}")
