"""Categories, features, fusions and designs, as people write them on a sheet or in an order."""

import re
from collections.abc import Iterable
from typing import get_args

from turnwright.common import limits, names
from turnwright.common.numbers import read_amount
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.orders.arguments import NUMBER
from turnwright.systems.lords_of_ether.events import Design, Fusion, Held, Mark
from turnwright.systems.lords_of_ether.rulebook import CATEGORIES, MAGIC, MEMBERS, TECHNOLOGY, Rules

_MARKS: tuple[Mark, ...] = get_args(Mark)
_UNDRAFTED = ("automated", "clones", "creature", "mercenary")
_OTHER_WORDS = {
    "physics/mathematics": "physics",
    "mathematics": "physics",
    "transmorgification": "transmogrification",
    "citizens": "population",
    "slaves": "subjects",
    "core": "members",
    "core members": "members",
    "indentured members": "indentured",
    "associate members": "associates",
    "robots": "automated",
    "superweapon": "super weapon",
    "danger": "danger zone",
    "calculated": "calculated risk",
    "risk": "calculated risk",
    "risky": "calculated risk",
    "magical ineptitude": "Ineptitude",
    "technological ineptitude": "Ineptitude",
    "fear and loathing": "Fear and Loathing in Lords of Ether",
    "to the stars": "To the Stars!",
    "weak neighbors": "Weak Neighbours",
    "dissatisfied": "Dissatisfied Population",
    "angry": "Angry Population",
    "rebellious": "Rebellious Population",
}


def read_word(text: str, known: Iterable[str], what: str) -> str:
    """One of some words of the game, however it is usually written."""
    known = list(known)
    spaced = text.replace("_", " ").replace("-", " ")
    usual = _OTHER_WORDS.get(names.find(spaced, _OTHER_WORDS) or "", "")
    return (
        names.find(text, known)
        or names.find(spaced, known)
        or (usual if usual in known else names.choose(text, known, what))
    )


def read_category(text: str) -> str:
    return read_word(text, CATEGORIES, "category")


def read_feature(text: str, rules: Rules, what: str = "advantage, disadvantage or trait") -> Held:
    """A name, then any choice in brackets, as in `Mystical Members (associates)`."""
    parts = re.fullmatch(r"([^(:]+)[(:]([^()]+)\)?", text.strip())
    name, choice = (parts[1].strip(), " ".join(parts[2].split())) if parts else (text, "")
    if whole := names.same(f"{name} ({choice})", rules.features):
        return Held(whole)
    kinds = [each for each in rules.features if names.key(each).startswith(f"{names.key(name)} (")]
    if kinds and not names.same(name, rules.features):
        raise Refusal(f"write one of {listed(kinds, 'or')}")
    name = read_word(name, rules.features, what)
    match rules.features[name].choice:
        case "category" if choice:
            return Held(name, read_category(choice))
        case "category":
            raise Refusal(f"{name} needs a category, as in `{name} (mental)`")
        case "members":
            return Held(name, read_word(choice or MEMBERS[0], MEMBERS, "kind of member"))
        case None if choice:
            raise Refusal(f"{name} takes nothing in brackets")
    return Held(name, choice and names.checked(choice, "choice"))


def read_fusion(levels: Iterable[tuple[str, int]]) -> Fusion:
    pairs = [(read_category(text), level) for text, level in levels]
    technology, magic = ([pair for pair in pairs if pair[0] in side] for side in (TECHNOLOGY, MAGIC))
    if len(technology) != 1 or len(magic) != 1:
        named = listed(category for category, _ in pairs) or "nothing"
        raise Refusal(f"a fusion joins one technological category and one magical, not {named}")
    return Fusion(*technology[0], *magic[0])


def read_design(text: str, rules: Rules) -> Design:
    """Terms in any order, as in `Aircraft, 6 PP, 25 units, draft 1,000, elite`. Only the price is needed."""
    figures: dict[str, int] = {}
    words: list[str] = []
    for term in filter(None, map(str.strip, re.split(r"(?<!\d),|,(?!\d)", text[: limits.LINE_LENGTH]))):
        found = re.fullmatch(rf"(?i)({NUMBER}) ?(pp|units?|men|draft)|(draft) ({NUMBER})", term)
        if found is None:
            words.append(read_word(term, [*rules.units, *_MARKS], "unit type or mark"))
            continue
        number, what = found[1] or found[4], (found[2] or found[3]).casefold()
        if (what := what if what in ("pp", "draft") else "units") in figures:
            raise Refusal(f"the design gives its {what.replace('pp', 'price')} twice")
        figures[what] = 0 if (what, number) == ("draft", "0") else read_amount(number)
    if "pp" not in figures:
        raise Refusal("a design needs a price, as in `Vehicles, 6 PP, draft 1,000`")
    types = [word for word in dict.fromkeys(words) if word in rules.units] or [rules.building.usual_type]
    if len(types) > 1:
        raise Refusal(f"a design has one type, not {listed(types)}")
    usual, marks = rules.units[types[0]], tuple(mark for mark in _MARKS if mark in words)
    units = figures.get("units", usual.units)
    people = max(units if usual.draft is None else usual.draft, rules.building.least_for(units))
    draft = _draft(figures.get("draft"), people, marks)
    return Design(units, figures["pp"], types[0], draft, marks)


def _draft(stated: int | None, usual: int, marks: tuple[Mark, ...]) -> int:
    exempt = next((mark for mark in marks if mark in _UNDRAFTED), None)
    if exempt and stated:
        raise Refusal(f"a design marked {exempt} has no draft")
    if not exempt and stated == 0:
        raise Refusal(f"only a design marked {listed(_UNDRAFTED, 'or')} has no draft")
    return 0 if exempt else stated or usual
