"""The physical attacks of a 'Mech: punches, kicks, and scraping off swarmers."""

from collections.abc import Generator, Sequence

from msgspec.structs import replace

from turnwright.common.numbers import divide_up
from turnwright.common.problems import Refusal
from turnwright.events.base import Event, Step
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.battle_armor import locations, to_hit
from turnwright.systems.battle_armor.anatomy import ARMS, LEGS, LOCATIONS, Location
from turnwright.systems.battle_armor.commands import HANDLERS, Kick, Punch, Scrape, as_mech, target_of
from turnwright.systems.battle_armor.damage import Attack, hit_mech, hit_squad
from turnwright.systems.battle_armor.facing import arc
from turnwright.systems.battle_armor.fight import Fight
from turnwright.systems.battle_armor.fitness import stiffness, wrecked_joint
from turnwright.systems.battle_armor.units import Fighter, Mech, Squad

Result = Generator[Event, None, str]


@HANDLERS.on
def punch(order: Punch, fight: Fight) -> Outcome:
    mech, target = _striker(fight, order.unit, "punch", besides="punched"), target_of(fight, order.target)
    needs = {arm: to_hit.blow(fight, mech, arm, target) for arm in _arms(fight, mech, order.arms)}
    fight.deeds[mech.name].blow = "punched"
    results = []
    for arm, need in needs.items():
        fight.limbs_used.add((mech.name, arm))
        result = str(need) if fight.blind else (yield from _strike(fight, mech, arm, need, target))
        results.append(f"{LOCATIONS[arm]} {result}")
    return Receipt("; ".join(results), pending=fight.blind)


@HANDLERS.on
def kick(order: Kick, fight: Fight) -> Outcome:
    mech, target = _striker(fight, order.unit, "kick"), target_of(fight, order.target)
    legs = free_limbs(fight, mech, LEGS)
    if len(mech.legs) < len(LEGS) or not legs:
        raise Refusal(f"{mech.name} needs one leg to stand on, and another that did not fire")
    for leg in LEGS:
        if joint := wrecked_joint(fight.rules, mech, leg):
            raise Refusal(f"{mech.name} cannot kick: the {joint} of its {LOCATIONS[leg]} is wrecked")
    need = to_hit.blow(fight, mech, legs[0], target)
    fight.deeds[mech.name].blow = "kicked"
    if fight.blind:
        return Receipt(str(need), pending=True)
    result = yield from _strike(fight, mech, legs[0], need, target)
    if fight.rules.falls.after_kicks:
        shaken, why = (target, "being kicked") if result == "hit" else (mech, "missing a kick")
        fight.deeds[shaken.name].unbalanced = why
    return Receipt(result)


@HANDLERS.on
def scrape(order: Scrape, fight: Fight) -> Outcome:
    """Scrape swarmers off. A player may order it just in case, so a check does not need a swarm."""
    mech, squad = _striker(fight, order.unit, "scrape"), fight.swarmers(order.unit)
    needs = {arm: to_hit.scrape(fight, mech, arm).within_reach() for arm in _arms(fight, mech, order.arms)}
    if fight.blind:
        fight.deeds[mech.name].blow = "scraped" if squad else ""
        odds = "; ".join(f"{LOCATIONS[arm]} {need}" for arm, need in needs.items())
        return Receipt(odds if squad else f"if it is swarmed by then, {odds}", pending=True)
    if squad is None:
        raise Refusal(f"nothing is swarming {mech.name}")
    fight.deeds[mech.name].blow = "scraped"
    results = []
    for arm, need in needs.items():
        results.append(f"{LOCATIONS[arm]} {(yield from _scrape(fight, mech, arm, need, squad.name))}")
    return Receipt("; ".join(results))


