"""What one unit can carry, the room that it needs when carried, and how it travels."""

from decimal import Decimal

from turnwright.common.numbers import ZERO
from turnwright.common.problems import Refusal
from turnwright.common.toml_writing import as_key
from turnwright.systems.after_ether.processors.pricing import Unit

UNLIMITED = Decimal("Infinity")


def cargo(unit: Unit) -> Decimal:
    """The CP that it offers."""
    base = _given(unit, "cargo") or ZERO
    if base == UNLIMITED:
        return base
    added = (unit.type.cargo_upgrade or 0) * unit.upgraded("Cargo") + unit.type.carrying_cp * _carrying(unit)
    return base * _cargo_factor(unit) + added + unit.blueprint.dp_as_cargo * unit.rules.lift.cp_per_dp


def hangar(unit: Unit) -> Decimal:
    """The DP that it offers."""
    return max(whole_hangar(unit) - traded_dp(unit), ZERO)


def whole_hangar(unit: Unit) -> Decimal:
    base, downgrades = _given(unit, "hangar") or ZERO, unit.downgraded("Carrying Capacity")
    if "ship" in unit.type.kinds and unit.maker.aptitudes.get("carrying", 0) < 0:
        return ZERO
    if base == UNLIMITED:
        return base
    if "airlift" in unit.type.kinds:  # a Superlifter's cargo is counted in DP
        return base * _cargo_factor(unit)
    kept = 1 - downgrades * hangar_downgrade(unit)
    return (base + unit.type.carrying_dp * _carrying(unit)) * max(kept, ZERO)


def hangar_downgrade(unit: Unit) -> Decimal:
    """The share of its hangar that one downgrade takes."""
    rules = unit.rules.lift
    return rules.carrier_downgrade if "carrier" in unit.type.kinds else rules.hangar_downgrade


def cargo_downgrade(unit: Unit) -> Decimal:
    """The share of its cargo that one downgrade takes."""
    electronic = any(unit.rules.upgrades[name].electronics and unit.upgraded(name) for name in unit.changes)
    rules = unit.rules.lift
    return rules.electronic_downgrade if electronic and "airlift" in unit.type.kinds else rules.cargo_change


def traded_dp(unit: Unit) -> int:
    return unit.blueprint.dp_as_cargo + unit.blueprint.collars * unit.rules.lift.dp_per_collar


def cp_needed(unit: Unit, days: Decimal, by_air: bool = False) -> Decimal | None:
    kind = unit.type
    choices = [
        (by_air and not unit.upgraded("Airmobile"), kind.cp_by_air),
        (days <= 1, kind.cp_day),
        (days < 7, kind.cp_under_week),
        (days > 7, kind.cp_over_week),
    ]
    return _compact(unit, next((cp for holds, cp in choices if holds and cp is not None), _given(unit, "cp")))


def dp_needed(unit: Unit) -> Decimal | None:
    return _compact(unit, _given(unit, "dp"))


def collars_needed(unit: Unit) -> int | None:
    return (unit.downgraded("Parasite") and unit.type.parasite_collars) or unit.type.collars


def reach(unit: Unit) -> Decimal:
    """The longest starway that it can cross by itself."""
    if "ship" in unit.type.kinds:
        return ZERO if "System Ship" in unit.tags else UNLIMITED
    return unit.type.range * (1 + unit.upgraded("Endurance"))


def speed(unit: Unit, towing: bool = False) -> Decimal:
    """Its cruising speed, in GL a week."""
    rules = unit.rules.speed
    upgrades = sum(unit.rules.upgrades[name].speed * unit.upgraded(name) for name in unit.changes)
    result = max(rules.base + upgrades + sum(trait.speed for trait in unit.maker.traits.values()), ZERO)
    slowed = towing and unit.blueprint.collars > 0 and not unit.upgraded("High-Traction Drives")
    for holds, factor in (
        ("Zeppelin" in unit.tags, rules.zeppelin),
        ("Civilian" in unit.tags, rules.civilian),
        (slowed, rules.towing),
    ):
        result *= factor if holds else 1
    return result


def _carrying(unit: Unit) -> int:
    return unit.upgraded("Carrying Capacity") + max(unit.aptitudes.get("carrying", 0), 0)


def _cargo_factor(unit: Unit) -> Decimal:
    upgrades = unit.upgraded("Cargo") if unit.type.cargo_upgrade is None else 0
    lost = cargo_downgrade(unit) * unit.downgraded("Cargo")
    return max(1 + unit.rules.lift.cargo_change * upgrades - lost, ZERO)


def _compact(unit: Unit, room: Decimal | None) -> Decimal | None:
    return None if room is None else room * unit.rules.lift.compact ** unit.upgraded("Compact")


def _given(unit: Unit, name: str) -> Decimal | None:
    value: Decimal | None = getattr(unit.type, name)
    if value is None and name in unit.type.unknown:
        key = as_key(["units", unit.blueprint.type, name])
        raise Refusal(
            f"the rules give no {name} figure for {unit.blueprint.type}, so the GM must first set {key}"
        )
    return UNLIMITED if name in unit.type.unlimited else value
