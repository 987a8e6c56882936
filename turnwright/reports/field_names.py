"""What the fields of `show` are called in words."""

from collections.abc import Mapping
from typing import Any

from turnwright.common.wording import heading, label

# By the first part of a path, what its second part stands for.
_FIGURES = {
    "ratings": "{} rating",
    "effective": "{} rating, with modifiers",
    "year_start": "{} rating at the start of the year",
    "aptitudes": "aptitude for {}",
    "advancement": "advancement in {}",
    "allowance": "{} allowance",
    "secret": "{}, which is secret",
    "stock": "{}",
    "derived": "{}",
}
_THINGS = {
    "tracks": "{}",
    "forces": "{}",
    "areas": "{}",
    "designs": "design {}",
    "projects": "project {}",
    "works": "work {}",
    "expansion": "expansion of {}",
    "bases": "base at {}",
    "batches": "batches of {}",
    "number": "number of {}",
}
_ASPECTS = {"paid": "amount paid", "due": "turn due", "steps": "steps done", "loads": "load", "holds": ""}


def in_words(path: str, view: Mapping[str, Any]) -> str:
    """`stock.ip` is "IP", and `forces.Home Fleet.units.Lancer` is "Home Fleet, units of Lancer"."""
    group, *below = _keys(path, view)
    if "designs" not in view:  # a game of items, which come one at a time
        group, *below = ["number" if key == "batches" else key for key in (group, *below)]
    if not below:
        return heading(group)
    name, *aspect = below
    if group in _FIGURES:
        words = _FIGURES[group].format(label(f"{group}.{name}"))
    else:
        words = _THINGS.get(group, label(group) + ", {}").format(name)
    if aspect:
        parts = [_ASPECTS.get(aspect[0], label(aspect[0])), *aspect[1:]]
        words += ", " + " of ".join(filter(None, parts))
    return words[:1].upper() + words[1:]


def _keys(path: str, view: object) -> list[str]:
    """The parts of a path. A name may hold dots itself, and only the view shows where it ends."""
    if not isinstance(view, Mapping):
        return path.split(".")
    if path in view:
        return [path]
    key = max((key for key in view if path.startswith(f"{key}.")), key=len, default=None)
    return path.split(".") if key is None else [key, *_keys(path[len(key) + 1 :], view[key])]
