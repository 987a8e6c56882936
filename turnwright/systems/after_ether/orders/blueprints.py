"""Reads a design: a unit type, then `+Upgrade`, `+2 Upgrade`, `-Downgrade`, `Elite` and the like."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from turnwright.common import names
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.common.wording import label
from turnwright.systems.after_ether.events import Blueprint
from turnwright.systems.after_ether.rulebook import Rules

_BETWEEN_PARTS = regex(r"[,;]| (?=[+-](?! ?\d+ ?(?:[,;]|$)))")
_CHANGE = [
    regex(r"(?P<sign>[+-]) ?(?:(?P<times>\d{1,3}) ?(?:x )?)?(?P<name>[^\W\d].*?)(?<! x\d)"),
    regex(r"(?P<sign>[+-]) ?(?P<name>[^\W\d].*) x(?P<times>\d)"),
    regex(r"(?P<name>[^\W\d].*) (?P<sign>[+-]) ?(?P<times>\d{1,3})"),
]
_WITHOUT = regex(r"(?:without|no) (.+?)(?: aptitude)?", re.IGNORECASE)
_COLLARS = regex(r"\+?(\d{1,6}) (?:docking )?collars?", re.IGNORECASE)
_DP_AS_CARGO = regex(r"(\d{1,6}) DP (?:as|to|for) (?:cargo|CP)", re.IGNORECASE)


def read_blueprint(text: str, rules: Rules) -> Blueprint:
    first, *parts = (part.strip() for part in _BETWEEN_PARTS.split(names.plain(" ".join(text.split()))))
    if found := re.fullmatch(r"elite (.+)", first, re.IGNORECASE):
        first, parts = found[1], [*parts, "Elite"]
    blueprint = Blueprint(from_rulebook(first, {name: name for name in rules.units}, "unit type"))
    for part in filter(None, parts):
        blueprint = _with_part(blueprint, part, rules)
    return blueprint


def read_aptitude(text: str, rules: Rules, *others: str) -> str:
    return from_rulebook(text, aptitude_words(rules, *others), "aptitude")


def aptitude_words(rules: Rules, *others: str) -> dict[str, str]:
    """An aptitude goes by its own name or, where it is the same thing, by its upgrade's."""
    words = {label(name): name for name in (*rules.aptitudes, *others)}
    for name, aptitude in rules.aptitudes.items():
        spellings = (aptitude.upgrade, *rules.upgrades[aptitude.upgrade].also)
        if names.find(label(name), spellings):
            words = dict.fromkeys(spellings, name) | words
    return words


def read_trait(text: str, rules: Rules) -> str:
    return from_rulebook(text, {name: name for name in rules.traits}, "trait")


def from_rulebook(text: str, meanings: Mapping[str, str], what: str) -> str:
    if word := find_in_rulebook(text, tuple(meanings)):
        return meanings[word]
    raise names.unknown(text, list(meanings), what)


def find_in_rulebook(text: str, words: tuple[str, ...]) -> str | None:
    """A name from the rulebook, in which a hyphen, an underscore and a space are all the same."""
    spaced = _spaced(words)
    word = names.find(_with_spaces(names.plain(text)), spaced)
    return spaced[word] if word else names.find(text, words)


@lru_cache(maxsize=64)
def _spaced(words: tuple[str, ...]) -> dict[str, str]:
    return {_with_spaces(word): word for word in words}


def _with_spaces(text: str) -> str:
    return text.replace("-", " ").replace("_", " ")


def _with_part(blueprint: Blueprint, part: str, rules: Rules) -> Blueprint:
    if part.casefold() in ("elite", "+elite"):
        return replace(blueprint, elite=True)
    if found := _WITHOUT.fullmatch(part):
        return replace(blueprint, without=tuple(sorted({*blueprint.without, read_aptitude(found[1], rules)})))
    if found := _COLLARS.fullmatch(part):
        return replace(blueprint, collars=blueprint.collars + int(found[1]))
    if found := _DP_AS_CARGO.fullmatch(part):
        return replace(blueprint, dp_as_cargo=blueprint.dp_as_cargo + int(found[1]))
    found = next(filter(None, (pattern.fullmatch(part) for pattern in _CHANGE)), None)
    if found is None or int(found["times"] or 1) == 0:
        raise Refusal(
            f"{names.quoted(part)} is no part of a design: write +Upgrade, +2 Upgrade, -Downgrade or Elite"
        )
    spellings = {word: name for name, upgrade in rules.upgrades.items() for word in (name, *upgrade.also)}
    name = from_rulebook(found["name"], spellings, "upgrade")
    before, change = blueprint.changes.get(name, 0), int(found["sign"] + (found["times"] or "1"))
    if before * change < 0:
        raise Refusal(f"{name} cannot be both an upgrade and a downgrade")
    return replace(blueprint, changes=blueprint.changes | {name: before + change})
