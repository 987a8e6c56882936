"""Which lines of a post belong to a line above them, and so share its fate.

Free text takes in the lines under it. A condition that can be tested is put before each of them. Under any
other condition, or under a line that leaves it in doubt whether they are meant, they do not run.
"""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from turnwright.common import limits
from turnwright.common.frozen import Frozen
from turnwright.common.names import key
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem
from turnwright.common.unicode import masked
from turnwright.orders.markup import CONDITION
from turnwright.orders.pieces import MARKED_STORY, Piece

# How far free text goes on: over the lines under it, or also over the paragraphs after it.
Reach = Literal["line", "list", "paragraphs"]
_Stretch = Generator[Piece, None, int]  # yields what some pieces come to, and returns the index after them

_OPENS_WITH_CONDITION = regex(rf"\W*(?:(?:and|but|or|only|however),? )*{CONDITION}")
_OPENS_WITH_TIME = regex(r"(?:only )?(?:when|whenever|once|until|after|as soon as|upon|(?:every|each) \w+)\b")
_HOLDS_CONDITION = regex(r"\b(?:if|unless|in case|in the event|contingenc\w+|fallback|plan b)\b")
_HEDGE = regex(
    r"\b(?:maybe|perhaps|might|possibl[ey]|ideas?|options?|alternativ\w+|consider\w*|draft|backup|conditional"
    r"|next|later|future|last|previous|old|not|never|don't|won't|ignore|cancell?ed|example|secret|action"
    r"|said|says|wrote|asks?|asked|wants?|suggest\w+|propos\w+|demands?)\b"
)
_SECTIONS = """actions builds building buildings construction deals diplomacy diplomatic domestic economic
    economy foreign forces infrastructure military movement movements moves navy army orders production
    research spending trade transfers"""
_SECTION = regex(
    rf"(?:(?:my|our|other|and|&|affairs|policy|this turn|{'|'.join(_SECTIONS.split())})\b[ :/&]*){{1,4}}"
)
_SPEAKS_OF_ORDERS = regex(r"\b(?:orders|this (?:turn|round)|(?:turn|round|year) \d+|q[1-4]|\d{3,6})\b|\d-")
_TITLE = regex(r"(?:my |our )?orders (?:for|of)\b")
_LEADS_ON = regex(r"(?:[:,…—–-]|\.\.\.|\bthen)$")
_LONGEST_LABEL = 3  # words
_MOST_WORDS = 30  # of a condition, that are searched for its order
_MOST_WARNINGS = 200


class Preamble(NamedTuple):
    """The sound `every turn:` and `if ...:` that a line begins with."""

    text: str
    conditions: int


class Vocabulary(Frozen):
    """What must be known of a game's orders to lay out a post. Each function is given the text of a line."""

    has_prose: Callable[[str], bool] = lambda start: False  # whether free text has begun in it
    reach: Callable[[str], Reach | None] = lambda line: None  # None if it has no free text
    is_order: Callable[[str], bool] = lambda line: False  # by its shape, whether or not its names exist
    is_near_order: Callable[[str], bool] = lambda line: False  # an order, or an attempt at one
    preamble: Callable[[str], Preamble | None] = lambda line: None
    is_own_name: Callable[[str], bool] = lambda name: False  # whether it names the power whose post this is


def is_section(text: str) -> bool:
    """Whether a line only names a part of a post, as `Economy:` does."""
    return len(text) < limits.NAME_LENGTH and bool(_SECTION.fullmatch(key(text)))


