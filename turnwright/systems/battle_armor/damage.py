"""What a hit does: to one trooper of a squad, or to a 'Mech's armor, structure and components."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from turnwright.common.frozen import Frozen
from turnwright.common.wording import counted
from turnwright.events.base import Step
from turnwright.processors.context import Events
from turnwright.systems.battle_armor.anatomy import (
    ARM_OF,
    INWARD,
    LOCATIONS,
    PLATES,
    REAR,
    UNDER,
    Location,
    Plate,
    plate_of,
)
from turnwright.systems.battle_armor.fight import Fight, Rolled
from turnwright.systems.battle_armor.units import Mech, Part


class Attack(Frozen):
    """Where hits come from. `by` rolls all their dice, which are keyed by the attack's name."""

    by: str
    name: str
    occasion: str = ""  # keeps apart the dice of like attacks that are made outside a round

    def throw(self, fight: Fight, what: str, count: int = 2, sides: int = 6) -> Rolled:
        return fight.throw(self.by, f"{self.name}{self.occasion}, {what}", count, sides)


@dataclass(frozen=True)
class Spot:
    """Where a hit lands on a 'Mech, and the rolls that say so."""

    location: Location
    from_behind: bool = False
    critical: bool = False  # it brings a critical roll even if the armor holds
    working: tuple[Step, ...] = ()

    @classmethod
    def on(cls, plate: Plate, *working: Step, from_behind: bool = False, critical: bool = False) -> "Spot":
        return cls(UNDER[plate], from_behind or plate != UNDER[plate], critical, working)


def in_groups(total: int, size: int) -> list[int]:
    return [min(size, total - dealt) for dealt in range(0, total, size)]


def hit_squad(fight: Fight, attack: Attack, name: str, damage: int, working: Iterable[Step] = ()) -> Events:
    squad = fight.squad(name)
    if not squad.troopers:
        yield fight.happened(f"The {attack.name} finds no trooper of {name} alive.", working=working)
        return
    faces = [attack.throw(fight, "trooper", 1).total] if squad.troopers > 1 else []
    while faces and faces[-1] not in squad.living:
        faces.append(attack.throw(fight, "trooper", 1).total)
    picked = [Step("squads", f"trooper: 1d6 shows {', then '.join(map(str, faces))}")] if faces else []
    yield from hit_trooper(fight, attack, name, (faces or squad.living)[-1], damage, [*working, *picked])


def hit_trooper(
    fight: Fight, attack: Attack, name: str, number: int, damage: int, working: Iterable[Step] = ()
) -> Events:
    squad = fight.squad(name)
    was = squad.suits[number - 1]
    taken = min(damage, was)
    text = f"The {attack.name} does {damage} to trooper {number} of {name}: {was} → {was - taken}"
    hurt = replace(squad.with_suit(number, was - taken), damage=squad.damage + taken)
    yield fight.happened(f"{text}, killed." if taken == was else f"{text}.", hurt, working=working)


def hit_mech(fight: Fight, attack: Attack, name: str, damage: int, spot: Spot) -> Events:
    location, working = spot.location, list(spot.working)
    while not fight.mech(name).has(location) and location in INWARD:
        working.append(Step("damage", f"the {LOCATIONS[location]} is gone, so the hit passes inward"))
        location = INWARD[location]
    mech, plate = fight.mech(name), plate_of(location, spot.from_behind)
    hurt, report = _absorb(mech, plate, damage)
    text = f"The {attack.name} does {damage} to {name}'s {PLATES[plate]}: {report}."
    yield fight.happened(text, hurt, working=working)
    if hurt.has(location):
        for _ in range(spot.critical + (hurt.structure[location] < mech.structure[location])):
            yield from _critical_roll(fight, attack, name, location)
    elif (excess := damage - (hurt.damage - mech.damage)) and location in INWARD:
        passed = Step("damage", f"what the {LOCATIONS[location]} could not take passes inward")
        inward = Spot(INWARD[location], spot.from_behind, working=(passed,))
        yield from hit_mech(fight, attack, name, excess, inward)


def _absorb(mech: Mech, plate: Plate, damage: int) -> tuple[Mech, str]:
    """The 'Mech once one location has taken all it can of some damage, and that in words."""
    location = UNDER[plate]
    armor, structure = mech.armor[plate], mech.structure[location]
    outer = min(damage, armor)
    inner = min(damage - outer, structure)
    hurt = replace(
        mech,
        armor=mech.armor | {plate: armor - outer},
        structure=mech.structure | {location: structure - inner},
        damage=mech.damage + outer + inner,
    )
    report = [f"armor {armor} → {armor - outer}"] if outer else []
    report += [f"structure {structure} → {structure - inner}"] if inner else []
    if inner and not hurt.has(location):
        with_arm = location in ARM_OF and mech.has(ARM_OF[location])
        hurt = hurt.losing(location)
        report.append("and it is lost" + (" with its arm" if with_arm else ""))
    return hurt, ", ".join(report) or "nothing is left there"


def _critical_roll(fight: Fight, attack: Attack, name: str, location: Location) -> Events:
    mech, criticals = fight.mech(name), fight.rules.criticals
    if not mech.has(location):
        return
    rolled, place = attack.throw(fight, "critical"), f"{name}'s {LOCATIONS[location]}"
    working = [Step("criticals", rolled.words)]
    if rolled.total >= criticals.severs and location not in REAR:
        yield fight.happened(f"A critical roll blows off {place}.", mech.losing(location), working=working)
        return
    hits = criticals.hits[rolled.total - 2]
    outcome = counted(hits, "critical hit") if hits else "no critical hit"
    yield fight.happened(f"A critical roll on {place}: {outcome}.", working=working)
    for _ in range(hits):
        yield from _critical_hit(fight, attack, name, location)


def _critical_hit(fight: Fight, attack: Attack, name: str, location: Location) -> Events:
    mech, place = fight.mech(name), f"{name}'s {LOCATIONS[location]}"
    components = [Part(each, location) for each in fight.rules.criticals.components(location)]
    sound = [
        *_without(components, mech.criticals),
        *(each for each in mech.weapons if each.location == location),
    ]
    if not sound:
        yield fight.happened(f"Nothing in {place} is left to wreck.")
        return
    part, working = sound[0], []
    if len(sound) > 1:
        rolled = attack.throw(fight, "component", 1, len(sound))
        part = sound[rolled.total - 1]
        working = [Step("components", f"{rolled.words}, among {', '.join(each.name for each in sound)}")]
    component = fight.rules.components.get(part.name)
    if component and component.piloting and fight.rules.falls.after_criticals:
        fight.deeds[name].unbalanced = f"the hit on its {part.name}"
    hurt = replace(mech, criticals=(*mech.criticals, part), weapons=tuple(_without(mech.weapons, [part])))
    yield fight.happened(f"A critical hit strikes the {part.name} in {place}.", hurt, working=working)


def _without(parts: Iterable[Part], gone: Iterable[Part]) -> list[Part]:
    """Each that is gone takes away one of its like."""
    left = list(parts)
    for part in gone:
        if part in left:
            left.remove(part)
    return left
