"""From a battle file to the detachments on the table, or to a list of all its faults."""

from collections import Counter
from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from turnwright.battles.combat import Layout
from turnwright.battles.figures import Positive, Whole
from turnwright.battles.files import Placed, Reader
from turnwright.common import names
from turnwright.common.problems import require
from turnwright.common.toml import Document
from turnwright.systems.troop_quality.detachment import Arm, Detachment, base_quality
from turnwright.systems.troop_quality.rulebook import LEADERS, LEVELS, Rules


class DetachmentEntry(Placed):
    quality: str | None = None
    troops: str | None = None
    stands: Positive | dict[str, Whole] | None = None
    price: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None
    markers: Whole = 0
    commander: bool = False
    commissar: bool = False
    leaders: bool = False
    supreme: bool = False
    arm: Arm = "line"
    speed: Whole | None = None


def lay_out(document: Document, rules: Rules) -> Layout[Detachment]:
    file = Reader(document)
    return file.layout(file.units(DetachmentEntry, partial(_detachment, file, rules)))


def _detachment(file: Reader, rules: Rules, name: str, side: str, entry: DetachmentEntry) -> Detachment:
    """`quality` is the level that was paid for. With nothing else to go by, it is the base quality too."""
    level, troops, stands = None, None, Counter[str]()
    with file.entry("units", name, "quality"):
        level = None if entry.quality is None else names.choose(entry.quality, LEVELS, "quality")
    with file.entry("units", name, "troops"):
        troops = None if entry.troops is None else _kind(entry.troops, rules)
        require(not (troops and isinstance(entry.stands, dict)), "its stands already say what its troops are")
    troops = troops or (rules.supreme.quality if entry.supreme else level) or LEVELS[0]
    if isinstance(entry.stands, dict):
        with file.entry("units", name, "stands"):
            for kind, count in entry.stands.items():
                stands[_kind(kind, rules)] += count
            require(stands.total(), "a detachment needs at least one stand")
    elif entry.stands:
        stands[troops] = entry.stands
    _check_base_is_known(file, name, entry)

    unit = Detachment(
        name=name,
        side=side,
        at=entry.at,
        troops=next(iter(+stands), troops),
        stands=dict(+stands),
        base_price=entry.price,
        leaders=tuple(leader for leader in LEADERS if getattr(entry, leader)),
        arm=entry.arm,
        speed=entry.speed,
        markers=entry.markers,
    )
    return (
        replace(unit, upgrade=LEVELS.index(level) - LEVELS.index(base_quality(unit, rules)))
        if level
        else unit
    )


def _check_base_is_known(file: Reader, name: str, entry: DetachmentEntry) -> None:
    if entry.troops is None and not isinstance(entry.stands, dict) and not entry.supreme:
        with file.entry("units", name, "quality"):
            require(
                entry.quality is not None, "a detachment needs its quality, its troops or a table of stands"
            )
        with file.entry("units", name, "price"):
            require(entry.price is None, 'a price starts from a base quality, as in troops = "regular"')


def _kind(text: str, rules: Rules) -> str:
    return names.choose(text, [*LEVELS, *rules.troops], "level or kind of troops")