class Outline:
    def __init__(self, pieces: Sequence[Piece], vocabulary: Vocabulary) -> None:
        self._pieces, self._words = pieces, vocabulary
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []

    def __iter__(self) -> Iterator[Piece]:
        return self._read(0, len(self._pieces), "", ())

    def _read(self, index: int, stop: int, preamble: str, shared: tuple[int, ...]) -> Iterator[Piece]:
        """The pieces in a stretch, with this preamble before each order."""
        while index < stop:
            piece = self._pieces[index]
            if piece.role != "order":
                index = yield from self._aside(index, stop)
            elif is_section(piece.text) and not self._words.is_order(piece.text):
                yield replace(piece, role="heading")
                index += 1
            else:
                head = replace(piece, text=preamble + piece.text, condition_lines=shared)
                index = yield from self._order(head, index, stop)

    def _order(self, head: Piece, index: int, stop: int) -> _Stretch:
        own_text = self._pieces[index].text
        if head.block_text and not head.block_text.endswith(":"):
            yield head
            return index + 1
        reach = self._words.reach(head.text)
        if reach in ("list", "paragraphs"):
            end = self._end_of_text(index, stop, reach)
            yield from self._with_text(head, self._pieces[index + 1 : end])
            if reach == "paragraphs" and self._end_of_quotation(index, end, stop) > end:
                why = f"this quote is left out of the text that line {head.number} begins, unless indented"
                self.warnings.append(Problem(why, self._pieces[end].number))
            return end
        if (preamble := self._words.preamble(head.text)) and self._words.preamble(own_text):
            end = self._end_of_list(index, stop)
            if any(piece.role == "order" for piece in self._pieces[index + 1 : end]):
                added = preamble.conditions - len(head.condition_lines)
                shared = head.condition_lines + (head.number,) * added
                if head.text != preamble.text:
                    yield replace(head, condition_lines=shared)
                yield from self._read(index + 1, end, f"{preamble.text} ", shared)
                return end
        yield head
        if reach is None and self._casts_doubt(index, stop):
            return (yield from self._withheld(index, self._end_of_scope(index, stop)))
        return index + 1

    def _aside(self, index: int, stop: int) -> _Stretch:
        """A piece that is no order. The lines under it are none either, if it is withdrawn or a condition."""
        head = self._pieces[index]
        yield head
        text = _folded(head.text)
        is_whole = index == 0 or self._pieces[index - 1].number != head.number
        if head.role == "unticked" or (head.role == "struck" and is_whole):
            end = self._end_of_list(index, stop, by_indent=head.role == "struck" and not text.endswith(":"))
            yield from (replace(piece, role=head.role) for piece in self._pieces[index + 1 : end])
            return end
        if head.role in ("quoted", "struck", *MARKED_STORY) or not _OPENS_WITH_CONDITION.match(text):
            return index + 1
        if head.role == "story":
            block = self._pieces[index + 1 : min(stop, index + 2)]
            if text.endswith(":") and block and block[0].role == "order":
                return (yield from self._withheld(index, self._end_of_section(index + 1, stop)))
        elif head.role == "heading":
            return (yield from self._withheld(index, self._end_of_section(index, stop)))
        elif text.endswith(":") or (self._end_of_list(index, stop) > index + 1 and text[-1] not in ".!?"):
            return (yield from self._withheld(index, self._end_of_scope(index, stop)))
        return index + 1

    def _casts_doubt(self, index: int, stop: int) -> bool:
        """Whether the lines under a line might be a plan, a quote or a wish, and not this turn's orders."""
        head = self._pieces[index]
        text = _folded(head.text)
        if _OPENS_WITH_CONDITION.match(text) or _HOLDS_CONDITION.search(text):
            return True
        if _OPENS_WITH_TIME.match(text):
            return not self._words.is_order(head.text)
        if not text.endswith(":") or _TITLE.match(text) or self._words.is_own_name(head.text[:-1]):
            return False
        if _HEDGE.search(text):
            return True
        if _SPEAKS_OF_ORDERS.search(text):
            return False
        # `Name:` above plain lines is how Discourse shows a quote. Above a list, it is a label.
        has_list = index + 1 < stop and _is_under(self._pieces[index + 1], head)
        return not (has_list and len(text.split()) <= _LONGEST_LABEL)

    def _withheld(self, index: int, end: int) -> _Stretch:
        above = self._pieces[index].number
        why = f"this belongs to line {above}, so it does not run; to give it now, put it above that line"
        for piece in self._pieces[index + 1 : end]:
            if piece.role == "order":
                self.problems.append(Problem(why, piece.number))
            else:
                yield piece
        return end

    def _with_text(self, head: Piece, pieces: Sequence[Piece]) -> Iterator[Piece]:
        parts = [head.text]
        for piece in filter(_is_text, pieces):
            mark = ">" if piece.is_set_off else piece.bullet
            text = f"{mark} {piece.text}".lstrip() if piece.block_text is None else piece.block_text
            is_first = len(parts) == 1 and not self._words.has_prose(head.text[:-1])
            parts += [" " if is_first else "\n\n" if piece.after_gap else "\n", text]
            is_suspect = piece.block_text is None and len(self.warnings) < _MOST_WARNINGS
            if is_suspect and self._words.is_order(piece.text):
                why = f"this looks like an order, but is part of the text that line {head.number} begins"
                self.warnings.append(Problem(why, piece.number))
        yield replace(head, text="".join(parts))
        yield from (piece for piece in pieces if not _is_text(piece))

    def _end_of_text(self, index: int, stop: int, reach: Reach) -> int:
        end = self._end_of_scope(index, stop, is_text=True)
        while reach == "paragraphs":
            start = self._end_of_quotation(index, end, stop)
            if start == stop or not self._is_paragraph(self._pieces[start], index):
                break
            leads_on = self._leads_on(self._pieces[start])
            end = self._end_of_scope(start, stop, is_text=True) if leads_on else start + 1
            end = self._end_of_list(index, stop, start=end)
        return end

    def _end_of_quotation(self, index: int, start: int, stop: int) -> int:
        """The end of the `>` lines here, unless they quote orders. `index` is where the free text began."""
        end, section = start, self._pieces[index].section
        while end < stop and self._pieces[end].is_set_off and self._pieces[end].section == section:
            if self._words.is_near_order(self._pieces[end].text):
                return start
            end += 1
        return end

    def _is_paragraph(self, piece: Piece, index: int) -> bool:
        """Whether a piece goes on with the free text that the piece at this index begins."""
        if piece.role != "order" or piece.section != self._pieces[index].section or piece.bullet:
            return False
        text = _folded(piece.text)
        is_label = (
            is_section(text) or _TITLE.match(text) or (text.endswith("orders:") and not _HEDGE.search(text))
        )
        return not (is_label or piece.block_text is not None or self._words.is_near_order(piece.text))

    def _end_of_scope(self, index: int, stop: int, is_text: bool = False) -> int:
        """The end of the lines under a piece. If it has none but leads on, the end of the next paragraph."""
        end, head = self._end_of_list(index, stop), self._pieces[index]
        leads_on = (
            head.text.endswith(":") if is_text and self._words.has_prose(head.text) else self._leads_on(head)
        )
        if end > index + 1 or not leads_on:
            return end
        while end < stop and not _ends_scope(self._pieces[end], head):
            if end > index + 1 and self._pieces[end].after_gap:
                break
            end += 1
            if is_text and self._pieces[end - 1].block_text is not None:
                break
        return end

    def _leads_on(self, piece: Piece) -> bool:
        """Whether a line is unfinished, as a condition with no order in it is."""
        text = _folded(piece.text)
        if text.endswith(":"):
            return True
        if not (_OPENS_WITH_CONDITION.match(text) or _OPENS_WITH_TIME.match(text)):
            return False
        if _LEADS_ON.search(text):
            return True
        words = text.split()[:_MOST_WORDS]
        endings = (" ".join(words[start:]) for start in range(1, len(words)))
        return not (re.search(r"[:,]|[.!?]\W*$", text) or any(map(self._words.is_order, endings)))

    def _end_of_list(self, index: int, stop: int, start: int | None = None, by_indent: bool = False) -> int:
        """The end of the lines indented or listed under a piece. Asides among them are passed over."""
        head, end = self._pieces[index], start or index + 1
        for position in range(end, stop):
            piece = self._pieces[position]
            if piece.section != head.section:
                break
            if piece.indent > head.indent or (_is_under(piece, head) and not by_indent):
                end = position + 1
            elif (
                piece.role in ("order", "story", "unticked")
                or _ends_scope(piece, head)
                or piece.role == head.role
            ):
                break
        return end

    def _end_of_section(self, index: int, stop: int) -> int:
        head = self._pieces[index]
        return next((i for i in range(index + 1, stop) if _ends_scope(self._pieces[i], head)), stop)


def _is_text(piece: Piece) -> bool:
    """Whether a piece that lies within some free text is a part of it."""
    return piece.role == "order" or piece.is_set_off


def _is_under(piece: Piece, head: Piece) -> bool:
    if piece.number == head.number and piece.block_text is not None:
        return head.text.endswith(":")
    if piece.indent != head.indent:
        return piece.indent > head.indent
    return bool(piece.bullet) and _style(piece.bullet) != _style(head.bullet)


def _style(bullet: str) -> str:
    """What the items of one list share."""
    first = bullet.lstrip("(")[:1]
    if first.isalnum():
        return "1" if first.isdigit() else "a"
    return "[" if first and first in "[☐☑☒✅✔✓❌⬜🔲" else first


def _ends_scope(piece: Piece, head: Piece) -> bool:
    return piece.section != head.section or piece.role == "heading" or is_section(piece.text)


def _folded(text: str) -> str:
    return masked(key(text[: limits.LINE_LENGTH]))
