"""Quotes that no tag encloses: old mail under a reply, Discord's `>>>`, and a forum's quote as it is shown.

Mail is known by the shape of its headers, so that its language need not be known.
"""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from turnwright.common.patterns import regex
from turnwright.common.unicode import masked
from turnwright.orders.bylines import CLOCK

_LONGEST = 300  # characters that are looked at in a line
_DECORATION = regex(r"\*+|[\[<]/?(?:b|i|strong|em|div|p|br)[\]>]", re.IGNORECASE)
_ADDRESS = regex(r"[\w.+-]@[\w-]+\.\w")
_CLOCK = regex(CLOCK, re.IGNORECASE)
_FIELD = regex(r"(?P<name>[^\W\d][\w-]{0,24}(?: \w{1,12})?) ?[:：] ?\S")
_FROM = regex(r"from|von|de|da|van|od|från|fra|lähettäjä|feladó|от|від|kimden|差出人|发件人|寄件者", re.I)
_OLD_MAIL = regex(
    r"-{2,} ?(?:[\w']+ ){0,2}\w{0,12}"
    r"(?:message|nachricht|mensaje|mensagem|messaggio|bericht|meddelande|meddelelse|melding|viesti|wiadomość"
    r"|zpráva|üzenet|сообщение|повідомлення|メッセージ|邮件|郵件)(?: [\w']+){0,2} ?-{2,}"
    r"|begin forwarded message:",
    re.IGNORECASE,
)
_NOT_A_USER = r"(?!(?:the|an?|our|my|his|her|their|he|she|they|we|i|it|you|and|then) )"
_FORUM_QUOTE = regex(
    rf"{_NOT_A_USER}[^\s:]+(?: [^\s:]+){{0,2}} "
    r"(?:said|wrote|schrieb|hat geschrieben|a écrit|a dit|escribió|dijo|escreveu"
    r"|ha scritto|schreef|писал\(а\))"
    rf" ?:(?: ?↑.*| ?[^:]{{0,30}}{CLOCK}.*)?"
    r"|(?:quote:? ?)?originally posted by .+|quote(?: from:? .+| \(.+\)|:)?|.{1,20} ago, .+ said:"
    rf"|(?:on .+ )?[^:]{{0,60}}{CLOCK}, .+ said:",
    re.IGNORECASE,
)
_FORUM_QUOTE_END = regex(r"click to (?:expand|shrink)(?:\.\.\.|…)?$", re.IGNORECASE)
_OWN_ORDERS = regex(
    r"[\[<]orders[\]>].*|(?:```|~~~) ?orders|(?:anyway,? )?my (?:\w+ )?orders\b[^.]*|[-_=]{3,}", re.IGNORECASE
)
_BLOCK_END = regex(r"[\[<]/orders[\]>]|^(?:```|~~~)$", re.IGNORECASE)


@dataclass
class Quotes:
    """Lines by their index."""

    quoted: set[int] = field(default_factory=set)
    # The quotes with no clear end, by their first lines.
    unended: dict[int, range] = field(default_factory=dict)
    own_header: range = range(0)  # of a post that is itself a mail


def find_quotes(lines: Sequence[str], message_starts: Container[int] = ()) -> Quotes:
    """A quote in a chat or on a forum goes no further than its message."""
    plain = [_plain(line) for line in lines]
    quotes = Quotes(own_header=mail_header(plain))
    last_end = max((i for i, line in enumerate(plain) if _FORUM_QUOTE_END.search(line)), default=-1)
    index = own_start = quotes.own_header.stop
    while index < len(plain):
        end = index
        if _OLD_MAIL.fullmatch(plain[index]) or _header_length(plain, index):
            end = len(plain)
        elif _FORUM_QUOTE.fullmatch(plain[index]) and not lines[index].startswith(("  ", "\t")):
            marked = _marked_end(plain, index, last_end, message_starts) or _self_contained(plain, index + 1)
            end = marked or _unmarked_end(plain, index, message_starts)
            if not marked:
                quotes.unended[index] = range(index, end)
        elif length := _attribution_length(plain, index):
            end = _self_contained(plain, index + length) or len(plain)
        elif _quotes_the_rest(plain, index):
            end = next((i for i in range(index + 1, len(plain)) if i in message_starts), len(plain))
        elif _FORUM_QUOTE_END.search(plain[index]):  # the copy began inside the quote, or it names nobody
            index, end = own_start, index + 1
        quotes.quoted.update(range(index, end))
        if end > index or index in message_starts:
            own_start = end
        index = max(end, index + 1)
    return quotes


