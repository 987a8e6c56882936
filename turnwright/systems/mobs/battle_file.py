"""From a battle file to the mobs on the field, or to a list of all its faults."""

import re
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from turnwright.battles.combat import Layout
from turnwright.battles.events import Coordinate, Point, spot
from turnwright.battles.figures import Positive, Whole
from turnwright.battles.files import Reader
from turnwright.battles.state import Ground
from turnwright.common import limits, names
from turnwright.common.dice_notation import read_dice
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.common.quantities import Signed
from turnwright.common.toml import Document
from turnwright.systems.mobs.events import E_SCALE, EScaleAttack, Mob, StatBlock
from turnwright.systems.mobs.fight import Profile, profile_of
from turnwright.systems.mobs.rulebook import LOADOUTS, MOST_POWER, SCALES, TARGETS, TERRAIN, Rules

MOST_LEADERSHIP = 100

_ECHELON = regex(r" (?:battalion|division|group|squadron)s?$", re.IGNORECASE)
_BLOCK = (
    "wounds",
    "ap",
    "toughness",
    "ats",
    "deflection",
    "speed",
    "vision",
    "strength",
    "intelligence",
    "attacks",
)
_BLOCK_ONLY = tuple(key for key in _BLOCK if key != "speed")
_MAKE = ("range", "immobile", "unarmed", "targets", "ordnance", "umbral", "size", "firepower")
_MOB_ONLY = ("power", "full", "morale", "shock", "loadout", "carrier", "damage_bonus", "armor_bonus", *_MAKE)

MOST_PERCENT = 10_000
Power = Annotated[int, Meta(ge=1, le=MOST_POWER)]
Percent = Annotated[int, Meta(ge=1, le=MOST_PERCENT)]


class OfficerEntry(Struct):
    side: str
    leadership: Annotated[int, Meta(ge=0, le=MOST_LEADERSHIP)]
    morale: Annotated[int, Meta(ge=1, le=5)] | None = None  # at which the officer's mobs begin


class AttackEntry(Struct):
    damage: str
    range: Positive = 1
    penetration: Whole = 0
    blast: Whole = 0
    skill: Whole = 100


class UnitEntry(Struct):
    side: str
    type: str
    at: tuple[Coordinate, Coordinate] | None = None
    officer: str | None = None
    origin: str = ""

    power: Power | None = None
    full: Power | None = None
    morale: Annotated[int, Meta(ge=1, le=5)] | None = None
    shock: Whole | None = None
    loadout: str | None = None
    carrier: str | None = None
    damage_bonus: Signed | None = None
    armor_bonus: Signed | None = None
    range: Whole | None = None
    immobile: bool | None = None
    unarmed: bool | None = None
    targets: dict[str, Percent] | None = None
    ordnance: Whole | None = None
    umbral: bool | None = None
    size: Whole | None = None
    firepower: Percent | None = None

    wounds: Positive | None = None
    ap: Whole | None = None
    toughness: Whole | None = None
    ats: Whole | None = None
    deflection: Whole | None = None
    speed: Whole | None = None
    vision: Whole | None = None
    strength: Whole | None = None
    intelligence: Whole | None = None
    attacks: dict[str, AttackEntry] | None = None


def lay_out(document: Document, rules: Rules) -> Layout[Mob]:
    return _Deployment(document, rules).layout()


