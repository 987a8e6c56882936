"""What a squad in base contact can do in place of shooting: attack a leg, or swarm."""

from msgspec.structs import replace

from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.events.base import Step
from turnwright.processors.context import Events
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.battle_armor import locations, to_hit
from turnwright.systems.battle_armor.commands import HANDLERS, LegAttack, Swarm, check_not_swarming
from turnwright.systems.battle_armor.damage import Attack, hit_mech
from turnwright.systems.battle_armor.fight import Fight
from turnwright.systems.battle_armor.units import Mech, Squad


@HANDLERS.on
def attack_a_leg(order: LegAttack, fight: Fight) -> Outcome:
    squad, mech = _parties(fight, order, "make a leg attack")
    need = to_hit.leg_attack(fight, squad, mech)
    if fight.deeds[mech.name].leg_attacked:
        raise Refusal(f"{mech.name} has already been the target of a leg attack this round")
    if not mech.legs:
        raise Refusal(f"{mech.name} has no leg left")
    fight.deeds[mech.name].leg_attacked, fight.deeds[squad.name].climb = True, "made a leg attack"
    if fight.blind:
        return Receipt(str(need), pending=True)
    attack = Attack(squad.name, "leg attack")
    hit, step = need.roll(fight, squad.name, attack.name)
    text = f"{squad.name} makes a leg attack on {mech.name} and {'hits' if hit else 'misses'}."
    yield fight.happened(text, working=[step])
    if hit:
        spot = locations.on_a_leg(fight, attack, mech, critical=True)
        yield from hit_mech(fight, attack, mech.name, fight.rules.leg_attack.damage, spot)
    return Receipt("hit" if hit else "missed")


@HANDLERS.on
def swarm(order: Swarm, fight: Fight) -> Outcome:
    squad, mech = _parties(fight, order, "swarm")
    need = to_hit.swarm(fight, squad, mech)
    if others := fight.swarmers(mech.name):
        raise Refusal(f"{others.name} is already swarming {mech.name}")
    fight.deeds[squad.name].climb = "tried to swarm"
    if fight.blind:
        return Receipt(str(need), pending=True)
    climbed, step = need.roll(fight, squad.name, "swarm")
    if not climbed:
        yield fight.happened(f"{squad.name} tries to swarm {mech.name} and fails.", working=[step])
        return Receipt("failed")
    aboard = replace(fight.squad(squad.name), swarming=mech.name, at=mech.at)
    yield fight.happened(f"{squad.name} swarms {mech.name}.", aboard, working=[step])
    return Receipt("it climbed on")


def tear_in(fight: Fight) -> Events:
    """The attack of each squad that was already swarming as the phase began."""
    for squad in fight.outset.values():
        if isinstance(squad, Squad) and squad.host:
            attack, each = Attack(squad.name, "swarm"), fight.rules.weapons[squad.weapon].damage
            step = Step(
                "swarming", f"{counted(squad.troopers, 'trooper')} at {each} each, with no roll to hit"
            )
            yield fight.happened(
                f"{squad.name} tears into {squad.host} with its {squad.weapon}.", working=[step]
            )
            yield from hit_mech(
                fight, attack, squad.host, squad.troopers * each, locations.swarmed(fight, attack)
            )


def _parties(fight: Fight, order: LegAttack | Swarm, deed: str) -> tuple[Squad, Mech]:
    squad, mech = fight.outset[order.unit], fight.outset[order.target.name]
    if not isinstance(squad, Squad):
        raise Refusal(f"{squad.name} is a 'Mech, and only a squad can {deed}")
    if not isinstance(mech, Mech):
        raise Refusal(f"{mech.name} is a squad, and this is an attack on a 'Mech")
    check_not_swarming(squad)
    if done := fight.deeds[squad.name].climb or ("fired" if fight.fired[squad.name] else ""):
        raise Refusal(f"{squad.name} has already {done} this round")
    return squad, mech