def free_limbs(fight: Fight, mech: Mech, limbs: Sequence[Location]) -> list[Location]:
    """Those that it has and has not used this round, the soundest first."""
    free = [limb for limb in limbs if mech.has(limb) and (mech.name, limb) not in fight.limbs_used]
    return sorted(free, key=lambda limb: sum(stiffness(fight.rules, mech, limb, "blows").values()))


def _striker(fight: Fight, name: str, deed: str, besides: str = "") -> Mech:
    mech = as_mech(fight.outset[name], deed)
    if mech.prone:
        raise Refusal(f"{name} is prone, and cannot {deed}")
    if (blow := fight.deeds[name].blow) not in ("", besides):
        raise Refusal(f"{name} has already {blow} this round")
    return mech


def _arms(fight: Fight, mech: Mech, wanted: Sequence[Location]) -> list[Location]:
    """Those of the arms asked for that are free, or with none asked for, the best."""
    jointed = [arm for arm in wanted or ARMS if not wrecked_joint(fight.rules, mech, arm)]
    if free := free_limbs(fight, mech, jointed):
        return free if wanted else free[:1]
    faults = (f"its {LOCATIONS[arm]} {_why_not_free(fight, mech, arm)}" for arm in wanted or ARMS)
    raise Refusal(f"{mech.name} has no arm free: {', and '.join(faults)}")


def _why_not_free(fight: Fight, mech: Mech, arm: Location) -> str:
    if joint := wrecked_joint(fight.rules, mech, arm):
        return f"has a wrecked {joint}"
    return "has fired or struck this round" if mech.has(arm) else "is gone"


def _force(fight: Fight, mech: Mech, limb: Location) -> tuple[int, Step]:
    blows = fight.rules.blows
    if limb in LEGS:
        return mech.tons // blows.kick_tons, Step(
            "blows", f"{mech.tons} tons / {blows.kick_tons}, rounded down"
        )
    return divide_up(mech.tons, blows.punch_tons), Step(
        "blows", f"{mech.tons} tons / {blows.punch_tons}, rounded up"
    )


def _strike(fight: Fight, mech: Mech, limb: Location, need: to_hit.Need, target: Fighter) -> Result:
    attack, verb = (
        (Attack(mech.name, "kick"), "kicks") if limb in LEGS else (Attack(mech.name, "punch"), "punches")
    )
    hit, step = need.roll(fight, mech.name, f"{attack.name} with the {LOCATIONS[limb]}")
    text = f"{mech.name} {verb} {target.name} with its {LOCATIONS[limb]} and"
    if not hit:
        yield fight.happened(f"{text} misses.", working=[step])
        return "missed"
    damage, force = _force(fight, mech, limb)
    yield fight.happened(f"{text} hits.", working=[step, force])
    if isinstance(target, Squad):
        yield from hit_squad(fight, attack, target.name, damage)
    elif limb in LEGS:
        yield from hit_mech(fight, attack, target.name, damage, locations.on_a_leg(fight, attack, target))
    else:
        spot = locations.punched(fight, attack, arc(target.at, target.facing, mech.at))
        yield from hit_mech(fight, attack, target.name, damage, spot)
    return "hit"


def _scrape(fight: Fight, mech: Mech, arm: Location, need: to_hit.Need, squad: str) -> Result:
    attack, (damage, force) = Attack(mech.name, "punch"), _force(fight, mech, arm)
    scraped, step = need.roll(fight, mech.name, f"scrape with the {LOCATIONS[arm]}")
    if scraped:
        text = f"{mech.name} scrapes {squad} off with its {LOCATIONS[arm]}."
        yield fight.happened(text, replace(fight.squad(squad), swarming=None), working=[step, force])
        yield from hit_squad(fight, attack, squad, damage)
        return "scraped them off"
    text = f"{mech.name} swipes at {squad} with its {LOCATIONS[arm]}, and punches itself."
    yield fight.happened(text, working=[step, force])
    yield from hit_mech(fight, attack, mech.name, damage, locations.punched(fight, attack, "front"))
    return "struck the 'Mech itself"
