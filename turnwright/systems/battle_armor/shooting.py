"""Firing: the roll to hit, the cluster table, and shots that strike swarmers."""

from collections import Counter
from collections.abc import Generator
from dataclasses import replace as amended
from typing import NamedTuple

from msgspec.structs import replace

from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.events.base import Event, Step
from turnwright.processors.context import Events
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.battle_armor import locations, to_hit
from turnwright.systems.battle_armor.anatomy import ARMS, REAR, Location
from turnwright.systems.battle_armor.commands import HANDLERS, Fire, check_not_swarming, target_of, unfired
from turnwright.systems.battle_armor.damage import Attack, hit_mech, hit_squad, in_groups
from turnwright.systems.battle_armor.facing import arc
from turnwright.systems.battle_armor.fight import Fight
from turnwright.systems.battle_armor.units import Fighter, Mech, Squad


class Shot(NamedTuple):
    weapon: str
    mount: Location | None
    need: to_hit.Need


@HANDLERS.on
def fire(order: Fire, fight: Fight) -> Outcome:
    """A line fires those of its weapons that can, and is refused only if none can."""
    unit, target = fight.outset[order.unit], target_of(fight, order.target)
    check_not_swarming(unit)
    if climb := fight.deeds[unit.name].climb:
        raise Refusal(f"{unit.name} has {climb} in place of shooting")
    shots, held = _plan(fight, unit, target, Counter(order.weapons) or unfired(fight, unit.name))
    if not shots:
        raise Refusal("; ".join(held) or f"{unit.name} has no weapon left to fire")
    deeds, results = fight.deeds[unit.name], []
    deeds.first_target = deeds.first_target or target.name
    for shot in shots:
        fight.fired[unit.name][shot.weapon] += 1
        if shot.mount:
            fight.limbs_used.add((unit.name, shot.mount))
        result = str(shot.need) if fight.blind else (yield from _shoot(fight, unit, shot, target))
        results.append(f"{shot.weapon} {result}")
    return Receipt("; ".join([*results, *held]), pending=fight.blind)


def aim(fight: Fight, unit: Fighter, weapon: str, target: Fighter, skipping: int = 0) -> Shot:
    """The next weapon of its kind. Those in the arms fire last, which leaves the arms free to strike."""
    mount = None
    if isinstance(unit, Mech):
        mounts = sorted(
            (each.location for each in unit.weapons if each.name == weapon), key=ARMS.__contains__
        )
        mount = mounts[fight.fired[unit.name][weapon] + skipping]
    return Shot(weapon, mount, to_hit.shot(fight, unit, weapon, mount, target))


def _plan(fight: Fight, unit: Fighter, target: Fighter, wanted: Counter[str]) -> tuple[list[Shot], list[str]]:
    """The shots that can be made, and why the others cannot."""
    shots, held, ready = [], [], unfired(fight, unit.name)
    for weapon, number in wanted.items():
        try:
            for earlier in range(number):
                if earlier == ready[weapon]:
                    raise Refusal(f"{unit.name} has no other {weapon} to fire this round")
                shots.append(aim(fight, unit, weapon, target, earlier))
        except Refusal as refusal:
            held.append(str(refusal) if weapon in str(refusal) else f"{weapon}: {refusal}")
    return shots, held


def _shoot(fight: Fight, unit: Fighter, shot: Shot, target: Fighter) -> Generator[Event, None, str]:
    attack, weapon = Attack(unit.name, shot.weapon), fight.rules.weapons[shot.weapon]
    hit, step = shot.need.roll(fight, unit.name, f"{shot.weapon} at {target.name}")
    text, spent = f"{unit.name} fires its {shot.weapon} at {target.name}", []
    if isinstance(unit, Squad) and shot.weapon != unit.weapon:
        left = unit.salvos - 1
        spent = [replace(fight.squad(unit.name), salvos=left)]
        text += f", with {counted(left, 'salvo')} left," if left else ", its last salvo,"
    if not hit:
        yield fight.happened(f"{text} and misses.", *spent, working=[step])
        return "missed"
    fired = weapon.missiles * (unit.troopers if isinstance(unit, Squad) else 1)
    landed, steps = _cluster(fight, attack, fired)
    share = f" with {landed} of {fired}" if fired > 1 else ""
    yield fight.happened(f"{text} and hits{share}.", *spent, working=[step, *steps])
    for group in in_groups(landed, weapon.group):
        yield from _land(fight, attack, target, group * weapon.damage)
    return f"hit{share}"


def _cluster(fight: Fight, attack: Attack, fired: int) -> tuple[int, list[Step]]:
    rows, landed, steps = fight.rules.cluster, 0, []
    while size := max((size for size in map(int, rows) if size <= fired), default=0):
        rolled = attack.throw(fight, "cluster")
        landed, fired = landed + rows[str(size)][rolled.total - 2], fired - size
        steps.append(Step("cluster", f"cluster of {size}: {rolled.words}"))
    return landed + fired, steps


def _land(fight: Fight, attack: Attack, target: Fighter, damage: int) -> Events:
    if isinstance(target, Squad):
        yield from hit_squad(fight, attack, target.name, damage)
        return
    spot = locations.anywhere(fight, attack, arc(target.at, target.facing, fight[attack.by].at))
    rules, squad = fight.rules.swarm, fight.swarmers(target.name, at_outset=True)
    if (
        squad
        and fight.squad(squad.name).troopers
        and (spot.location in REAR or not rules.struck_on_torso_only)
    ):
        rolled = attack.throw(fight, "swarmers", 1)
        step = Step("swarming", f"it strikes a swarmer on {rules.struck_on} or more: {rolled.words}")
        spot = amended(spot, working=(*spot.working, step))
        if rolled.total >= rules.struck_on:
            yield from hit_squad(fight, attack, squad.name, damage, spot.working)
            return
    yield from hit_mech(fight, attack, target.name, damage, spot)
