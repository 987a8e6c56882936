"""Tactics by which VTOLs help their side."""

from collections.abc import Iterable

from turnwright.common.problems import require
from turnwright.events.base import Event
from turnwright.systems.mobs.commands import MobCommand, action
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.fight import Fight, distance
from turnwright.systems.mobs.hooks import ASSISTING, DEFENDING, Blow
from turnwright.systems.mobs.points import ATTACK
from turnwright.systems.mobs.weapons import check_range, main_weapon


@ASSISTING.of("Spotter")
def spotter(fight: Fight, mob: Mob, blow: Blow) -> None:
    if fight.this_round[mob.name, "Spotter"] or blow.target.side == mob.side or "a Spotter" in blow.damage:
        return
    if distance(mob.at, blow.target.at) <= main_weapon(fight, mob).range:
        fight.this_round[mob.name, "Spotter"] += 1
        blow.damage["a Spotter"] = fight.rules.tactics["Spotter"].damage


@action("Countermeasures", "{target:ally}", ATTACK, also=["Improved Countermeasures"])
def countermeasures(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    ally = order.target_mob
    require(distance(mob.at, ally.at) <= 1, f"{ally.name} is not adjacent")
    covered = ally.plus(fight.for_a_round("under countermeasures", mob))
    return [fight.happened(f"{mob.name} covers {ally.name} with countermeasures.", covered, by=mob)]


@DEFENDING.of("under countermeasures")
def covered(fight: Fight, blow: Blow) -> None:
    tactic = fight.rules.tactics["Countermeasures"]
    if not blow.attacker.block:
        blow.damage["Countermeasures"] = -tactic.damage
    elif blow.weapon.range > 1:
        blow.skill["Countermeasures"] = -tactic.amount


@action("Markerlight", "{target:enemy}", ATTACK, also=["Improved Markerlight"])
def markerlight(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    check_range(mob, main_weapon(fight, mob), order.target_mob)
    until = fight.number if fight.has(mob, "Improved Markerlight") else None
    marked = order.target_mob.plus(Condition("marked", until, side=mob.side))
    return [fight.happened(f"{mob.name} marks {marked.name}.", marked, by=mob)]


@DEFENDING.of("marked")
def marked(fight: Fight, blow: Blow) -> None:
    for mark in blow.target.under("marked"):
        if mark.side == blow.attacker.side:
            blow.damage["Markerlight"] = fight.rules.tactics["Markerlight"].damage
            if mark.until is None:
                blow.used_up.append(mark)


@action("Tracker", "{target:enemy}", ATTACK)
def tracker(fight: Fight, mob: Mob, order: MobCommand) -> Iterable[Event]:
    require(not order.target_mob.block, "a Tracker is for mobs")
    check_range(mob, main_weapon(fight, mob), order.target_mob)
    tracked = order.target_mob.plus(Condition("tracked", side=mob.side))
    return [fight.happened(f"{mob.name} puts a tracker on {tracked.name}.", tracked, by=mob)]
