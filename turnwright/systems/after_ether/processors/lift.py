"""Whether a force can make a trip: what cannot travel by itself must fit in what can."""

from collections.abc import Sequence
from decimal import Decimal

from turnwright.campaign.forces.events import Leg
from turnwright.campaign.forces.state import grouped
from turnwright.common.numbers import ZERO, figure, round_half_up
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.systems.after_ether.processors import capacity
from turnwright.systems.after_ether.processors.capacity import UNLIMITED
from turnwright.systems.after_ether.processors.pricing import Maker, Unit
from turnwright.systems.after_ether.rulebook import Rules
from turnwright.systems.after_ether.state import Force, Nation

Units = dict[str, tuple[Unit, int]]  # by design, with how many there are


def travel_speed(force: Force, route: Sequence[Leg], nation: Nation, rules: Rules) -> Decimal:
    """The force's speed on this route, or a refusal that names what stops it."""
    units = mobile_units(force, nation, rules)
    lengths = [UNLIMITED if leg.length is None else leg.length for leg in route]
    if UNLIMITED in lengths and not rules.lift.without_map:
        return rules.speed.base
    movers = {name: pair for name, pair in units.items() if capacity.reach(pair[0]) >= max(lengths)}
    riders = {name: pair for name, pair in units.items() if name not in movers}

    collars_offered = sum(unit.blueprint.collars * count for unit, count in movers.values())
    collars, dp = _berths(riders, collars_offered)
    speed = min(
        (capacity.speed(unit, towing=collars > 0) for unit, _ in movers.values()), default=rules.speed.base
    )
    if not speed:
        raise Refusal(f"{force.name} has a unit whose cruising speed is 0")
    short: dict[str, Decimal | int] = {
        "CP": _cp_short(riders, movers, days=7 * sum(lengths, ZERO) / speed),
        "DP": dp and dp - sum(capacity.hangar(unit) * count for unit, count in movers.values()),
        "docking collars": collars - collars_offered,
    }
    if lacking := [f"{figure(round_half_up(Decimal(n), 2))} {room}" for room, n in short.items() if n > 0]:
        raise Refusal(f"{force.name} is short of {listed(lacking)} to carry {listed(riders)} on this trip")
    return speed


def mobile_units(force: Force, nation: Nation, rules: Rules) -> Units:
    """A force's units, or a refusal if it has none, or any that are fixed."""
    units = _units(force, nation, rules)
    if not units:
        raise Refusal(f"{force.name} has no batches to move")
    if fixed := [name for name, (unit, _) in units.items() if "fortification" in unit.type.kinds]:
        raise Refusal(f"{listed(fixed)} cannot be moved: transfer it out of {force.name} first")
    return units


def _units(force: Force, nation: Nation, rules: Rules) -> Units:
    maker = Maker.of(nation, rules)
    return {
        name: (maker.make(nation.military.designs[name].blueprint), nation.military.units(batches))
        for name, batches in grouped(force.batches.values()).items()
    }


def _berths(riders: Units, collars_offered: int) -> tuple[int, Decimal]:
    """The docking collars and DP needed. A unit that can use either takes collars while they last."""
    collars, dp, either = 0, ZERO, []
    for name, (unit, count) in riders.items():
        on_collars, in_hangar = capacity.collars_needed(unit), capacity.dp_needed(unit)
        if on_collars and in_hangar is not None:
            either.append((on_collars, in_hangar, count))
        elif on_collars or in_hangar is not None:
            collars += (on_collars or 0) * count
            dp += (in_hangar or 0) * count
        elif capacity.cp_needed(unit, UNLIMITED) is None:
            raise Refusal(f"{name} can neither make this trip nor be carried")
    for on_collars, in_hangar, count in sorted(either, reverse=True):
        docked = min(count, max(collars_offered - collars, 0) // on_collars)
        collars += docked * on_collars
        dp += (count - docked) * in_hangar
    return collars, dp


def _cp_short(riders: Units, movers: Units, days: Decimal) -> Decimal:
    """The CP lacking. What would lose most by flying goes first into the holds that carry no air penalty."""
    loads = [
        (plain * count, (capacity.cp_needed(unit, days, by_air=True) or plain) / plain)
        for unit, count in riders.values()
        if (plain := capacity.cp_needed(unit, days))
    ]
    if not loads:
        return ZERO
    holds = {False: ZERO, True: ZERO}
    for unit, count in movers.values():
        penalised = "air" in unit.type.kinds and "heavy-lift" not in unit.type.kinds
        holds[penalised] += capacity.cargo(unit) * count
    by_air = ZERO
    for load, penalty in sorted(loads, key=lambda load: load[1], reverse=True):
        stowed = min(load, holds[False])
        holds[False] -= stowed
        by_air += (load - stowed) * (penalty if holds[True] else 1)
    return by_air - holds[True]
