"""Which designs a nation may build."""

import math
from collections.abc import Iterable, Iterator

from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, label, listed
from turnwright.systems.after_ether.processors.capacity import (
    cargo_downgrade,
    hangar_downgrade,
    traded_dp,
    whole_hangar,
)
from turnwright.systems.after_ether.processors.pricing import Unit
from turnwright.systems.after_ether.rulebook import Rules

_GONE_AT_ONCE = ("Anti-Air Weapons", "Parasite")
_KINDS = {
    "air": "air units",
    "ship": "ships and zeppelins",
    "fortification": "fortifications",
    "cargo": "types with a cargo figure",
    "carrying": "types with a carrying figure",
}


def check_legal(unit: Unit) -> None:
    if faults := list(design_faults(unit)):
        raise Refusal(*faults)


def design_faults(unit: Unit) -> Iterator[str]:
    for name in unit.blueprint.changes:
        yield from _upgrade_faults(unit, name)
        yield from _stacking_faults(unit, name)
    yield from _limit_faults(unit)
    for aptitude in unit.blueprint.without:
        if unit.maker.aptitudes.get(aptitude, 0) < 0:
            yield f"a design cannot do without a negative aptitude, such as this nation's {label(aptitude)}"
    if "carrier" in unit.type.kinds and unit.maker.aptitudes.get("carrying", 0) < 0:
        yield "a nation with a negative carrying aptitude cannot build carriers"
    if (traded := traded_dp(unit)) and traded > (hangar := whole_hangar(unit)):
        yield f"it trades {traded} DP for collars and cargo, but has only {hangar} DP"


def trait_faults(traits: Iterable[str], rules: Rules) -> Iterator[str]:
    traits = list(traits)
    for name in traits:
        for other in rules.traits[name].excludes:
            if other in traits:
                yield f"a nation cannot have both {name} and {other}"


def _upgrade_faults(unit: Unit, name: str) -> Iterator[str]:
    upgrade, times, kind = unit.rules.upgrades[name], unit.changes[name], unit.blueprint.type
    if times > 0 and not upgrade.up:
        yield f"{name} is only a downgrade"
    elif times < 0 and not upgrade.down:
        yield f"{name} is only an upgrade"
    elif not upgrade.suits(unit.type):
        barred = not unit.type.features.isdisjoint(upgrade.never)
        kinds = listed(_KINDS.get(each, each) for each in (upgrade.never if barred else upgrade.only))
        yield f"{kind} cannot take {name}, which is {'not' if barred else 'only'} for {kinds}"
    elif times < 0 and (not unit.type.features.isdisjoint(upgrade.never_down) or _has_none(unit, name)):
        yield f"{kind} has no {name} to downgrade"
    elif times < -1 and -times > (most := _most_downgrades(unit, name)):
        yield f"{kind} has no {name} left after {counted(most, 'downgrade')}, so it cannot take {-times}"
    elif 0 < times < upgrade.least:
        yield f"{name} works only with {upgrade.least} or more upgrades of it"
    elif times > 0 and upgrade.barred_by and unit.maker.aptitudes.get(upgrade.barred_by, 0) < 0:
        yield f"a negative {label(upgrade.barred_by)} aptitude bars the {name} upgrade"


def _has_none(unit: Unit, name: str) -> bool:
    if (
        name == "Carrying Capacity"
        and "ship" in unit.type.kinds
        and unit.maker.aptitudes.get("carrying", 0) < 0
    ):
        return True
    figures = {"Cargo": unit.type.cargo, "Carrying Capacity": unit.type.hangar}
    return figures.get(name) == 0


def _most_downgrades(unit: Unit, name: str) -> int:
    """How many it takes to leave nothing. What has no figure to run out can take as many as are asked."""
    shares = {"Cargo": cargo_downgrade(unit), "Carrying Capacity": hangar_downgrade(unit)}
    if shares.get(name):
        return math.ceil(1 / shares[name])
    return 1 if name in _GONE_AT_ONCE else unit.downgraded(name)


def _stacking_faults(unit: Unit, name: str) -> Iterator[str]:
    upgrade = unit.rules.upgrades[name]
    parts = (
        part for kind, parts in upgrade.parts.items() if kind in {"any", *unit.type.kinds} for part in parts
    )
    for part in dict.fromkeys(parts):
        if unit.changes.get(part, 0) * unit.changes[name] > 0:
            yield f"{name} does not stack with {part}"
    if upgrade.rules_out and (other := unit.rules.aptitudes[upgrade.rules_out].upgrade) in unit.changes:
        yield f"a unit with {name} has no {other} to upgrade or downgrade"


def _limit_faults(unit: Unit) -> Iterator[str]:
    traits = unit.maker.traits.values()
    limit = unit.rules.design.upgrades + sum(trait.upgrades for trait in traits)
    net = any(trait.net_upgrades for trait in traits)
    taken = unit.upgrades - unit.downgrades * net
    if taken > limit:
        how = " net of downgrades" if net else ""
        yield f"it has {counted(taken, 'upgrade')}{how}, and the limit is {limit}"
