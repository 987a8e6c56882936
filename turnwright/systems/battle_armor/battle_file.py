"""From a battle file to the squads and 'Mechs on the table, or to a list of all its faults."""

from collections.abc import Iterator
from itertools import cycle
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from turnwright.battles.combat import Layout
from turnwright.battles.events import spot
from turnwright.battles.figures import Positive, Whole
from turnwright.battles.files import Placed, Reader
from turnwright.battles.geometry import straight_line
from turnwright.common import names
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal, require
from turnwright.common.toml import Document
from turnwright.common.wording import listed
from turnwright.systems.battle_armor.anatomy import LOCATIONS, PLATES, REAR, Location, Plate, read_location
from turnwright.systems.battle_armor.facing import read_facing
from turnwright.systems.battle_armor.rulebook import Hexes, Rules, Skill
from turnwright.systems.battle_armor.units import Fighter, Mech, Part, Squad

T = TypeVar("T")

_TERRAIN = ("open", "light woods", "heavy woods")
_TYPES = {
    "squad": "squad",
    "elemental": "squad",
    "battle armor": "squad",
    "mech": "mech",
    "battlemech": "mech",
}
_KEYS = {
    "squad": ("weapon", "troopers", "salvos", "swarming", "anti_mech"),
    "mech": ("tons", "weapons", "piloting", "walk", "jump", "armor", "facing", "prone"),
}
_MOUNTED = regex(r"(?:([1-9][0-9]?) ?x? )?(.+?)(?: in (?:the |its )?(.+)| ?\((.+)\))?")


class UnitEntry(Placed):
    type: str
    gunnery: Skill | None = None

    weapon: str | None = None
    troopers: Positive | None = None
    salvos: Whole | None = None
    swarming: str | None = None
    anti_mech: Skill | None = None

    tons: Positive | None = None
    weapons: Annotated[list[str], Meta(max_length=100)] | None = None
    piloting: Skill | None = None
    walk: Hexes | None = None
    jump: Hexes | None = None
    armor: dict[str, Whole] | None = None
    facing: str | None = None
    prone: bool | None = None


def lay_out(document: Document, rules: Rules) -> Layout[Fighter]:
    return _Deployment(Reader(document, "ground", "terrain"), rules).layout()


