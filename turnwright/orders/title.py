"""A post's title, which guards against orders sent for the wrong power or the wrong turn."""

import re
from collections.abc import Callable, Iterable, Iterator

from turnwright.common import names
from turnwright.common.calendar import Calendar, Turn
from turnwright.common.problems import Problem, Refusal
from turnwright.orders.post import Line, Post

_FILLER = re.compile(r"\b(orders?|for|of|the|my|our|turn)\b|[\W_]")


def title_for(power: str, turn: Turn) -> str:
    return f"Orders for {power}, {turn}"


def titles(
    post: Post,
    calendar: Calendar,
    roster: Iterable[str],
    power: str,
    turn: Turn,
    is_order: Callable[[str], bool],
) -> list[Line]:
    """The lines that are the post's title. It is refused whole if one names another power or turn."""
    found = []
    for line in _first_lines(post):
        if names.key(line.text) == names.key(title_for(power, turn)):
            found.append(line)
            continue
        if is_order(line.text):
            continue
        name, rest = _without_name(names.key(line.text), roster, power)
        named_turn, rest = calendar.search(rest) or (None, rest)
        bare = not _FILLER.sub("", rest)
        if named_turn and (name or bare or line.role == "order"):
            if named_turn != turn:
                raise _refusal(f"these orders are headed {named_turn}, but the open turn is {turn}", line)
            if name != power and (name or not bare):
                raise _refusal(f"these orders are headed {names.quoted(line.text)}, not {power}", line)
            found.append(line)
        elif bare and name in (power, None) and line.text[:1].isalnum():
            found.append(line)
    return found


def _first_lines(post: Post) -> Iterator[Line]:
    """The first line of the post, and of its orders: a template may be pasted below a story."""
    lines = [line for line in post.lines if line.role not in ("quoted", "struck")]
    yield from lines[:1]
    first = next((line for line in lines if line.role == "order"), None)
    if first is not None and first is not lines[0]:
        yield first


def _without_name(text: str, roster: Iterable[str], own: str) -> tuple[str | None, str]:
    """The power that the text names first. Of two names that begin alike, the longer is meant."""
    matches = [
        (found.start(), -len(found[0]), name, found.end())
        for name in {own, *roster}
        if names.key(name) in text
        and (found := re.search(rf"(?<!\w){re.escape(names.key(name))}('s)?(?!\w)", text))
    ]
    if not matches:
        return None, text
    start, _, name, end = min(matches)
    return name, f"{text[:start]} {text[end:]}"


def _refusal(message: str, line: Line) -> Refusal:
    return Refusal(
        Problem(f"{message}, so none was taken; correct that line and send them again", line.number)
    )
