"""What a heading's other words mean: `Gold (gp)` is the stock, and `Gold (per turn)` is not."""

import re

from turnwright.common import names
from turnwright.common.patterns import regex
from turnwright.common.structs import Path
from turnwright.importers.tables.figures import CURRENCY, SCALE, UNIT

REMARK = regex(r"\s*[(\[]([^()\[\]]*)[)\]]")

_SCALE = regex(rf"(?<![a-z])(?:{SCALE}s?|000s?)(?![a-z])", re.IGNORECASE)
_HARMLESS = regex(
    rf"(?>(?:{_SCALE.pattern}|{CURRENCY}|[\d\W]|\b(?:{UNIT}|in|of|to|out|on|hand|us|current|now|total|stocks?|"
    r"stockpile|stored|banked|held|treasury|reserves?|balance|amount|ratings?|level|score|count|number|"
    r"official|full|people|persons|souls|units|ton(?:ne)?s|percent|dollars|km2?|km²|sq)\b)*)",
    re.IGNORECASE,
)
_FLOW = (
    r"per|each|every|income|revenue|upkeep|expenses?|costs?|spent|spending|production|output|yield|growth|"
    r"gains?|change|net|rate|(?:year|month|week|quarter|dai)ly|annual"
)
_ANOTHER_FIGURE = regex(
    rf"\b(?:{_FLOW}|last|previous|next|max|maximum|cap|capacity|rank|owed|debt)\b|/ ?(?:t|yr|turn|year)\b"
    r"|\+/?-|±|\+$|[Δδ∆]",
    re.IGNORECASE,
)
_PERIOD = regex(r"(?:per |each |/ ?)(?:turn|year|quarter|month|week)")


def is_harmless(heading: str, path: Path) -> bool:
    """Whether a heading that names this field says no more than the field's unit or range."""
    own = _words(path)
    rest = " ".join(word for word in re.split(r"([^\W_]+)", names.key(heading)) if word not in own)
    if ("%" in rest and path[0] == "stock") or re.search(r"\+|±|∆", rest):
        return False
    if any(re.fullmatch(_FLOW, word) for word in own):  # `Income (per turn)` is just the income
        heading = _PERIOD.sub("", names.key(heading))
    remarks = (names.key(remark) for remark in REMARK.findall(heading))
    return all(remark in own or _HARMLESS.fullmatch(remark) for remark in remarks)


def names_another_figure(words: str, path: Path = ()) -> bool:
    """Whether these few words, above or below a heading, make it a flow, a limit or an old value."""
    is_flow = any(re.fullmatch(_FLOW, word) for word in _words(path))
    return len(words.split()) <= 3 and not is_flow and bool(_ANOTHER_FIGURE.search(names.plain(words)))


def scale_in(heading: str) -> str | None:
    """The remark that gives a heading a scale, as `millions` does."""
    return next((remark for remark in REMARK.findall(heading) if _SCALE.search(remark)), None)


def _words(path: Path) -> set[str]:
    return {word for part in path for word in re.findall(r"[^\W_]+", names.key(str(part)))}
