"""The shape of `rulebook.toml`, which says what each setting means."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from turnwright.battles.figures import Positive, Share, Whole
from turnwright.battles.state import BattleRules
from turnwright.common import names
from turnwright.common.dice_notation import read_dice
from turnwright.common.problems import Refusal
from turnwright.common.quantities import Signed
from turnwright.projections.rulebook import Fault, Settings

Distance = tuple[Whole, Whole]  # by scale
ByMorale = tuple[Signed, Signed, Signed, Signed, Signed]
Row = tuple[Positive, str, Whole, Whole, str]  # power, damage, penetration, shock, tactic
Quality = Literal["positron", "ignores AP", "ignores Swarm", "ignites", "water only"]
Target = Literal["ground", "air", "ship", "submarine", "E-Scale", "AT Field"]

LOADOUTS = {
    "Anti-Air": "Anti-Air",
    "Anti-Armor": "Anti-Armor",
    "Massed Firepower": "Massed Firepower Loadout",
}
TARGETS = ("ground", "air", "ship", "submarine", "umbral", "larger", "smaller")
MOST_POWER = 1_000_000
SCALES = ("operational", "strategic")
TERRAIN = ("open", "difficult", "cover", "water")


def ranked(tactic: str) -> tuple[str, int]:
    """A chart's `Armor Plating (5)` as a name and a rank."""
    found = re.fullmatch(r"(.+) \((\d{1,3})\)", tactic)
    return (found[1], int(found[2])) if found else (tactic, 0)


class Command(Settings):
    unled_points: Annotated[int, Meta(ge=0, le=100)]
    unled_leadership: Whole
    action: Positive
    stacking: Whole


class FieldRules(Settings):
    point_blank: Distance
    too_close: Whole
    slow_ground: Positive
    cover_slows: bool


class Recovery(Settings):
    rest: Whole
    each_round: Whole
    second_retreat: Whole


class Morale(Settings):
    start: Annotated[int, Meta(ge=1, le=5)]
    gauge: Positive
    die: Positive
    deals: ByMorale
    shock: ByMorale
    takes: ByMorale
    armor: ByMorale
    surcharge: tuple[Whole, Whole, Whole, Whole, Whole]


class Sight(Settings):
    submarines: Distance
    operational_sonar: Whole


class EScale(Settings):
    shock: Whole
    capital_ship_shock: Whole
    vision: Whole


class Doctrine(Settings):
    broken: Share
    reorganize: Share
    patience: tuple[Whole, Whole]  # rounds, by scale
    stalemate: Positive = 3
    bombardment: Positive = 20  # rounds


class Massed(Settings):
    hit: Whole = 16
    ap: Whole = 6
    least: Whole = 2
    shock: Whole = 20
    terms: Whole = 50
    terms_die: Annotated[int, Meta(ge=2, le=1000)] = 100


class Figures(Settings):
    """The numbers of a trait or a tactic. Each uses only some."""

    text: str
    dice: str = ""
    damage: Signed = 0
    penetration: Whole = 0
    shock: Whole = 0
    blast: Whole = 0
    reach: Distance | None = None
    power: Whole = 0
    amount: Whole = 0
    uses: Whole | None = None
    cooldown: Whole = 0
    qualities: tuple[Quality, ...] = ()
    against: tuple[Target, ...] = ()
    ruling: bool = False


class MobType(Settings):
    speed: Distance
    range: Distance
    vision: Whole
    ap: Whole
    traits: tuple[str, ...]
    chart: Annotated[tuple[Row, ...], Meta(min_length=1)]
    least_range: Distance = (0, 0)


class Rules(BattleRules, kw_only=True):
    command: Command
    field: FieldRules
    recovery: Recovery
    morale: Morale
    sight: Sight
    e_scale: EScale
    doctrine: Doctrine
    massed: Massed = Massed()
    traits: dict[str, Figures]
    tactics: dict[str, Figures]
    types: dict[str, MobType]

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        for name, tactic in self.tactics.items():
            yield from _dice_faults(("tactics", name, "dice"), tactic.dice)
        for name, kind in self.types.items():
            yield from self._type_faults(("types", name), kind)

    def _type_faults(self, path: tuple[str, ...], kind: MobType) -> Iterator[Fault]:
        powers = [row[0] for row in kind.chart]
        if powers != sorted(set(powers)) or powers[0] != 1:
            yield (*path, "chart"), "its rows must rise in power from 1"
        for row in kind.chart:
            yield from _dice_faults((*path, "chart"), row[1])
        tactics = [ranked(row[4])[0] for row in kind.chart if row[4]]
        if "Special Loadout" in tactics:
            tactics += [name for name in LOADOUTS.values() if name not in self.traits]
        for key, named, known in (("traits", kind.traits, self.traits), ("chart", tactics, self.tactics)):
            for each in (each for each in named if each not in known):
                yield (*path, key), f"there is no {names.quoted(each)}{names.suggestion(each, known)}"


def _dice_faults(path: tuple[str, ...], text: str) -> Iterator[Fault]:
    try:
        if text:
            read_dice(text)
    except Refusal as refusal:
        yield path, str(refusal)
