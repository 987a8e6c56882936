"""A whole thread or chat, as it was copied, split into each author's messages."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from turnwright.common import limits
from turnwright.common.patterns import regex
from turnwright.common.text import checked
from turnwright.orders.bylines import Byline, find_bylines
from turnwright.orders.outline import is_section
from turnwright.orders.post import outside_actions
from turnwright.orders.quotes import mail_header

Test = Callable[[str], bool]

_QUOTE_TAG = regex(r"[\[<](/?)(?:block)?quote\b", re.IGNORECASE)
_MAILBOX_ENTRY = regex(r"From \S+ +\w{3} \w{3} +\d")
_SENDER = regex(r'from ?: ?"?([^<"]*)"? ?<?([^>]*)', re.IGNORECASE)
_DECORATION = regex(r"^[#= ]+|=+$|\*\*|__|'{3}|\[/?[bu]\]", re.IGNORECASE)
_TITLE = regex(r"orders (?:for|of|from) ([^,(:]+)", re.IGNORECASE)


class Message(NamedTuple):
    author: str  # empty for what stands before the first byline
    line: int  # of the thread, on which its text begins
    text: str


def split_thread(text: str, is_known: Test, is_near_order: Test) -> list[Message]:
    """`is_known` says whether a name is that of someone in the game."""
    lines = checked(text).split("\n")
    searched = _outside_quotes(outside_actions(lines))
    bylines = _mails(searched) or find_bylines(searched, is_near_order, is_known)
    if not any(byline.author for byline in bylines.values()):
        bylines |= _plain_bylines(searched, is_known, is_near_order)
    starts = [(0, "")]
    for index in sorted(bylines):
        author, lines[index] = bylines[index]
        if author:
            starts.append((index, author))
    ends = [*(index for index, _ in starts[1:]), len(lines)]
    messages = []
    for (start, author), end in zip(starts, ends, strict=True):
        first = next((index for index in range(start, end) if lines[index].strip()), None)
        if first is not None:
            messages.append(Message(author, first + 1, "\n".join(lines[first:end]).rstrip()))
    return messages


def _outside_quotes(lines: Sequence[str]) -> list[str]:
    """The lines, with those inside a quote's tags left blank, since a byline there begins no message."""
    kept, opened = list(lines), []
    quotes: list[tuple[int, int]] = []
    for index, line in enumerate(lines):
        for closes in _QUOTE_TAG.findall(line):
            if not closes:
                opened.append(index + 1)
            elif opened:
                quotes.append((opened.pop(), index + 1))
    blank_from = len(lines)
    for start, end in reversed(quotes):  # the outermost of nested quotes comes first
        if start < blank_from:
            kept[start:end], blank_from = [""] * (end - start), start
    return kept


def _mails(lines: Sequence[str]) -> dict[int, Byline]:
    """The headers in a mailbox file, or that of a single mail. Any other header is of a quoted mail."""
    entries = (index for index, line in enumerate(lines) if _MAILBOX_ENTRY.match(line))
    headers = [range(start, _header_end(lines, start)) for start in entries] or [mail_header(lines)]
    found: dict[int, Byline] = {}
    for header in headers:
        if sender := next(filter(None, (_SENDER.match(lines[index]) for index in header)), None):
            found |= dict.fromkeys(header, Byline(None))
            found[header.start] = Byline(sender[1].strip() or sender[2])
    return found


def _header_end(lines: Sequence[str], start: int) -> int:
    ends = (i for i in range(start + 1, len(lines)) if not lines[i].strip() or _MAILBOX_ENTRY.match(lines[i]))
    return next(ends, len(lines))


def _plain_bylines(lines: Sequence[str], is_known: Test, is_near_order: Test) -> dict[int, Byline]:
    """Where nothing gives a time, a message begins at a name with a colon, a heading or a title."""
    found = {}
    for index, line in enumerate(lines):
        text = _DECORATION.sub("", line[: limits.LINE_LENGTH].rstrip()) if line[:1].strip() else ""
        name, colon, rest = (part.strip() for part in text.partition(":"))
        if title := _TITLE.match(text):
            if is_known(title[1].strip()) or "," in text:
                found[index] = Byline(title[1].strip(), line)
        elif name and len(name) <= limits.NAME_LENGTH and name[0] not in "-*>[" and not is_section(name):
            is_stranger = _may_be_a_name(name, bool(colon), line) and (not rest or is_near_order(rest))
            if (is_stranger or is_known(name)) and not is_near_order(text):
                found[index] = Byline(name, line.partition(":")[2].lstrip("*_ ") if rest else "")
    return found


def _may_be_a_name(text: str, has_colon: bool, line: str) -> bool:
    """A stranger's lines must not be taken for those of the author above."""
    is_heading = line.startswith(("=", "##", "**", "[b]"))
    is_condition = re.match(r"(?i)(?:if|unless|when|otherwise|else|every|each)\b", text)
    is_quote = re.search(r"(?i)\b(?:said|wrote)$", text)
    return (has_colon or is_heading) and len(text.split()) <= 2 and not (is_condition or is_quote)