def mail_header(lines: Sequence[str]) -> range:
    """The lines of the header that a mail begins with, if it was copied with one."""
    first = next((index for index, line in enumerate(lines) if line), 0)
    return range(first + length) if lines and (length := _header_length(lines, first)) else range(0)


def _plain(line: str) -> str:
    return " ".join(_DECORATION.sub("", masked(line[:_LONGEST])).split())


def _header_length(lines: Sequence[str], start: int) -> int:
    """How many fields such as `From:` and `Sent:` begin here, if they are the header of a mail."""
    first = _FIELD.match(lines[start])
    if not first or not (_FROM.fullmatch(first["name"]) or _is_sender(lines[start][first.end() - 1 :])):
        return 0
    fields = [lines[start]]
    for line in lines[start + 1 : start + 8]:
        if not _FIELD.match(line) or re.match(r"(?:\w+ )?action\b", line, re.IGNORECASE):
            break
        fields.append(line)
    is_dated = any(_CLOCK.search(line) or re.match(r"sent ?:", line, re.IGNORECASE) for line in fields)
    has_address = any(map(_ADDRESS.search, fields))
    return len(fields) if len(fields) + is_dated + has_address >= 4 or (is_dated and has_address) else 0


def _is_sender(value: str) -> bool:
    return len(value.split()) <= 6 and bool(_ADDRESS.search(value)) and value.endswith((">", "]"))


def _attribution_length(lines: Sequence[str], start: int) -> int:
    """How many lines `On DATE, NAME wrote:` takes up here. A mail program may have wrapped it."""
    for length in (1, 2):
        text = " ".join(lines[start : start + length])
        if text.endswith((":", "：")) and re.search(r"\d\d", lines[start]):
            is_dated = _CLOCK.search(text) and re.search(r"\b20\d\d(?!\d)|\d[/.]\d+[/.]\d", text)
            is_one_clause = ":" not in _CLOCK.sub("", text[:-1]).replace("mailto:", "")
            is_whole = length == 1 or (
                re.search(r"\b20\d\d(?!\d)", lines[start]) and _CLOCK.search(lines[start])
            )
            has_writer = re.search(r"(?:wrote|schrieb|écrit|escri|scritto|schreef|skrev|napisa|写道)", text)
            if is_one_clause and is_whole and (_ADDRESS.search(text) or (is_dated and has_writer)):
                return length
    return 0


def _self_contained(lines: Sequence[str], start: int) -> int | None:
    """`start`, if the quote that begins there has marks of its own, such as `>`. Otherwise None."""
    following = next(filter(None, lines[start : start + 3]), "")
    return start if following.lower().startswith((">", "[quote", "<blockquote", '"', "“")) else None


def _quotes_the_rest(lines: Sequence[str], index: int) -> bool:
    """Discord's `>>>`, as against a line of a mail that has been quoted three times."""
    if not re.match(r">>>(?!>)", lines[index]):
        return False
    before, after = lines[index - 1] if index else "", "".join(lines[index + 1 : index + 2])
    return not (before.startswith(">>") or after.startswith(">"))


def _marked_end(lines: Sequence[str], start: int, last_end: int, starts: Container[int]) -> int | None:
    """The index after XenForo's `Click to expand...`. A quote may hold other quotes."""
    depth, end = 0, None
    for index in range(start, last_end + 1):
        if index > start and index in starts:
            break
        depth += bool(_FORUM_QUOTE.fullmatch(lines[index]))
        if _FORUM_QUOTE_END.search(lines[index]):
            depth, end = depth - 1, index + 1
            if not depth:
                break
    return end


def _unmarked_end(lines: Sequence[str], start: int, starts: Container[int]) -> int:
    """A copied quote looks like the reply to it, so it lasts until the writer's own orders plainly begin."""
    has_text = in_block = False
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if index in starts or (has_text and not in_block and _OWN_ORDERS.fullmatch(line)):
            return index
        in_block = (in_block or bool(re.match(r"(?i)\W+orders\b", line))) and not _BLOCK_END.search(line)
        has_text = has_text or bool(line)
    return len(lines)
