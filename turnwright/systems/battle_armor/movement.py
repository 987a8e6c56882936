"""The movement phase, with the two ways to shake off swarmers that belong to it."""

from msgspec.structs import replace

from turnwright.battles.events import Point, spot
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.processors.context import Events
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.battle_armor import commands, falls, to_hit
from turnwright.systems.battle_armor.commands import HANDLERS, as_mech, check_not_swarming
from turnwright.systems.battle_armor.damage import Attack
from turnwright.systems.battle_armor.facing import heading
from turnwright.systems.battle_armor.fight import Fight
from turnwright.systems.battle_armor.fitness import Gait, is_toppled, speed, unsteadiness
from turnwright.systems.battle_armor.paths import closing
from turnwright.systems.battle_armor.units import Fighter, Mech, Squad

_GAITS: dict[type, Gait] = {kind: gait for gait, kind in commands.TRAVEL.items()}
_PAST: dict[Gait, str] = {"walk": "walked", "run": "run", "jump": "jumped"}


@HANDLERS.on
def let_go(order: commands.LetGo, fight: Fight) -> Outcome:
    squad = fight[order.unit]
    if not isinstance(squad, Squad) or not squad.swarming:
        raise Refusal(f"{squad.name} is not swarming anything")
    fight.deeds[squad.name].move = "let go"
    yield fight.happened(f"{squad.name} lets go of {squad.swarming}.", replace(squad, swarming=None))
    return Receipt()


@HANDLERS.on
def stand(order: commands.Stand, fight: Fight) -> Outcome:
    mech, deeds = as_mech(fight[order.unit], "stand up"), fight.deeds[order.unit]
    if not mech.prone:
        raise Refusal(f"{mech.name} is not prone")
    if is_toppled(fight.rules, mech):
        raise Refusal(f"{mech.name} is too badly damaged to stand")
    if deeds.tried_to_stand:
        raise Refusal(f"{mech.name} has already tried to stand up this round")
    need = to_hit.piloting(fight, mech, "falls").within_reach()
    deeds.tried_to_stand, deeds.gait, deeds.spent = True, "walk", fight.rules.movement.stand
    if fight.blind:
        yield fight.happened(f"{mech.name} stands up.", replace(mech, prone=False))
        return Receipt(str(need), pending=True)
    stood, step = need.roll(fight, mech.name, "standing up")
    text = f"{mech.name} {'stands' if stood else 'fails to stand'} up."
    yield fight.happened(text, replace(mech, prone=not stood), working=[step])
    if not stood:
        yield from falls.fall(fight, mech.name)
    return Receipt("it stood up" if stood else "it fell again")


@HANDLERS.on
def travel(order: commands.Walk | commands.Run | commands.Jump | commands.Move, fight: Fight) -> Outcome:
    unit, deeds = fight[order.unit], fight.deeds[order.unit]
    _check_free_to_move(fight, unit)
    if order.facing:
        as_mech(unit, "have a facing")
    gait = _GAITS.get(type(order)) or _gait_for(fight, unit, order)
    goal = _goal(fight, unit, order, gait)
    if goal == unit.at:
        if order.facing:
            yield from _turn(fight, fight.mech(unit.name), order.facing)
        return Receipt(f"it is already as close to {order.other} as it can get")
    deeds.gait, deeds.hexes, deeds.move = gait, fight.hexes(unit.at, goal), _PAST[gait]
    deeds.spent += deeds.hexes
    distance = counted(deeds.hexes, "hex", "hexes")
    yield fight.happened(
        f"{unit.name} {gait}s {distance} to {spot(goal)}.", *_moved(fight, unit, goal, order)
    )
    if isinstance(unit, Mech) and gait != "walk" and not fight.blind:
        yield from _land(fight, unit.name, gait)
    return Receipt(
        f"{distance} to {spot(goal)}" if order.other else distance, pending=fight.blind and not order.point
    )


@HANDLERS.on
def retreat(order: commands.Retreat, fight: Fight) -> Outcome:
    unit, too_close = fight[order.unit], fight.rules.field.too_close
    _check_free_to_move(fight, unit)
    if near := [each.name for each in fight.enemies(unit) if fight.hexes(unit.at, each.at) <= too_close]:
        raise Refusal(f"{unit.name} cannot retreat with {near[0]} within {too_close} hexes")
    yield fight.happened(f"{unit.name} retreats from the field.", replace(unit, out="retreated"))
    return Receipt()