class _Deployment:
    def __init__(self, document: Document, rules: Rules) -> None:
        self.file = Reader(document, "scale", "initiative", "officers", "ground", "terrain")
        self.rules = rules
        self.officers = self.file.table("officers", OfficerEntry, "officer", limits.UNITS)
        self.entries = self.file.table("units", UnitEntry, "unit", limits.UNITS)
        ground, patches = self.file.terrain(TERRAIN)
        self.ground = Ground(ground=ground, patches=patches)
        self.initiative = self.file.value("initiative", Literal["listed", "rolled"], "listed")

    def layout(self) -> Layout[Mob]:
        scale = SCALES[0]
        with self.file.entry("scale"):
            scale = names.choose(self.file.value("scale", str, scale), SCALES, "scale")
        mobs = [mob for name, entry in self.entries.items() if entry and (mob := self._mob(name, entry))]
        self._check_hangars({mob.name: mob for mob in mobs})
        return self.file.layout(mobs, self.ground.ground, self.ground.patches, scale)

    def _mob(self, name: str, entry: UnitEntry) -> Mob | None:
        fields: dict[str, Any] = {
            "name": name,
            "origin": entry.origin,
            "morale": entry.morale or self.rules.morale.start,
        }
        faults = len(self.file.problems)
        parts = {
            "side": self._side,
            "type": self._body,
            "immobile": self._motion,
            "targets": self._arms,
            "officer": self._officer,
            "loadout": self._loadout,
            "carrier": self._carrier,
            "at": self._place,
        }
        for key, part in parts.items():
            with self.file.entry("units", name, key):
                fields |= part(entry, fields)
        self._check_keys(name, entry, fields.get("type"))
        return Mob(**fields) if len(self.file.problems) == faults and "at" in fields else None

    def _side(self, entry: UnitEntry, fields: dict[str, Any]) -> dict[str, Any]:
        return {"side": self.file.side(entry.side)}

    def _body(self, entry: UnitEntry, fields: dict[str, Any]) -> dict[str, Any]:
        kind = names.choose(_ECHELON.sub("", entry.type.strip()), [*self.rules.types, E_SCALE], "type of mob")
        power = (entry.wounds if kind == E_SCALE else entry.power) or 0
        numbers = {
            key: getattr(entry, key) or 0
            for key in ("shock", "damage_bonus", "armor_bonus", "size", "firepower")
        }
        block = _stat_block(entry, self.rules) if kind == E_SCALE else None
        return {"type": kind, "power": power, "full": entry.full or power, "block": block, **numbers}

    def _motion(self, entry: UnitEntry, fields: dict[str, Any]) -> dict[str, Any]:
        if fields.get("block"):
            return {}
        if entry.immobile and entry.speed:
            raise Refusal("an immobile mob has no speed")
        return {"speed": 0 if entry.immobile else entry.speed, "umbral": bool(entry.umbral)}

    def _arms(self, entry: UnitEntry, fields: dict[str, Any]) -> dict[str, Any]:
        if entry.unarmed and entry.targets:
            raise Refusal("an unarmed mob has no targets")
        targets = {} if entry.unarmed else entry.targets
        if targets:
            targets = {names.choose(kind, TARGETS, "kind of target"): n for kind, n in targets.items()}
        return {"targets": targets, "range": entry.range, "ordnance": entry.ordnance}

    def _check_keys(self, name: str, entry: UnitEntry, kind: str | None) -> None:
        strength, others = ("wounds", _MOB_ONLY) if kind == E_SCALE else ("power", _BLOCK_ONLY)
        faults = {key: "a unit of this type has none" for key in others if getattr(entry, key) is not None}
        if getattr(entry, strength) is None:
            faults[strength] = f"a unit of this type needs its {strength}"
        if entry.full and entry.power and entry.full < entry.power:
            faults["full"] = "it cannot be less than the unit's power"
        if kind:
            for key, fault in faults.items():
                with self.file.entry("units", name, key):
                    raise Refusal(fault)
        for arm, attack in (entry.attacks or {}).items():
            with self.file.entry("units", name, "attacks", arm):
                names.checked(arm, "attack")
            with self.file.entry("units", name, "attacks", arm, "damage"):
                read_dice(attack.damage)

    def _officer(self, entry: UnitEntry, fields: dict[str, Any]) -> dict[str, Any]:
        if entry.officer is None:
            return {}
        name = names.choose(entry.officer, self.officers, "officer")
        if (officer := self.officers[name]) is None:
            return {}
        if names.key(officer.side) != names.key(entry.side):
            raise Refusal(f"{name} is on the side {officer.side}, and this unit on {entry.side}")
        morale = entry.morale or officer.morale or self.rules.morale.start
        return {
            "officer": name,
            "leadership": officer.leadership,
            "rank": list(self.officers).index(name),
            "rolls_initiative": self.initiative == "rolled",
            "morale": morale,
        }

    def _loadout(self, entry: UnitEntry, fields: dict[str, Any]) -> dict[str, Any]:
        if entry.loadout is None or fields.get("type", E_SCALE) == E_SCALE:
            return {}
        loadout = names.choose(
            re.sub(r"(?i)anti ", "anti-", entry.loadout.replace("_", " ")), LOADOUTS, "loadout"
        )
        if not any(row[4] == "Special Loadout" for row in self.rules.types[fields["type"]].chart):
            raise Refusal("this type has no Special Loadout")
        return {"loadout": loadout}

    def _carrier(self, entry: UnitEntry, fields: dict[str, Any]) -> dict[str, Any]:
        return (
            {} if entry.carrier is None else {"carrier": names.choose(entry.carrier, self.entries, "carrier")}
        )

    def _place(self, entry: UnitEntry, fields: dict[str, Any]) -> dict[str, Any]:
        """An air mob with a carrier and no square of its own begins on the carrier's."""
        deck = self.entries.get(fields.get("carrier", ""))
        at: Point | None = entry.at or (deck.at if deck else None)
        if at is None and (entry.carrier is None or deck):
            raise Refusal("a unit needs its square, as in at = [0, 0]")
        kind = self.rules.types.get(fields.get("type", ""))
        if at and kind and "Naval" in kind.traits and self.ground.terrain(at) not in ("water", None):
            raise Refusal(f"a naval mob must begin on water, and {spot(at)} is {self.ground.terrain(at)}")
        return {"at": at} if at else {}

    def _check_hangars(self, mobs: dict[str, Mob]) -> None:
        for mob in mobs.values():
            if ship := mobs.get(mob.carrier or ""):
                with self.file.entry("units", mob.name, "carrier"):
                    aboard = [each for each in mobs.values() if each.carrier == ship.name]
                    room = 0 if ship.block else self._profile(ship).has.get("Carrier Group", 0)
                    if "Air" not in self._profile(mob).has or ship.side != mob.side:
                        raise Refusal("only an air mob can have a carrier, and one of its own side")
                    if aboard.index(mob) >= room:
                        raise Refusal(f"{ship.name} has room for {room} of its {len(aboard)} air mobs")

    def _profile(self, mob: Mob) -> Profile:
        return profile_of(mob, self.rules)


def _stat_block(entry: UnitEntry, rules: Rules) -> StatBlock:
    attacks = {name: EScaleAttack(**asdict(attack)) for name, attack in (entry.attacks or {}).items()}
    numbers = {key: getattr(entry, key) or 0 for key in _BLOCK[1:-1]}
    numbers["vision"] = rules.e_scale.vision if entry.vision is None else entry.vision
    return StatBlock(**numbers, attacks=attacks)
