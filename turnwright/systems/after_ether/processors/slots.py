"""What may fill the blanks of After Ether's orders."""

import re
from typing import Any

from turnwright.common import names
from turnwright.common.numbers import figure, read_amount
from turnwright.common.problems import Refusal
from turnwright.common.wording import label
from turnwright.orders.grammar import NUMBER, Slot
from turnwright.processors.forces.books import FORCE_ORDER_SLOTS, FORCE_RULING_SLOTS
from turnwright.processors.slots import Found, one_of, owner
from turnwright.systems.after_ether.orders.blueprints import (
    from_rulebook,
    read_aptitude,
    read_blueprint,
    read_trait,
)
from turnwright.systems.after_ether.orders.player import Terms
from turnwright.systems.after_ether.rulebook import AREAS, MARKS, Rules
from turnwright.systems.after_ether.state import EtherTable, Nation

_WORD = r"[^\W\d][\w-]*"


def design_or_type(text: str, nation: Nation, rules: Rules) -> str:
    """One of the nation's designs, or a unit type, whose name is its plain design."""
    known = {name: name for name in (*rules.units, *nation.designs)}
    return (
        names.same(text, known)
        or names.find(text, nation.designs)
        or from_rulebook(text, known, "design or unit type")
    )


def _area(text: str, *_: object) -> str:
    if names.find(text, ["population", "economy"]):
        raise Refusal(f"{text} cannot be expanded: it grows by itself as the year ends")
    return names.choose(text, AREAS, "area")


def _whole(text: str, *_: object) -> int:
    return 0 if text == "0" else read_amount(text)


def _terms(text: str, *_: object) -> Terms:
    terms: dict[str, Any] = {}
    for term in re.split(r"(?<!\d),|, ", names.key(text)):
        term = term.strip()
        if term in ("year", "a year", "for a year", "year-long"):
            terms["year_long"] = True
        elif term == "minor":
            terms["minor"] = True
        elif found := re.fullmatch(rf"significant(?: ({NUMBER}))?", term):
            terms["significance"] = read_amount(found[1] or "1")
        elif found := re.fullmatch(rf"wayward(?: military)? ({NUMBER}) ?ip", term):
            terms["wayward_ip"] = read_amount(found[1])
        else:
            raise Refusal(
                f"{names.quoted(term)} is no term: there are year, minor, significant [N] and wayward N IP"
            )
    if "minor" in terms and "significance" in terms:
        raise Refusal("a meta-action cannot be both minor and significant")
    return Terms(**terms)


def _target(text: str, table: EtherTable, _: Found) -> str:
    return names.choose(text, [*table.world.npcs, *table.world.roster], "NPC", "the GM lists NPCs")


def _status(text: str, table: EtherTable, _: Found) -> str:
    return names.choose(text, [*table.rules.meta.size, "immune", "not immune", "gone"], "NPC status")


def _stance(text: str, table: EtherTable, _: Found) -> str:
    return names.choose(text, [*table.rules.meta.ally, "neutral", "rival", "hostile"], "stance")


_SHARED: dict[str, Slot[Any]] = {
    "area": Slot(_area, _WORD),
    "blueprint": Slot(lambda text, table, _: read_blueprint(text, table.rules), r"[^:]+"),
    "buildable": Slot(lambda text, table, found: design_or_type(text, owner(table, found), table.rules)),
}

ORDER_SLOTS: dict[str, Slot[Any]] = {
    **FORCE_ORDER_SLOTS,
    **_SHARED,
    "mark": Slot(lambda text, *_: names.choose(re.sub("(?i)^ether ", "", text), MARKS, "kind of expansion")),
    "tempo": Slot(lambda text, table, _: names.choose(text, table.rules.tempo, "tempo"), _WORD),
    "aptitude": Slot(lambda text, table, _: read_aptitude(text, table.rules), r"[^:\d]+", show=label),
    "caster": one_of("caster", lambda nation, _: nation.casters, "without `by`, the logistics pool enchants"),
    "term": Slot(lambda text, *_: names.choose(text, ["quarter", "year"], "term"), _WORD),
    "target": Slot(_target),
    "terms": Slot(_terms),
}

RULING_SLOTS: dict[str, Slot[Any]] = {
    **FORCE_RULING_SLOTS,
    **_SHARED,
    "whole": Slot(_whole, NUMBER, show=figure),
    "trait": Slot(lambda text, table, _: read_trait(text, table.rules)),
    "npc": Slot(
        lambda text, table, _: names.choose(text, table.world.npcs, "NPC", "`npc NAME is small` lists one")
    ),
    "status": Slot(_status, rf"(?:not )?{_WORD}"),
    "stance": Slot(_stance, _WORD),
}
