"""A post's title, which guards against orders sent for the wrong power or the wrong turn."""

import re
from collections.abc import Callable, Collection, Iterator

from turnwright.common import limits, names
from turnwright.common.calendar import Calendar, Turn
from turnwright.common.frozen import Frozen
from turnwright.common.patterns import regex
from turnwright.common.power_names import PowerNames
from turnwright.common.problems import Problem, Refusal
from turnwright.common.unicode import masked
from turnwright.orders.post import Line, Post

_FILLER = regex(r"\b(?:orders?|for|of|the|my|our|turn)\b|[\W_]")
_SENTENCE_END = regex(r"""[.!?]["')]*$""")
_MOST_WORDS = 8  # beside the power and the turn
_MOST_LINES = 20  # that a title is looked for in


class Title(Frozen):
    """A line as a title: the power and the turn that it names, and its other words."""

    line: Line
    power: str | None
    turn: Turn | None
    words: list[str]
    spelling: str = ""  # of the power, which may be a short name

    @property
    def is_bare(self) -> bool:
        return not self.words

    @property
    def is_full(self) -> bool:
        return bool(self.power and self.turn)


def title_for(power: str, turn: Turn) -> str:
    return f"Orders for {power}, {turn}"


def titles(
    post: Post,
    calendar: Calendar,
    known: PowerNames,
    power: str,
    turn: Turn,
    is_order: Callable[[str], bool],
) -> list[Title]:
    """The lines that are the post's title. It is refused whole if one names another power or turn."""
    found = []
    for line, leads in _candidates(post):
        title = _read(line, calendar, known, power)
        if names.key(line.text) == names.key(title_for(power, turn)):
            title = Title(line, power, turn, [])
        if (title.is_full and title.is_bare) or (
            _is_title(title, leads, known.powers, power) and not is_order(line.text)
        ):
            _check(title, power, turn)
            found.append(title)
        elif line.role == "order":
            break
    return found


def _candidates(post: Post) -> Iterator[tuple[Line, bool]]:
    """The post's first line, those around its first order, and any between that speaks of orders.

    Each comes with whether it leads the post or the orders, where a title may say more than it must.
    """
    lines = [line for line in post.lines if line.role not in ("quoted", "struck", "unticked")]
    first = next((index for index, line in enumerate(lines) if line.role == "order"), 0)
    start = next((index + 1 for index in reversed(range(first)) if lines[index].role == "story"), 0)
    labelled = (index for index in range(start)[:_MOST_LINES] if _says_orders(lines[index]))
    for index in sorted(
        {0, *labelled, *range(start, first)[:_MOST_LINES], *range(first, first + _MOST_LINES)}
    ):
        if index < len(lines) and (index <= first or lines[index].role == "order"):
            yield lines[index], index in (0, first)


def _says_orders(line: Line) -> bool:
    return bool(re.search(r"\borders\b", line.text, re.IGNORECASE))


def _read(line: Line, calendar: Calendar, known: PowerNames, own: str) -> Title:
    power, spelling, rest = _without_name(names.key(line.text[: limits.LINE_LENGTH]), known, own)
    turn, rest = calendar.search(rest) or (None, rest)
    return Title(line, power, turn, _FILLER.sub(" ", masked(rest)).split(), masked(spelling))


def _is_title(title: Title, leads: bool, roster: Collection[str], own: str) -> bool:
    text, is_order_line = masked(names.key(title.line.text)), title.line.role == "order"
    says_orders = _says_orders(title.line)
    if title.is_bare:
        if title.power not in (own, None):
            return leads and says_orders
        return (leads or is_order_line) and bool(title.power or title.turn or says_orders)
    if not (leads and title.turn):
        return False
    if title.power and (says_orders or _opens_with_both(title, text)):
        return True
    if _SENTENCE_END.search(text) or len(title.words) > _MOST_WORDS:
        return False
    rest = " ".join(title.words)
    return bool(title.power or names.nearest(rest, roster) or (is_order_line and not re.search(r"\d", rest)))


def _opens_with_both(title: Title, text: str) -> bool:
    """Whether its other words come after a break, as in `Aurelia, Q1 1001: the night was long.`"""
    found = re.search(rf"[-.:|(] ?(?:the |our |my )?{re.escape(title.words[0])}\b", text)
    before = text[: found.start()] if found else ""
    return title.spelling in before and (title.turn or "").partition("-")[0] in before


def _check(title: Title, power: str, turn: Turn) -> None:
    if title.turn not in (turn, None):
        fault = f"these orders are headed {title.turn}, but the open turn is {turn}"
    elif title.power != power and (title.power or title.words):
        fault = f"these orders are headed {names.quoted(title.line.text)}, not {power}"
    else:
        return
    raise Refusal(
        Problem(f"{fault}, so none was taken; correct that line and send them again", title.line.number)
    )


def _without_name(text: str, known: PowerNames, own: str) -> tuple[str | None, str, str]:
    """The power that the text names first, its spelling, and the rest of the text.

    Of two names that begin alike, the longer is meant. Another power's short name may be an ordinary word,
    so it counts only if there is no other.
    """
    spellings = known.spellings
    meant = {each: spellings[each] for each in known.shortened_in(text)}
    full = {
        names.key(name): known.kept.get(names.key(name), (name,))
        for name in names.within(text, known.powers) + names.within(text, (own,))
    }
    matches = [
        (spelling not in full and own not in powers, *span, spelling, own if own in powers else powers[0])
        for spelling, powers in (meant | full).items()
        if powers and (span := _span(spelling, text))
    ]
    if not matches:
        return None, "", text
    _, start, end, spelling, power = min(matches, key=lambda match: (match[0], match[1], -match[2]))
    return power, spelling, f"{text[:start]} {text[end:]}"


def _span(spelling: str, text: str) -> tuple[int, int] | None:
    """Where the spelling first stands as whole words."""
    letters = masked(text)
    for found in re.finditer(rf"{re.escape(spelling)}(?:'s)?", text):
        start, end = found.span()
        if not re.search(r"\w", letters[start - 1 : start] + letters[end : end + 1]):
            return start, end
    return None
