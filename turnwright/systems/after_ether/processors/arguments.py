"""The argument types of After Ether's orders."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple, Self

from turnwright.common import names
from turnwright.common.numbers import figure, read_amount
from turnwright.common.problems import Refusal
from turnwright.common.wording import label
from turnwright.orders.arguments import NUMBER, ArgumentType, Lookup, choice_of, literal
from turnwright.processors.arguments import one_of, owned, power_called
from turnwright.systems.after_ether.orders.blueprints import (
    aptitude_words,
    find_in_rulebook,
    read_aptitude,
    read_blueprint,
    read_trait,
)
from turnwright.systems.after_ether.orders.player import Terms
from turnwright.systems.after_ether.rulebook import AREAS, MARKS, Rules
from turnwright.systems.after_ether.state import EtherContext, Nation

_WORD = r"[^\W\d][\w-]*"


class _Buildable(NamedTuple):
    types: tuple[str, ...]
    designs: tuple[str, ...]

    @classmethod
    def of(cls, nation: Nation, rules: Rules) -> Self:
        return cls(tuple(rules.units), tuple(nation.military.designs))


def design_or_type(text: str, nation: Nation, rules: Rules) -> str:
    """One of the nation's designs, or a unit type, whose name is its plain design."""
    return _design_or_type(text, _Buildable.of(nation, rules))


def _design_or_type(text: str, among: _Buildable) -> str:
    if name := _find_buildable(text, among):
        return name
    raise names.unknown(text, list(dict.fromkeys(among.types + among.designs)), "design or unit type")


@lru_cache(maxsize=1024)
def _find_buildable(text: str, among: _Buildable) -> str | None:
    known = tuple(dict.fromkeys(among.types + among.designs))
    return names.same(text, known) or names.find(text, among.designs) or find_in_rulebook(text, known)


def _area(text: str) -> str:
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


def _buildable(nation: Nation, context: EtherContext) -> Iterable[str]:
    return dict.fromkeys([*context.rules.units, *nation.military.designs])


def _casters(nation: Nation, context: EtherContext) -> Iterable[str]:
    return nation.casters


ARGUMENTS: dict[str, ArgumentType[EtherContext]] = {
    "area": ArgumentType(literal(_area), _WORD, choices=lambda *_: AREAS),
    "blueprint": ArgumentType(
        lambda text, context, _: read_blueprint(text, context.rules),
        r"[^:]+",
        choices=lambda context, _: context.rules.units,
    ),
    "buildable": ArgumentType(
        Lookup[EtherContext, _Buildable](
            lambda context, power: _Buildable.of(power_called(context, power), context.rules), _design_or_type
        ),
        choices=owned(_buildable),
    ),
    "mark": ArgumentType(
        lambda text, *_: names.choose(re.sub("(?i)^ether ", "", text), MARKS, "kind of expansion"),
        choices=lambda *_: MARKS,
    ),
    "tempo": choice_of("tempo", lambda context, _: context.rules.tempo, _WORD),
    "aptitude": ArgumentType(
        lambda text, context, _: read_aptitude(text, context.rules),
        r"[^:\d]+",
        show=label,
        choices=lambda context, _: aptitude_words(context.rules),
    ),
    "caster": one_of("caster", _casters, "without `by`, the logistics pool enchants"),
    "duration": choice_of("term", lambda *_: ["quarter", "year"], _WORD),
    "target": choice_of(
        "NPC", lambda context, _: [*context.world.npcs, *context.world.roster], hint="the GM lists NPCs"
    ),
    "terms": ArgumentType(_terms),
}

GM_ARGUMENTS: dict[str, ArgumentType[EtherContext]] = {
    "whole": ArgumentType(_whole, NUMBER, show=figure),
    "trait": ArgumentType(
        lambda text, context, _: read_trait(text, context.rules),
        choices=lambda context, _: context.rules.traits,
    ),
    "npc": choice_of("NPC", lambda context, _: context.world.npcs, hint="`npc NAME is small` lists one"),
    "status": choice_of(
        "NPC status",
        lambda context, _: [*context.rules.meta.size, "immune", "not immune", "gone"],
        rf"(?:not )?{_WORD}",
    ),
    "stance": choice_of(
        "stance", lambda context, _: [*context.rules.meta.ally, "neutral", "rival", "hostile"], _WORD
    ),
}
