"""Names from a file, made fit for orders."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count

from turnwright.common import limits, names, unicode
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem
from turnwright.common.wording import first_few
from turnwright.maps.layout import PLAINS, SEA

_JOINERS = "\u200c\u200d"  # invisible, but allowed in a name
_WATER = regex(r"(?:.* )?(?:sea|ocean|water|lake)s?(?: zone)?")


def valid_name(text: str) -> str:
    """The text without what a name cannot hold. It is blank if nothing is left."""
    spaced = re.sub(r"[:#\s]", " ", text)
    kept = "".join(each for each in spaced if unicode.is_printable(each) or each in _JOINERS)
    name = " ".join(kept.split())[: limits.NAME_LENGTH].strip()
    return name if names.key(name) else ""


def distinct_names(given: Sequence[str], kinds: Sequence[str]) -> tuple[list[str], list[Problem]]:
    """A valid name for each, no two alike. One with no name is numbered among its kind, as `Sea 3` is."""
    wanted = [valid_name(text) for text in given]
    reserved = {names.key(name) for name in wanted}
    taken: set[str] = set()
    last: Counter[str] = Counter()
    chosen, changes = [], []
    for text, name, kind in zip(given, wanted, kinds, strict=True):
        if not name or names.key(name) in taken:
            stem = name[: limits.NAME_LENGTH - 7].strip() or kind
            for number in count(max(last[stem] + 1, 2 if name else 1)):
                if names.key(f"{stem} {number}") not in reserved:
                    break
            name, last[stem] = f"{stem} {number}", number
            reserved.add(names.key(name))
        taken.add(names.key(name))
        chosen.append(name)
        if text.strip() and name != " ".join(text.split()):
            changes.append(f"{names.quoted(_shown(text))} is now {names.quoted(name)}")
    warning = f"names must differ, and be fit for orders, so {first_few(changes)}"
    return chosen, [Problem(warning)] if changes else []


def owners_named(given: Sequence[str]) -> tuple[dict[str, str], list[Problem]]:
    """A valid name for each owner. Spellings that differ only as `North` and `NORTH` do are one owner."""
    first: dict[str, str] = {}
    for text in given:
        first.setdefault(names.key(text), text)
    chosen, warnings = distinct_names(list(first.values()), ["Power"] * len(first))
    by_key = dict(zip(first, chosen, strict=True))
    return {text: by_key[names.key(text)] for text in given}, warnings


def terrain_named(text: str) -> tuple[str, bool]:
    """The terrain that a file's word means, and whether it is water."""
    terrain = valid_name(text.lower()) or PLAINS
    if terrain in ("ocean", "water", "sea zone"):
        return SEA, True
    return PLAINS if terrain == "land" else terrain, bool(_WATER.fullmatch(terrain))


def _shown(text: str) -> str:
    return "".join(each if unicode.is_printable(each) else "?" for each in text[: 2 * limits.NAME_LENGTH])
