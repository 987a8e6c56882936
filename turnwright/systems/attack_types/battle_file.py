"""From a battle file to the personas on the field, or to a list of all its faults."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct, field

from turnwright.battles.combat import Layout
from turnwright.battles.figures import Positive, Whole
from turnwright.battles.files import Placed, Reader
from turnwright.common import names
from turnwright.common.problems import require
from turnwright.common.quantities import Signed
from turnwright.common.toml import Document
from turnwright.systems.attack_types.persona import MOST, Family, Persona, Weapon, read_damage
from turnwright.systems.attack_types.rulebook import AttackType, Rating, Rolls, Rules

Count = Annotated[int, Meta(ge=0, le=MOST)]


class WeaponEntry(Struct):
    type: AttackType
    damage: str | Count
    name: str | None = None
    bonus: Signed | None = None
    max_roll: Rating | None = None
    range: Positive | None = None
    radius: Whole | None = None
    attacks: Rolls | None = None
    ammo: Count | None = None


class PersonaEntry(Placed):
    hp: Annotated[int, Meta(ge=1, le=MOST)]
    ar: Rating
    family: Family = "anthro"
    vocation: str = ""
    skills: Annotated[tuple[str, ...], Meta(max_length=50)] = ()
    speed: Whole | None = None
    bonus: Signed = 0
    max_roll: Rating | None = None
    weapon: WeaponEntry | None = None
    weapons: Annotated[dict[str, WeaponEntry], Meta(max_length=20)] = field(default_factory=dict)


def lay_out(document: Document, rules: Rules) -> Layout[Persona]:
    file = Reader(document)
    return file.layout(file.units(PersonaEntry, partial(_persona, file)))


def _persona(file: Reader, name: str, side: str, entry: PersonaEntry) -> Persona:
    arms: dict[tuple[str, ...], tuple[str, WeaponEntry]] = {}
    if entry.weapon:
        arms["weapon",] = entry.weapon.name or "weapon", entry.weapon
    arms |= {("weapons", called): (each.name or called, each) for called, each in entry.weapons.items()}
    weapons: list[Weapon] = []
    for path, (called, arm) in arms.items():
        for key, fault in _faults(arm, entry.family).items():
            with file.entry("units", name, *path, key):
                require(getattr(arm, key) is None, fault)
        with file.entry("units", name, *path, "damage"):
            read_damage(str(arm.damage))
        with file.entry("units", name, *path):
            require(not names.same(called, (each.name for each in weapons)), f"{called} is listed twice")
            weapons.append(_weapon(names.checked(called, "weapon"), arm, entry))
    return Persona(
        name=name,
        side=side,
        at=entry.at,
        hp=entry.hp,
        ar=entry.ar,
        family=entry.family,
        vocation=names.checked(entry.vocation, "vocation") if entry.vocation else "",
        skills=tuple(names.checked(skill, "skill") for skill in entry.skills),
        speed=entry.speed,
        weapons=tuple(weapons),
    )


def _faults(arm: WeaponEntry, family: Family) -> dict[str, str]:
    """The keys that this weapon may not have, and why."""
    faults = {}
    if arm.type == "A":
        faults["ammo"] = "type A uses no ammunition"
        if arm.range != 1:
            faults["range"] = "type A reaches only an adjacent hex"
    if arm.type != "AOE":
        faults["radius"] = "only an area attack has a radius"
    if arm.type not in ("A", "B"):
        faults["attacks"] = f"type {arm.type} has a fixed number of rolls"
    elif family == "anthro" and arm.attacks != 1:
        faults["attacks"] = 'only a persona with family = "alien" or "robot" can have more attacks'
    return faults


def _weapon(name: str, arm: WeaponEntry, holder: PersonaEntry) -> Weapon:
    return Weapon(
        name,
        arm.type,
        str(arm.damage).strip(),
        bonus=holder.bonus if arm.bonus is None else arm.bonus,
        max_roll=holder.max_roll if arm.max_roll is None else arm.max_roll,
        range=1 if arm.type == "A" else arm.range,
        radius=arm.radius or 0,
        attacks=arm.attacks,
        ammo=arm.ammo,
    )
