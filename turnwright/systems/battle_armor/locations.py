"""Rolling where a hit lands on a 'Mech."""

from turnwright.events.base import Step
from turnwright.systems.battle_armor.anatomy import LEGS, LOCATIONS
from turnwright.systems.battle_armor.damage import Attack, Spot
from turnwright.systems.battle_armor.facing import Arc
from turnwright.systems.battle_armor.fight import Fight
from turnwright.systems.battle_armor.units import Mech


def anywhere(fight: Fight, attack: Attack, arc: Arc) -> Spot:
    rows, rolled = fight.rules.locations, attack.throw(fight, "location")
    row = {"left": rows.left, "right": rows.right}.get(arc, rows.front)
    step = Step("damage", f"location from the {arc}: {rolled.words}")
    critical = rolled.total in rows.critical_on
    return Spot.on(row[rolled.total - 2], step, from_behind=arc == "rear", critical=critical)


def swarmed(fight: Fight, attack: Attack) -> Spot:
    rolled = attack.throw(fight, "location")
    step = Step("swarming", f"location on the swarm row: {rolled.words}")
    return Spot.on(fight.rules.locations.swarm[rolled.total - 2], step, critical=True)


def punched(fight: Fight, attack: Attack, arc: Arc) -> Spot:
    rolled = attack.throw(fight, "location", 1)
    step = Step("damage", f"location on the punch row: {rolled.words}")
    return Spot.on(fight.rules.locations.punch[rolled.total - 1], step, from_behind=arc == "rear")


def on_a_leg(fight: Fight, attack: Attack, mech: Mech, critical: bool = False) -> Spot:
    if len(mech.legs) == 1:
        return Spot.on(mech.legs[0], Step("damage", "its only leg"), critical=critical)
    rolled = attack.throw(fight, "leg", 1)
    leg = LEGS[rolled.total > 3]
    return Spot.on(leg, Step("damage", f"{rolled.words}, for the {LOCATIONS[leg]}"), critical=critical)
