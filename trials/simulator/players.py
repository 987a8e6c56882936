"""What the simulator must know of each system: how to write a sheet or a battle file, and a few words."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

Entries = dict[str, Any]

# Names that hold keywords, markup, digits and letters beyond ASCII, as players' names do.
POWERS = ("Ash", "Birch & Sons", "Synod of Ysmère", "[b]Cedar", "To and For", "<Dún>", "7th *Star*", "楠")
PLACES = ("Rim", "Old Gate", "Port to Port")

_LORDS = Path(__file__).parents[2] / "examples/lords-of-ether/1000-01"


@dataclass(frozen=True)
class Player:
    """`write` gives a campaign's sheet, or a battle's file, from chance and the rules."""

    write: Callable[[Random, Any], Entries]
    words: Callable[[Random, Any], list[str]] = lambda rng, rules: []  # for arguments with no choices


def _some(rng: Random, things: Any, most: int) -> list[Any]:
    return rng.sample(list(things), rng.randint(0, min(most, len(things))))


def _size(rng: Random, usual: int) -> int:
    return rng.choice([0, 1, usual // 10, usual, usual, usual, usual * 7])


def _after_ether(rng: Random, rules: Any) -> Entries:
    usual = {"population": 90, "economy": 400, "trade": 100, "industry": 200, "ether": 60, "logistics": 900}
    designs = {"Lancer": "Small Warship, +Armor", "Pike": "Small Warship, +Weaponry"}
    kinds = [*designs, *rules.units]
    return {
        "home": rng.choice(PLACES),
        "traits": _some(rng, rules.traits, 1),
        "ratings": {name: _size(rng, size) for name, size in usual.items()},
        "stock": {"credits": _size(rng, 900), "ether": _size(rng, 90), "influence": rng.randint(0, 4)},
        "aptitudes": dict.fromkeys(_some(rng, rules.aptitudes, 2), 1),
        "casters": {"Mira": 2},
        "designs": designs,
        "forces": {
            name: {"location": rng.choice(PLACES), "batches": {"Lancer": 3, rng.choice(kinds): 2}}
            for name in ("Home Fleet", "Guard")[: rng.randint(1, 2)]
        },
    }


def _after_ether_words(rng: Random, rules: Any) -> list[str]:
    changes = (f"{rng.choice(['+', '+2 ', '-'])}{name}" for name in _some(rng, rules.upgrades, 2))
    blueprint = ", ".join(
        [rng.choice(list(rules.units)), *changes, *(["Elite"] if rng.random() < 0.1 else [])]
    )
    terms = rng.choice(["year", "minor", "year, significant 2", "wayward 80 IP"])
    return [blueprint, terms, rng.choice(list(rules.units))]


def _homebrew(rng: Random, rules: Any) -> Entries:
    troops = [name for name, item in rules.items.items() if item.mob]
    places = list(rules.places)[:3] or PLACES
    return {
        "home": rng.choice(places),
        "traits": _some(rng, [name for name, trait in rules.traits.items() if trait.points == 1], 1),
        "stock": {name: _size(rng, 300) for name in rules.stocks},
        "forces": {
            "Guard": {"location": rng.choice(places), "batches": dict.fromkeys(troops[:1], rng.randint(1, 3))}
        },
    }


def _lords_of_ether(rng: Random, rules: Any) -> Entries:
    if rng.random() < 0.6:  # the examples have the advantages that open rarer orders
        example = tomllib.loads(rng.choice(sorted(_LORDS.glob("*.toml"))).read_text(encoding="utf-8"))
        return {key: value for key, value in example.items() if key != "name"}
    nation = {"home": rng.choice(PLACES), "population": rng.choice([20, 60]), "subjects": rng.choice([0, 10])}
    areas = [{"name": place, "risk": rng.choice(list(rules.risks))} for place in rng.sample(PLACES, 2)]
    transtellar = {
        "traits": _some(rng, rules.traits, 2),
        "specialization": rng.choice(list(rules.specializations)),
        "members": 40,
        "indentured": rng.choice([0, 10]),
        "areas": areas,
    }
    kind, own = rng.choice([("nation", nation), ("transtellar", transtellar)])

    def features(table: Mapping[str, Any]) -> list[str]:
        return _some(rng, [name for name, each in table.items() if each.only in (None, kind)], 3)

    return own | {
        "kind": kind,
        "advantages": features(rules.advantages),
        "disadvantages": features(rules.disadvantages),
        "military": 200,
        "advancement": {"physics": 400, "destruction": 300, "biology": rng.choice([100, 300])},
        "production": {name: rng.choice([0, 20, 40]) for name in ("industry", "wealth", "research", "ether")},
        "designs": {"Rangers": "Infantry, 5 PP"},
        "forces": {"Guard": {"location": rng.choice(PLACES), "batches": {"Rangers": 4}}},
    }


def _lords_of_ether_words(rng: Random, rules: Any) -> list[str]:
    extras = _some(rng, ("5 units", "creature", "mercenary", "elite"), 1)
    kind = rng.choice(["Infantry", "Vehicles", "Aircraft", "Mages"])
    return [", ".join([kind, f"{rng.choice([1, 5, 10])} PP", *extras])]


def _units(rng: Random, spread: int, make: Callable[[str], Entries]) -> dict[str, Entries]:
    sides = rng.sample(POWERS, rng.choice([2, 2, 3]))
    count = rng.randint(len(sides), 7)
    points = rng.sample([[x, y] for x in range(spread) for y in range(-2, spread)], count)
    return {
        f"Unit {letter}x": {"side": (side := sides[number % len(sides)]), "at": at} | make(side)
        for number, (letter, at) in enumerate(zip("ABCDEFG", points, strict=False))
    }


def _patches(rng: Random, kinds: tuple[str, ...]) -> Entries:
    return {kind: [[rng.randint(-2, 9) for _ in range(4)]] for kind in _some(rng, kinds, 2)}


def _mobs(rng: Random, rules: Any) -> Entries:
    def unit(side: str) -> Entries:
        if rng.random() < 0.15:
            attacks = {"Claw": {"damage": "2d10+4", "skill": 70}, "Beam": {"damage": "1d10", "range": 9}}
            shield = {"ats": rng.randint(0, 2), "deflection": 40}
            return {"type": "E-Scale", "wounds": 20, "ap": 3, "speed": 9, "attacks": attacks} | shield
        kind = rng.choice(list(rules.types))
        return {"type": kind, "power": rng.choice([3, 15, 25, 50]), "officer": f"Officer of {side}"}

    units = _units(rng, rng.choice([6, 12, 40]), unit)
    sides = dict.fromkeys(unit["side"] for unit in units.values())
    return {
        "scale": rng.choice(["operational", "strategic"]),
        **rng.choice([{}, {"ground": "water", "terrain": _patches(rng, ("open", "cover", "difficult"))}]),
        "officers": {f"Officer of {side}": {"side": side, "leadership": rng.randint(2, 9)} for side in sides},
        "units": units,
    }


def _battle_armor(rng: Random, rules: Any) -> Entries:
    def unit(side: str) -> Entries:
        if rng.random() < 0.5:
            weapon = rng.choice(["small laser", "machine gun", "flamer"])
            return {"type": "squad", "weapon": weapon, "troopers": rng.randint(1, 5)}
        guns = ["AC/20", "PPC", "LRM 10", "medium laser", "machine gun"]
        weapons = [f"{gun} in {rng.choice(['left arm', 'right torso'])}" for gun in _some(rng, guns, 3)]
        tons = int(rng.choice(list(rules.structure)))
        return {"type": "mech", "tons": tons, "weapons": weapons, "jump": rng.choice([0, 3])}

    return {"terrain": _patches(rng, ("light woods", "heavy woods")), "units": _units(rng, 5, unit)}


def _troop_quality(rng: Random, rules: Any) -> Entries:
    def unit(side: str) -> Entries:
        leaders = dict.fromkeys(_some(rng, ("commander", "commissar"), 1), True)
        stands = {kind: rng.randint(1, 8) for kind in rng.sample(list(rules.troops), rng.randint(1, 2))}
        arm = rng.choice(["line", "line", "artillery"])
        return {"stands": stands, "markers": rng.randint(0, 9), "speed": 15, "arm": arm} | leaders

    return {"units": _units(rng, 20, unit)}


def _attack_types(rng: Random, rules: Any) -> Entries:
    def weapon() -> Entries:
        kind = rng.choice(["A", "B", "C", "D", "E", "F", "AOE"])
        reach = {} if kind == "A" else {"range": rng.randint(1, 12), "ammo": rng.choice([0, 3, 40])}
        blast = {"radius": 1} if kind == "AOE" else {}
        return {"type": kind, "damage": rng.choice(["1d6", "2d10+1", 3])} | reach | blast

    def unit(side: str) -> Entries:
        weapons = {name: weapon() for name in _some(rng, ("Knife", "Lazer", "Old Gun"), 3)}
        family = rng.choice(["anthro", "alien", "robot"])
        body = {"hp": rng.randint(1, 60), "ar": rng.randint(300, 900), "family": family}
        return body | {"vocation": "mercenary", "skills": ["flotto"], "weapons": weapons}

    return {"units": _units(rng, 6, unit)}


def _spreads(rng: Random, rules: Any) -> list[str]:
    first, second = rng.sample("ABCD", 2)
    return [f"3 at Unit {first}x and 2 at Unit {second}x", f"5 at Unit {first}x"]


PLAYERS = {
    "after-ether": Player(_after_ether, _after_ether_words),
    "lords-of-ether": Player(_lords_of_ether, _lords_of_ether_words),
    "homebrew": Player(_homebrew),
    "mobs": Player(_mobs),
    "battle-armor": Player(_battle_armor, lambda rng, rules: ["left arm", "both arms", "head", "engine"]),
    "troop-quality": Player(_troop_quality),
    "attack-types": Player(_attack_types, _spreads),
}
