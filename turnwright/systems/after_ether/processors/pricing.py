"""What a design costs, how long it takes and what it weighs on logistics, with the working."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cached_property

from turnwright.common.frozen import Frozen
from turnwright.common.numbers import ZERO, divide_up, exact, figure, percent, signed
from turnwright.common.wording import counted, label, sum_in_words
from turnwright.events.base import Step
from turnwright.systems.after_ether.events import Blueprint, Design
from turnwright.systems.after_ether.rulebook import Rules, Trait, UnitType
from turnwright.systems.after_ether.state import Nation


class Maker(Frozen, dict=True):
    """What a nation brings to its designs."""

    rules: Rules
    trait_names: Sequence[str]
    aptitudes: Mapping[str, int]  # one at level 0 may be left out

    @classmethod
    def of(cls, nation: Nation, rules: Rules) -> "Maker":
        aptitudes = {name: int(level) for name, level in nation.group("aptitudes").items() if level}
        return cls(rules, tuple(nation.traits), aptitudes)

    @cached_property
    def traits(self) -> dict[str, Trait]:
        return {name: self.rules.traits[name] for name in self.trait_names}

    def make(self, blueprint: Blueprint) -> "Unit":
        return Unit(self, self.rules, blueprint)


class Unit(Frozen, dict=True):
    """A blueprint in the hands of one nation."""

    maker: Maker
    rules: Rules
    blueprint: Blueprint

    def __hash__(self) -> int:
        """It follows the order of the changes and aptitudes, as the working does."""
        return hash((self.blueprint.type, *self.blueprint.changes.items(), *self.maker.aptitudes.items()))

    @property
    def type(self) -> UnitType:
        return self.rules.units[self.blueprint.type]

    @cached_property
    def changes(self) -> dict[str, int]:
        """The blueprint's upgrades and downgrades, with those that traits force on it."""
        forced = {trait.downgrade: -1 for trait in self.maker.traits.values() if trait.downgrade}
        return forced | self.blueprint.changes

    def upgraded(self, name: str) -> int:
        return max(self.changes.get(name, 0), 0)

    def downgraded(self, name: str) -> int:
        return max(-self.changes.get(name, 0), 0)

    @cached_property
    def upgrades(self) -> int:
        return sum(self.upgraded(name) * self.rules.upgrades[name].counts for name in self.changes)

    @cached_property
    def downgrades(self) -> int:
        return sum(self.downgraded(name) * self.rules.upgrades[name].counts for name in self.changes)

    @cached_property
    def tags(self) -> set[str]:
        taken = [self.rules.upgrades[name] for name in self.changes]
        removed = {each.removes for each in taken}
        return {*(tag for tag in self.type.tags if tag not in removed), *(e.adds for e in taken if e.adds)}

    def can_use(self, aptitude: str) -> bool:
        rule = self.rules.aptitudes[aptitude]
        ruled_out = any(self.rules.upgrades[name].rules_out == aptitude for name in self.changes)
        matched = "Limited Aptitudes" not in self.tags or self.upgraded(rule.upgrade) > 0
        return rule.suits(self.type) and matched and not ruled_out

    @cached_property
    def aptitudes(self) -> dict[str, int]:
        """The levels that apply. A design can do without only a positive one."""
        return {
            name: level
            for name, level in self.maker.aptitudes.items()
            if level and name in self.rules.aptitudes and self.can_use(name)
            if level < 0 or name not in self.blueprint.without
        }

    @cached_property
    def levels(self) -> int:
        counts = self.rules.design.negative_aptitudes_count
        return sum(level for level in self.aptitudes.values() if level > 0 or counts)

    @property
    def multiplier_quarters(self) -> int:
        multiplier = self.type.multiplier
        return 1 + divide_up(multiplier - 1, self.rules.build.multiplier_step) if multiplier > 1 else 0

    def rate(self) -> tuple[Design, tuple[Step, ...]]:
        steps: list[Step] = []
        base = self._base_cost(steps)
        produced = self._after_production(base, steps)
        cost = self._multiplied(produced, steps)
        quarters = self._quarters(produced if self.rules.build.after_production else base, steps)
        footprint, load, ether_load = self._upkeep(cost, steps)
        design = Design(
            self.type.batch, cost, self.blueprint, quarters, footprint, exact(load), exact(ether_load)
        )
        return design, tuple(steps)

    def _base_cost(self, steps: list[Step]) -> int:
        rules = self.rules.design
        if self.aptitudes:
            applied = ", ".join(f"{label(name)} {signed(level)}" for name, level in self.aptitudes.items())
            uses = {f"aptitudes.{name}": exact(level) for name, level in self.aptitudes.items()}
            steps.append(Step("aptitudes", f"aptitudes applied: {applied}", uses))
        terms = {
            counted(self.upgrades, "upgrade"): rules.per_upgrade * self.upgrades,
            counted(self.downgrades, "downgrade"): -rules.per_upgrade * self.downgrades,
            "aptitudes": rules.per_aptitude * self.levels,
        }
        base = rules.base_cost + sum(terms.values())
        steps.append(Step("base_cost", f"base cost: {sum_in_words(rules.base_cost, terms)} = {base} IP"))
        return base

    def _after_production(self, base: int, steps: list[Step]) -> int:
        level, rules = self.maker.aptitudes.get("production", 0), self.rules.production
        per_level = rules.per_level[sum(base >= tier for tier in rules.tiers)]
        cost = base - level * per_level
        if level:
            uses = {"aptitudes.production": exact(level)}
            term = f"{'-' if level > 0 else '+'} {abs(level)} × {per_level}"
            steps.append(Step("production", f"Production: {base} {term} = {cost} IP", uses))
        if cost < (least := self.rules.design.least_cost):
            steps.append(Step("least_cost", f"raised to the least cost, {least} IP"))
        return max(cost, least)

    def _multiplied(self, cost: int, steps: list[Step]) -> int:
        expensive = self.rules.design.expensive if "Expensive" in self.tags else 1
        for rule, name, factor in (
            ("units", "cost multiplier", self.type.multiplier),
            ("base_cost", "Expensive", expensive),
        ):
            if factor != 1:
                steps.append(Step(rule, f"{name}: {figure(cost)} × {factor} = {figure(cost * factor)} IP"))
                cost *= factor
        return cost

    def _quarters(self, cost: int, steps: list[Step]) -> int:
        rules = self.rules.build
        base = divide_up(cost, rules.ip_per_quarter)
        terms = {"the multiplier": self.multiplier_quarters, "Elite": rules.elite * self.blueprint.elite}
        terms |= {name: trait.quarters for name, trait in self.maker.traits.items()}
        quarters = base + sum(terms.values())
        text = f"time: {cost} IP ÷ {rules.ip_per_quarter}, rounded up, is {sum_in_words(base, terms)}"
        steps.append(Step("build_time", f"{text}; {counted(quarters, 'quarter')}"))
        if quarters < rules.least_quarters:
            steps.append(Step("build_time_gaps", f"raised to {counted(rules.least_quarters, 'quarter')}"))
        return max(quarters, rules.least_quarters)

    def _upkeep(self, cost: int, steps: list[Step]) -> tuple[int, Decimal, Decimal]:
        """The footprint, the load on logistics, and the load that burns ether."""
        rules, multiplier = self.rules.upkeep, self.type.multiplier
        terms = {
            counted(self.upgrades, "upgrade"): rules.per_upgrade * self.upgrades,
            counted(self.downgrades, "downgrade"): -rules.per_downgrade * self.downgrades,
            "aptitudes": rules.per_aptitude * self.levels,
        }
        footprint = max(rules.base + sum(terms.values()), 0) * multiplier
        times = f", × {multiplier}" if multiplier > 1 else ""
        steps.append(
            Step("footprint", f"footprint: {sum_in_words(rules.base, terms)}{times} = {figure(footprint)}")
        )
        if (share := self.type.load_of_cost) is not None:
            steps.append(Step("units", f"load: {percent(share)} of its cost = {figure(cost * share)}"))
            return footprint, cost * share, cost * share
        load = ether_load = Decimal(footprint)
        for tag, factor, saves_ether in (
            ("Non-Mechanized", rules.non_mechanized, False),
            ("Very Low Upkeep", rules.very_low, rules.very_low_saves_ether),
            ("No Upkeep", ZERO, True),
        ):
            if tag in self.tags:
                text = f"load, {tag}: {figure(load)} × {figure(factor)} = {figure(load * factor)}"
                steps.append(Step("footprint", text))
                load *= factor
                ether_load *= factor if saves_ether else 1
        return footprint, load, ether_load
