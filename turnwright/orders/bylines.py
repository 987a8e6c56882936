"""The lines in which a chat client or a forum says who wrote a message, and when."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from turnwright.common.patterns import regex
from turnwright.common.unicode import masked
from turnwright.orders.markup import CONDITION

CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:\s?[ap]\.?m\b\.?)?"
_MONTH = (
    r"(?:january|february|march|april|may|june|july|august|september|october|november|december"
    r"|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.?)"
)
_WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun)"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = (
    rf"(?:{_WEEKDAY},? )?"
    rf"(?:\d{{1,4}}[-/.]\d{{1,2}}[-/.]\d{{1,4}}|(?:{_MONTH} {_DAY}|{_DAY} {_MONTH})(?:,? '?\d{{2,4}})?)"
)
_NEAR_DAY = rf"(?:today|yesterday|{_WEEKDAY}|heute|gestern|aujourd.hui|hier|hoy|ayer|hoje|ontem|oggi|ieri)"
_TIME = rf"(?:(?:(?:{_DATE}|{_NEAR_DAY}),? (?:(?:at|um|à|a las|às|alle) )?)?{CLOCK}(?: uhr)?(?:, {_DATE})?)"
_AGO = r"(?:(?:an?|\d+) (?:moment|minute|hour|day|week|month)s? ago|\d{1,2}[mhd](?: ago)?)"
_WHEN = rf"(?:{_TIME}|{_DATE}|{_AGO})"
_AUTHOR = r"(?P<author>[^\s:>#*•+-][^:]{0,59}?)"
_WITH_AUTHOR = [
    regex(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:\[{_TIME}\] ?|{_DATE},? {CLOCK} - ){_AUTHOR} ?:(?: |$)",  # WhatsApp, and Discord's compact view
        rf"\[?{_TIME}\]? <[@+]?{_AUTHOR}> ?",  # IRC
        rf"(?:\*\*)?{_AUTHOR}(?:\*\*)?(?:,? +[—–] ?{_WHEN}| - {_TIME})$",  # Discord
        rf"{_AUTHOR}(?:,? \[{_TIME}\]|(?:  +|\t){_TIME}| ?{_NEAR_DAY} at {CLOCK})$",  # Telegram and Slack
        rf"\[{_DATE},? {CLOCK}\] {_AUTHOR}$",  # an export of a chat
        rf"(?:post ?|posted )?by {_AUTHOR} (?:»|on) {_WHEN}$",  # phpBB
        rf"{_AUTHOR}, {_WHEN} #\d+$",  # XenForo 1
    )
]
_STAMP = regex(rf"(?:[—–] ?)?(?:\[{_TIME}\] ?|{_WHEN}(?P<numbered>\s+#\d+)?$)", re.IGNORECASE)
_MAY_HAVE_TIME = regex(r"\d:\d\d|\d[\w ]{0,12}$|ago$")  # a quick test, which most lines fail
_POST_NUMBER = regex(r"#[\d,]+")
_FURNITURE = regex(
    r"[—–]|\(edited\)|sent from my \w+(?: \w+)?|get outlook for \w+|last edited(?::| by) .*"
    r"|(?!quote$)(?:(?:like|quote|reply|report|share)\b[ +·|]*){1,5}|add bookmark"
    rf"|spoiler(?:: (?!{CONDITION})\D{{0,40}}\d*)?",
    re.IGNORECASE,
)
_LONGEST = 200  # characters that are looked at in a line
_MOST_WORDS = 4  # in a name on a line of its own
_PROFILE_LINES = 8  # of rank, place and so on, between an author's name and the date of a forum post


class Byline(NamedTuple):
    author: str | None  # None where the line names nobody, as a time alone does
    rest: str = ""  # the start of the message, if it is on the same line


def find_bylines(
    lines: Sequence[str], is_order: Callable[[str], bool], is_known: Callable[[str], bool]
) -> dict[int, Byline]:
    """The bylines, by their index. `is_known` says whether a name is that of someone in the game."""
    found: dict[int, Byline] = {}
    for index, whole in enumerate(lines):
        line = whole.strip()
        start = masked(line[:_LONGEST]).replace("\u202f", " ").replace("\xa0", " ")
        if _FURNITURE.fullmatch(start) or _POST_NUMBER.fullmatch(start):
            found.setdefault(index, Byline(None))
        elif not _MAY_HAVE_TIME.search(start):
            continue
        elif named := next(filter(None, (shape.match(start) for shape in _WITH_AUTHOR)), None):
            author, rest = line[slice(*named.span("author"))].strip(" ,"), line[named.end() :]
            if is_known(author) or not (is_order(author) or is_order(f"{author}: {rest}")):
                found[index] = Byline(author, rest)
            elif stamp := _STAMP.match(start):
                found[index] = Byline(None, line[stamp.end() :])
        elif stamp := _STAMP.match(start):
            found[index] = Byline(None, line[stamp.end() :])
            if not stamp[0].startswith("["):
                found |= _author_beside(index, bool(stamp["numbered"]), lines, is_order, is_known)
    return found


def _author_beside(
    stamp: int,
    numbered: bool,
    lines: Sequence[str],
    is_order: Callable[[str], bool],
    is_known: Callable[[str], bool],
) -> dict[int, Byline]:
    """The name that goes with a date on a line of its own, and the lines of profile between the two."""
    after = [index for index in range(stamp + 1, len(lines))[:3] if lines[index].strip()]
    if numbered:  # vBulletin puts the name after the date
        return {after[0]: Byline(lines[after[0]].strip())} if after and not is_order(lines[after[0]]) else {}
    has_profile = any(_POST_NUMBER.fullmatch(lines[index].strip()) for index in after)
    above: list[int] = []
    for index in reversed(range(max(0, stamp - 2 * _PROFILE_LINES), stamp)):
        text = lines[index].strip()
        if not text or _FURNITURE.fullmatch(text):
            continue
        is_name = len(text.split()) <= _MOST_WORDS and not re.search(r"^[-*>#\[<`]|[.!?:,]$", text)
        if not (is_known(text) or (is_name and not is_order(text))):
            break
        above.append(index)
        if not has_profile or is_known(text) or len(above) == _PROFILE_LINES:
            break
    if not above:
        return {}
    return {index: Byline(None) for index in above} | {above[-1]: Byline(lines[above[-1]].strip())}
