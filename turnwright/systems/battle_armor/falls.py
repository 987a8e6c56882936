"""Falling, throwing swarmers off, and the end of each phase, when its damage takes effect."""

from msgspec.structs import replace

from turnwright.common.dice_notation import read_dice
from turnwright.events.base import Step
from turnwright.processors.context import Events
from turnwright.systems.battle_armor import locations, to_hit
from turnwright.systems.battle_armor.damage import Attack, hit_mech, hit_squad, in_groups
from turnwright.systems.battle_armor.fight import Fight
from turnwright.systems.battle_armor.fitness import Terms, fatal_damage, is_toppled
from turnwright.systems.battle_armor.units import Mech, Squad


def keep_footing(fight: Fight, name: str, after: str, terms: Terms | None = None) -> Events:
    kept, step = to_hit.piloting(fight, fight.mech(name), "falls", terms).roll(fight, name, "footing")
    yield fight.happened(f"{name} {'keeps' if kept else 'loses'} its footing after {after}.", working=[step])
    if not kept:
        yield from fall(fight, name)


def fall(fight: Fight, name: str) -> Events:
    """A 'Mech falls, as opposed to dropping prone on purpose."""
    yield from hit_the_ground(fight, name, "falls")
    if fight.rules.shaking.falls_dislodge and (squad := fight.swarmers(name)):
        yield fight.happened(f"The fall throws {squad.name} off {name}.", replace(squad, swarming=None))
        yield from crush(fight, Attack(name, "fall"), squad.name, fight.rules.shaking.drop_damage)


def hit_the_ground(fight: Fight, name: str, how: str) -> Events:
    mech, falls, attack = fight.mech(name), fight.rules.falls, Attack(name, "fall")
    damage = (2 * mech.tons + falls.tons) // (2 * falls.tons)
    step = Step("falls", f"{mech.tons} tons / {falls.tons}, rounded, in groups of {falls.group}")
    yield fight.happened(f"{name} {how}, for {damage} damage.", replace(mech, prone=True), working=[step])
    for group in in_groups(damage, falls.group):
        yield from hit_mech(fight, attack, name, group, locations.anywhere(fight, attack, "front"))


def crush(fight: Fight, attack: Attack, squad: str, notation: str) -> Events:
    """Hurt one trooper of a squad that has been shaken off."""
    dice, fight.deeds[squad].move = read_dice(notation), "been shaken off"
    rolled = attack.throw(fight, "damage", dice.number, dice.sides)
    step = Step("shaken_off", f"damage: {rolled.words}" + (f", {dice.bonus:+}" if dice.bonus else ""))
    yield from hit_squad(fight, attack, squad, max(rolled.total + dice.bonus, 0), [step])


def end_phase(fight: Fight) -> Events:
    """Only now do the damaged fall and the destroyed leave, as all in a phase happens at once."""
    yield from _clear_wrecks(fight)
    for unit in fight.standing():
        if isinstance(unit, Mech) and not unit.prone:
            yield from _stay_up(fight, unit)
        fight.deeds[unit.name].unbalanced = ""
    yield from _clear_wrecks(fight)


def part_company(fight: Fight) -> Events:
    """A swarm ends when its 'Mech is out of the battle, or the GM has placed the two apart."""
    for squad in fight.standing():
        if isinstance(squad, Squad) and squad.swarming:
            host = fight[squad.swarming]
            if host.out or host.at != squad.at:
                text = f"{squad.name} is no longer swarming {host.name}."
                yield fight.happened(text, replace(squad, swarming=None))


def _stay_up(fight: Fight, mech: Mech) -> Events:
    before, limit = fight.outset[mech.name], fight.rules.falls.after_damage
    assert isinstance(before, Mech)
    taken = mech.damage - before.damage
    if len(mech.legs) < len(before.legs) or is_toppled(fight.rules, mech):
        yield from fall(fight, mech.name)
    elif 0 < limit <= taken:
        why = fight.deeds[mech.name].unbalanced or f"taking {taken} damage"
        yield from keep_footing(fight, mech.name, why, {"heavy damage": fight.rules.falls.damaged})
    elif why := fight.deeds[mech.name].unbalanced:
        yield from keep_footing(fight, mech.name, why)


def _clear_wrecks(fight: Fight) -> Events:
    hurt = [unit for unit in fight.standing() if unit is not fight.outset[unit.name]]
    for unit in hurt:
        if why := fatal_damage(fight.rules, unit):
            yield fight.happened(f"{unit.name} is destroyed: {why}.", replace(unit, out="destroyed"))
    yield from part_company(fight)