@HANDLERS.on
def drop(order: commands.Drop, fight: Fight) -> Outcome:
    mech, deeds, cost = (
        as_mech(fight[order.unit], "drop prone"),
        fight.deeds[order.unit],
        fight.rules.movement.drop,
    )
    if mech.prone:
        raise Refusal(f"{mech.name} is already prone")
    if deeds.gait == "jump":
        raise Refusal(f"{mech.name} cannot drop prone in a round in which it jumps")
    if deeds.spent and hexes_left(fight, mech, deeds.gait or "walk") < cost:
        raise Refusal(
            f"to drop prone takes {counted(cost, 'hex', 'hexes')}, and {mech.name} has used its move"
        )
    deeds.gait, deeds.spent = deeds.gait or "walk", deeds.spent + cost
    need = to_hit.drop(fight, mech)
    if fight.blind or not fight.swarmers(mech.name):
        yield fight.happened(f"{mech.name} drops prone.", replace(mech, prone=True))
        return Receipt(str(need), pending=True) if fight.swarmers(mech.name) else Receipt()
    yield from _shake(fight, Attack(mech.name, "drop"), need, fight.rules.shaking.drop_damage)
    yield from falls.hit_the_ground(fight, mech.name, "throws itself down")
    return Receipt("the swarmers held on" if fight.swarmers(mech.name) else "the swarmers were shaken off")


@HANDLERS.on
def face(order: commands.Face, fight: Fight) -> Outcome:
    yield from _turn(fight, as_mech(fight[order.unit], "have a facing"), order.facing)
    return Receipt()


def hexes_left(fight: Fight, unit: Fighter, gait: Gait) -> int:
    return max(speed(fight.rules, unit, gait) - fight.deeds[unit.name].spent, 0)


def _check_free_to_move(fight: Fight, unit: Fighter) -> None:
    check_not_swarming(unit)
    if isinstance(unit, Mech) and unit.prone:
        raise Refusal(f"{unit.name} is prone, and must `stand up` to move")
    if move := fight.deeds[unit.name].move:
        raise Refusal(f"{unit.name} has already {move} this round")


def _gait_for(fight: Fight, unit: Fighter, order: commands.Travel) -> Gait:
    """A squad jumps, as that costs it nothing. A 'Mech walks, unless only a run would get it to a point."""
    if isinstance(unit, Squad):
        return "jump" if speed(fight.rules, unit, "jump") else "walk"
    too_far = order.point and fight.hexes(unit.at, order.point) > hexes_left(fight, unit, "walk")
    return "run" if too_far and speed(fight.rules, unit, "run") else "walk"


def _goal(fight: Fight, unit: Fighter, order: commands.Travel, gait: Gait) -> Point:
    left, stood = hexes_left(fight, unit, gait), fight.deeds[unit.name].tried_to_stand
    if not speed(fight.rules, unit, gait):
        raise Refusal(f"{unit.name} cannot {gait}")
    if stood and (gait == "jump" or not left):
        raise Refusal(f"{unit.name} cannot also {gait} in the round in which it stands up")
    if order.point is None:
        assert order.other is not None
        return closing(fight, unit.at, fight[order.other].at, left, longest=gait == "jump")
    if order.point == unit.at:
        raise Refusal(f"{unit.name} is already at {spot(unit.at)}")
    if (hexes := fight.hexes(unit.at, order.point)) > left:
        most = f"{left} ({left * fight.rules.field.hex} inches)" + (" once it has stood up" if stood else "")
        raise Refusal(f"{spot(order.point)} is {hexes} hexes away, and {unit.name} can {gait} {most}")
    return order.point


def _moved(fight: Fight, unit: Fighter, goal: Point, order: commands.Travel) -> list[Fighter]:
    """The unit at its goal, with any squad that is on it."""
    if isinstance(unit, Squad):
        return [replace(unit, at=goal)]
    facing, squad = order.facing or (unit.facing and heading(unit.at, goal)), fight.swarmers(unit.name)
    return [replace(unit, at=goal, facing=facing), *([replace(squad, at=goal)] if squad else [])]


def _turn(fight: Fight, mech: Mech, facing: str) -> Events:
    yield fight.happened(f"{mech.name} faces {facing}.", replace(mech, facing=facing))


def _land(fight: Fight, name: str, gait: Gait) -> Events:
    mech, shaking = fight.mech(name), fight.rules.shaking
    if gait == "jump":
        need = to_hit.piloting(fight, mech, "shaking_off", {"a jump": shaking.jump})
        yield from _shake(fight, Attack(name, "jump"), need, shaking.jump_damage)
    if unsteadiness(fight.rules, mech):
        yield from falls.keep_footing(fight, name, f"its {gait}")


def _shake(fight: Fight, attack: Attack, need: to_hit.Need, damage: str) -> Events:
    if (squad := fight.swarmers(attack.by)) is None:
        return
    shaken, step = need.roll(fight, attack.by, attack.name)
    if not shaken:
        yield fight.happened(f"{squad.name} holds on through {attack.by}'s {attack.name}.", working=[step])
        return
    text = f"{attack.by}'s {attack.name} shakes {squad.name} off."
    yield fight.happened(text, replace(squad, swarming=None), working=[step])
    yield from falls.crush(fight, attack, squad.name, damage)