class _Deployment:
    def __init__(self, file: Reader, rules: Rules) -> None:
        self.file, self.rules = file, rules
        self.swarmers: dict[str, str] = {}  # by the 'Mech that they are on

    def layout(self) -> Layout[Fighter]:
        ground, patches = self.file.terrain(_TERRAIN)
        units = {unit.name: unit for unit in self.file.units(UnitEntry, self._unit)}
        for unit in list(units.values()):
            if isinstance(unit, Squad) and unit.swarming:
                with self.file.entry("units", unit.name, "swarming"):
                    units[unit.name] = self._aboard(unit, unit.swarming, units)
        return self.file.layout(list(units.values()), ground, patches)

    def _unit(self, name: str, side: str, entry: UnitEntry) -> Fighter:
        kind = _TYPES[names.choose(names.plain(entry.type).lstrip("'"), _TYPES, "type of unit")]
        for key in (key for other, keys in _KEYS.items() if other != kind for key in keys):
            with self.file.entry("units", name, key):
                require(getattr(entry, key) is None, f"a {kind} has none; it can have {listed(_KEYS[kind])}")
        return self._squad(name, side, entry) if kind == "squad" else self._mech(name, side, entry)

    def _squad(self, name: str, side: str, entry: UnitEntry) -> Squad:
        rules = self.rules.squad
        troopers, weapon = entry.troopers or rules.troopers, rules.weapons[0]
        with self.file.entry("units", name, "troopers"):
            require(troopers <= rules.troopers, f"a squad has at most {rules.troopers} troopers")
        with self.file.entry("units", name, "weapon"):
            weapon = self._weapon(_or(entry.weapon, weapon), rules.weapons)
        suit = rules.armor + rules.body
        return Squad(
            name=name,
            side=side,
            at=entry.at,
            weapon=weapon,
            gunnery=_or(entry.gunnery, self.rules.to_hit.gunnery),
            suit=suit,
            suits=(suit,) * troopers + (0,) * (rules.troopers - troopers),
            salvos=_or(entry.salvos, rules.salvos),
            swarming=entry.swarming,
            anti_mech=entry.anti_mech,
        )

    def _mech(self, name: str, side: str, entry: UnitEntry) -> Mech:
        rules, facing = self.rules, None
        tons = int(next(iter(rules.structure)))  # stands in for faulty tons, so that other faults are found
        with self.file.entry("units", name, "tons"):
            require(
                str(entry.tons) in rules.structure, f"a mech needs its tons: {listed(rules.structure, 'or')}"
            )
            tons = _or(entry.tons, tons)
        with self.file.entry("units", name, "facing"):
            facing = None if entry.facing is None else read_facing(entry.facing)
        structure = self._structure(tons)
        armor = self._armor(structure)
        for text, points in (entry.armor or {}).items():
            with self.file.entry("units", name, "armor", text):
                armor[read_location(text, PLATES)] = points
        return Mech(
            name=name,
            side=side,
            at=entry.at,
            tons=tons,
            gunnery=_or(entry.gunnery, rules.to_hit.gunnery),
            piloting=_or(entry.piloting, rules.mech.piloting),
            walk=_or(entry.walk, rules.mech.walk),
            jump=entry.jump or 0,
            armor=armor,
            structure=structure,
            weapons=self._mounted(name, entry.weapons or []),
            facing=facing,
            prone=bool(entry.prone),
        )

    def _structure(self, tons: int) -> dict[Location, int]:
        centre, side, arm, leg = self.rules.structure[str(tons)]
        points = (self.rules.mech.head_structure, centre, side, side, arm, arm, leg, leg)
        return dict(zip(LOCATIONS, points, strict=True))

    def _armor(self, structure: dict[Location, int]) -> dict[Plate, int]:
        rules = self.rules.mech
        armor: dict[Plate, int] = {location: points * rules.armor for location, points in structure.items()}
        for torso, rear in REAR.items():
            armor[rear] = int(armor[torso] * rules.rear_share)
            armor[torso] -= armor[rear]
        return armor | {"H": rules.head_armor}

    def _mounted(self, name: str, texts: list[str]) -> tuple[Part, ...]:
        """From entries such as `PPC`, `2 medium lasers` and `AC/10 in right arm`."""
        parts: list[Part] = []
        most = self.rules.mech.weapons
        torsos: Iterator[Location] = cycle(("RT", "LT"))
        for text in texts:
            with self.file.entry("units", name, "weapons"):
                if not (found := _MOUNTED.fullmatch(names.key(text))):
                    raise Refusal("a weapon needs a name")
                weapon, place = self._weapon(found[2], tuple(self.rules.weapons)), found[3] or found[4]
                location = read_location(place, LOCATIONS) if place else None
                number = int(found[1] or 1)
                require(len(parts) + number <= most, f"a mech has room for {most} weapons")
                parts += [Part(weapon, location or next(torsos)) for _ in range(number)]
        return tuple(parts)

    def _weapon(self, text: str, allowed: tuple[str, ...]) -> str:
        meant = [name for name in self.rules.weapons_called(text) if name in allowed]
        require(len(meant) < 2, f"{names.quoted(text)} could be the {listed(meant, 'or the')}")
        return meant[0] if meant else names.choose(text, allowed, "weapon for this unit called")

    def _aboard(self, squad: Squad, text: str, units: dict[str, Fighter]) -> Squad:
        mechs = [each.name for each in units.values() if isinstance(each, Mech) and each.side != squad.side]
        host = units[names.choose(text, mechs, "enemy mech called")]
        touching = straight_line(host.at, squad.at) <= self.rules.field.contact
        require(touching, f"it is not in base contact with {host.name}, at {spot(host.at)}")
        first = self.swarmers.setdefault(host.name, squad.name)
        require(first == squad.name, f"{first} is already swarming {host.name}")
        return replace(squad, swarming=host.name, at=host.at)


def _or(given: T | None, default: T) -> T:
    return default if given is None else given
