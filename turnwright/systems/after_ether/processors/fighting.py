"""How a design fights, from its type, its upgrades, its makers' aptitudes and its enchantments."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from math import prod

from turnwright.campaign.war.rules import Bonus
from turnwright.campaign.war.warfare import Make
from turnwright.common.numbers import total
from turnwright.systems.after_ether.processors.pricing import Unit
from turnwright.systems.after_ether.rulebook import Battles, Role, UpgradeBonus

_ANTI_AIR = "Anti-Air Weapons"
_LEAST_PERCENTAGE = Decimal(20)  # of its speed and its range, however far they are downgraded
_MOST_UPGRADES = Decimal(20)  # that count towards bulk, which is raised to their number
_SMALLEST = 100_000  # units to a batch, among those whose size can be told apart


class FightingDesign:
    """A design as it goes to battle. `spells` are its enchantments, each as an aptitude and a level."""

    def __init__(self, unit: Unit, rules: Battles, spells: Iterable[tuple[str, int]] = ()) -> None:
        self.unit, self.rules = unit, rules
        row = rules.mobs.get(unit.blueprint.type)
        self.role = rules.roles[row.role] if row and row.role else Role()
        self.aptitudes = self._by_upgrade(unit.aptitudes.items())
        self.levels = self._by_upgrade([*unit.aptitudes.items(), *spells])
        self.taken: list[tuple[UpgradeBonus, Decimal]] = [
            (bonus, times)
            for name, bonus in rules.bonuses.items()
            if (times := unit.changes.get(name, 0) + self.levels[name] / rules.levels_per_upgrade)
        ]

    @property
    def bonuses(self) -> Iterator[Bonus]:
        yield Bonus(
            damage=round(total(bonus.damage * times for bonus, times in self.taken)),
            armor=round(total(bonus.armor * times for bonus, times in self.taken)),
        )
        if self.unit.blueprint.elite:
            yield self.rules.elite
        yield from (bonus for name, bonus in self.rules.traits.items() if name in self.unit.maker.traits)

    @property
    def weight(self) -> Fraction:
        """Its power, against that of the plain type.

        Aptitudes improve each IP that is spent, so that they favour neither stripped designs nor rich ones.
        """
        design = self.unit.rules.design
        plain, paid = max(design.base_cost, 1), design.per_aptitude * self.aptitudes.total()
        spent = max(plain + design.per_upgrade * self._net_upgrades + paid, Decimal(design.least_cost))
        gained = design.per_upgrade * self.levels.total() / self.rules.levels_per_upgrade
        bulk = prod(
            bonus.bulk ** max(-_MOST_UPGRADES, min(times, _MOST_UPGRADES)) for bonus, times in self.taken
        )
        return Fraction(spent * max(plain + gained, Decimal(1)) * bulk) / (plain * max(plain + paid, 1))

    @property
    def make(self) -> Make:
        unit, kind = self.unit, self.unit.type
        immobile = "fortification" in kind.kinds
        unarmed = "Unarmed" in unit.tags and not unit.upgraded("Weaponry")
        umbral = unit.upgraded("Umbral-Capable") > 0
        ordnance = self.rules.ordnance if "air" in kind.kinds else None
        if umbral:
            ordnance = self.rules.umbral_ordnance
        speed = total(bonus.speed * times for bonus, times in self.taken)
        reach = total(bonus.range * times for bonus, times in self.taken)
        price = kind.multiplier * (unit.rules.design.expensive if "Expensive" in unit.tags else 1)
        return Make(
            targets=None if unarmed else self._targets(),
            speed=None if immobile else _changed(self.role.speed, speed),
            range=None if unarmed else _changed(self.role.range, reach),
            ordnance=None if unarmed else ordnance,
            size=(_SMALLEST * price // kind.batch).bit_length(),  # a step for each doubling of a unit's price
            immobile=immobile,
            unarmed=unarmed,
            umbral=umbral,
        )

    @property
    def _net_upgrades(self) -> Decimal:
        """Each downgrade counts in full, and each upgrade for what it is worth in a fight."""
        unit = self.unit
        worth = (
            bonus.worth * unit.upgraded(name) * unit.rules.upgrades[name].counts
            for name, bonus in self.rules.bonuses.items()
        )
        return total(worth) - unit.downgrades

    def _targets(self) -> dict[str, int]:
        unit, role = self.unit, self.role
        effects = Counter(
            ground=role.ground, air=0 if "no-aa" in unit.type.kinds else role.air, ship=role.ship
        )
        for bonus, times in self.taken:
            if times > 0:
                effects.update({kind: round(effect * times) for kind, effect in bonus.targets.items()})
        effects.update({kind: 100 for kind in ("larger", "smaller") if kind in effects})
        if role.flak and unit.upgraded(_ANTI_AIR):
            effects["air"] = max(effects["air"], role.flak * unit.upgraded(_ANTI_AIR))
            del effects["ground"], effects["ship"]
        if unit.downgraded(_ANTI_AIR):
            del effects["air"]
        if not (unit.upgraded("Anti-Umbral Sensors") or {"ship", "fortification"} & {*unit.type.kinds}):
            del effects["umbral"]
        return {kind: effect for kind, effect in effects.items() if effect > 0}

    def _by_upgrade(self, levels: Iterable[tuple[str, int]]) -> Counter[str]:
        """The levels that matter in battle, by the upgrade that each aptitude matches."""
        found: Counter[str] = Counter()
        for aptitude, level in levels:
            if (upgrade := self.unit.rules.aptitudes[aptitude].upgrade) in self.rules.bonuses:
                found[upgrade] += level
        return found


def _changed(squares: int | None, percentage: Decimal) -> int | None:
    return squares and max(round(squares * max(100 + percentage, _LEAST_PERCENTAGE) / Decimal(100)), 1)
