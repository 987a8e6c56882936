"""Follows a post's marks from line to line, and cuts it into pieces that each know how they were laid out."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from turnwright.common import limits
from turnwright.common.names import quoted
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem
from turnwright.common.unicode import masked
from turnwright.orders import markup
from turnwright.orders.markup import Kind, Token

# Plain `story` is whatever stands outside an orders block. The other two kinds have blocks of their own.
Role = Literal[
    "order", "story", "private story", "public story", "comment", "heading", "quoted", "struck", "unticked"
]

MARKED_STORY: tuple[Role, ...] = ("private story", "public story")

_KEPT_IN_PROSE = ("quote", "heading", "box")
_NESTING = ("list", "ul", "ol", "dl", "indent")
_ITEMS = ("*", "li")
_STEP = 4  # columns of indent that a tab, or a level of a list, counts as
_REPEATED_BULLET = regex(r"[-*:]+")
_MENTION = regex(r"(?<![^\s(,])@(?=[^\W\d]|[\"“])")
_MOST_MENTIONS = 20  # in a line
_NO_PART_OF_IT = regex(
    r"^@(?:gm|dm|qm|mods?|host|referee|turnwright)\b[,:]? ?"
    r"|^(?:<@[!&]?\d+>[,:]? ?)+|^(?:@[^\s@]+ ?)+$| ?\(edited\)$",
    re.IGNORECASE,
)


class Piece(Struct, frozen=True):
    """The text between two breaks, without its markup."""

    number: int
    text: str
    role: Role
    indent: int = 0
    bullet: str = ""
    after_gap: bool = False  # a blank line comes before it
    section: int = 0  # goes up at each ruled line, at each new message, and at either edge of an orders block
    author: str = ""  # as the last byline above it has it
    is_set_off: bool = False  # it is quoted only by a `>` of its own, as free text may have it
    block_text: str | None = None  # if it is an [action] block, all that this holds
    condition_lines: tuple[int, ...] = ()  # where each condition that it shares with other lines is written


@dataclass
class _Draft:
    """A piece as it is gathered."""

    role: Role
    is_item: bool = False  # whether a tag such as `[*]` began it
    begun: bool = False  # whether anything but bullets has come
    aside: bool = False  # whether it began with `#` or `>`, after which no mark opens anything
    in_prose: bool = False  # whether its free text is known to have begun
    # Marks opened inside an aside, where they are only text.
    mentioned: Counter[Kind] = field(default_factory=Counter)
    text: list[str] = field(default_factory=list)
    struck: list[list[str]] = field(default_factory=list)

    def add(self, text: str) -> None:
        if not self.begun and (start := markup.unbulleted(text)):
            self.begun = True
            if start[0] in "#>":
                self.aside = True
                self.role = "quoted" if start[0] == ">" or self.role == "quoted" else "comment"
                self.text, text = [], start.lstrip(start[0] + " ")
        self.text.append(text)


@dataclass
class _Action:
    """An [action] block as it is gathered."""

    tag: Token
    start: Piece
    text: list[str] = field(default_factory=list)

    def piece(self) -> Piece:
        """`[public action=40 credits]` is read as `public action (40 credits):`."""
        verb, _, cost = markup.shown(self.tag.text)[1:-1].replace("(", "=").partition("=")
        cost = cost.strip(" =\"')")
        lines = "\n".join(map(markup.shown, "".join(self.text).split("\n")))
        text = re.sub(r"\n{3,}", "\n\n", lines).strip()
        order = f"{verb.strip()} ({cost}): {text}" if cost else f"{verb.strip()}: {text}"
        return replace(self.start, text=order.strip(), role="order", block_text=text)


@dataclass
class _Story:
    """A [story] or [public story] block as it is gathered."""

    tag: Token
    start: Piece
    lines: defaultdict[int, list[str]] = field(default_factory=lambda: defaultdict(list))  # by number

    def pieces(self, is_closed: bool) -> list[Piece]:
        """One for each line. Only a block that is clearly closed is public, or it might take in orders."""
        role: Role = "public story" if is_closed and "public" in self.tag.text.lower() else "private story"
        return [
            replace(self.start, number=number, text=text, role=role)
            for number, parts in self.lines.items()
            for text in map(markup.shown, "".join(parts).split("\n"))
            if text
        ]


class Reader:
    """All that is outside an orders block is taken for story, even if there turns out to be no block."""

    def __init__(self, has_prose: Callable[[str], bool]) -> None:
        self._has_prose = has_prose
        self.pieces: list[Piece] = []
        self.has_block = False
        self.warnings: list[Problem] = []
        self.problems: list[Problem] = []
        self._open: defaultdict[Kind, list[tuple[Token, int]]] = defaultdict(list)  # each mark and its line
        self._number = self._margin = self._depth = self._section = 0
        self._after_gap = False
        self._author = ""
        self._draft = _Draft("story")
        self._action: _Action | None = None
        self._story: _Story | None = None

    def read(self, number: int, typed: str, tokens: list[Token]) -> None:
        self._number = number
        self._margin = len(typed[: len(typed) - len(typed.lstrip())].expandtabs(_STEP))
        ends, kept_to = _pair_ends(tokens), -1
        for index, token in enumerate(tokens):
            if self._action:
                self._in_action(token, self._action)
                continue
            if self._story and self._took_into_story(token, self._story):
                continue
            if index > kept_to and index in ends and self._is_in_prose():
                kept_to = ends[index]
            if token.kind == "text" or index <= kept_to:
                self._text(token.text)
            elif token.kind == "break":
                self._break()
                self._draft.is_item = token.tag in _ITEMS and token.opens
                self._after_gap |= token.tag == "p"
            elif self._draft.aside:
                self._mark_in_aside(token)
            else:
                self._mark(token)
        self._open["heading"].clear()
        if self._action:
            self._action.text.append("\n")
        elif not self._story:
            self._break()
            self._after_gap |= not typed.strip()

    def read_quoted(self, number: int, tokens: list[Token]) -> None:
        """A line that is quoted though it has no mark of its own. No mark in it opens or closes anything."""
        text = markup.shown(markup.unbulleted(" ".join(t.text for t in tokens if t.kind == "text").strip()))
        if text:
            self.pieces.append(Piece(number, text.lstrip("> "), "quoted", section=self._section))

    def begin_message(self, author: str) -> None:
        if not self._open["quote"] and author != self._author:
            self._author = author
            self._section += 1

    def finish(self) -> None:
        unclosed = [(self._action.tag, self._action.start.number)] if self._action else []
        if self._story:
            self._end_story(self._story, "is never closed, so nothing after it is an order or is published")
        for mark, line in self._open["quote"][:1] + self._open["strike"][:1] + unclosed:
            self.problems.append(_fault(mark, "is never closed, so nothing after it is an order", line))
        for mark, line in self._open["orders"][:1] + self._open["fence"][:1]:
            self.warnings.append(_fault(mark, "is never closed, so the orders run to the end", line))

    def _is_in_prose(self) -> bool:
        """Free text may hold a quote or a heading of its own, which is then part of it."""
        draft = self._draft
        if draft.role not in ("order", "story") or self._open["strike"]:
            return False
        if not draft.in_prose:
            draft.in_prose = self._has_prose(markup.shown(markup.unbulleted("".join(draft.text))))
        return draft.in_prose

    def _text(self, text: str) -> None:
        if self._open["strike"] and not self._open["quote"]:
            if not self._draft.struck:
                self._draft.struck.append([])
            self._draft.struck[-1].append(text)
        else:
            self._draft.add(text)

    def _in_action(self, token: Token, action: _Action) -> None:
        if token.kind == "action" and token.closes:
            piece = action.piece()
            self.pieces.append(replace(piece, role="unticked") if markup.is_unticked(piece.bullet) else piece)
            self._action, self._after_gap = None, False
        elif token.kind == "break":
            action.text.append("\n- " if token.tag in _ITEMS and token.opens else "\n")
        elif token.kind != "box":
            action.text.append(token.text)

    def _took_into_story(self, token: Token, story: _Story) -> bool:
        """False for the mark of another block, which ends the story and is then read as usual."""
        if token.kind == "story" and token.closes:
            self._end_story(story)
        elif token.kind in ("story", "action", "orders") or (token.kind == "fence" and token.opens):
            other = quoted(markup.shown(token.text))
            self._end_story(story, f"must be closed before {other}, so none of it is published")
            return False
        elif token.kind == "break":
            story.lines[self._number].append("\n- " if token.tag in _ITEMS and token.opens else "\n")
        elif token.kind in ("text", "strike"):
            story.lines[self._number].append(token.text)
        return True

    def _end_story(self, story: _Story, fault: str = "") -> None:
        if fault:
            self.problems.append(_fault(story.tag, fault, story.start.number))
        self.pieces += story.pieces(is_closed=not fault)
        self._story = None
        self._section += 1

    def _break(self) -> None:
        draft, place = self._draft, self._place()
        typed = "".join(draft.text).strip()
        role, text = draft.role, typed if draft.aside else markup.unbulleted(typed)
        if role in ("order", "story"):
            text = self._without_mentions(text)
            if text.startswith("=") and text.endswith("="):
                role, text = "heading", text.strip("=")
            elif markup.is_unticked(place.bullet):
                role = "unticked"
            elif len(typed) > 1 and not (text or draft.struck or markup.is_unticked(typed)):
                self._section += typed[0] in "-_=*—" and typed[-1] == typed[0]
        found = [replace(place, text=markup.shown(text), role=role)]
        for struck in draft.struck:
            found.append(replace(place, text=markup.shown(markup.unbulleted("".join(struck))), role="struck"))
        if found := [piece for piece in found if piece.text]:
            self.pieces += found
            self._after_gap = False
        role = "order" if self._open["orders"] or self._open["fence"] else "story"
        self._draft = _Draft(
            "quoted" if self._open["quote"] else "heading" if self._open["heading"] else role
        )

    def _place(self) -> Piece:
        """Where the piece that is being gathered stands. A wiki's `**` is one level below its `*`."""
        draft, typed = self._draft, "".join(self._draft.text).strip()
        bullet = "" if draft.aside else typed.removesuffix(markup.unbulleted(typed)).strip()
        repeated = _REPEATED_BULLET.match(bullet)
        depth = self._depth + (len(repeated[0]) - 1 if repeated else 0)
        return Piece(
            self._number,
            "",
            draft.role,
            indent=self._margin + _STEP * depth,
            bullet=f"- {bullet}".strip() if draft.is_item else bullet,
            after_gap=self._after_gap,
            section=self._section,
            author=self._author,
            is_set_off=draft.aside and draft.role == "quoted" and not self._open["quote"],
        )

    def _without_mentions(self, text: str) -> str:
        """`@Linden` names Linden, and an opening `@GM` says nothing. Free text keeps its mentions."""
        if len(text) > limits.LINE_LENGTH:
            return text
        text = _NO_PART_OF_IT.sub("", text)
        for found in reversed(list(_MENTION.finditer(masked(text)))[:_MOST_MENTIONS]):
            if not self._has_prose(markup.shown(text[: found.start()])):
                text = text[: found.start()] + text[found.end() :]
        return text

    def _mark_in_aside(self, token: Token) -> None:
        """A forum ends a quote on its last line, even if that is a comment. Other marks there are text."""
        mentioned = self._draft.mentioned
        ends_span = token.closes and token.kind in ("quote", "heading") and self._open[token.kind]
        if ends_span and not mentioned[token.kind]:
            self._mark(token)
        elif token.kind != "box":
            mentioned[token.kind] = max(0, mentioned[token.kind] + token.opens - token.closes)
            self._draft.add(token.text)

    def _mark(self, token: Token) -> None:
        if token.kind in ("action", "story"):
            self._begin_prose(token)
            return
        counts = token.kind == "quote" or not self._open["quote"]
        had_block = bool(self._open["orders"] or self._open["fence"])
        if counts:
            self._open_or_close(token)
        if token.kind != "strike":  # the text on either side of struck text is one piece
            self._break()
        elif not self._open["strike"]:
            self._draft.struck.append([])
        if counts and token.tag in _NESTING:
            self._depth = max(0, self._depth + token.opens - token.closes)
        if token.tag == "hr" or had_block != bool(self._open["orders"] or self._open["fence"]):
            self._section += 1

    def _begin_prose(self, token: Token) -> None:
        if self._open["quote"] or self._open["strike"]:
            return
        if token.closes:
            self.problems.append(_fault(token, "closes a block that was never opened", self._number))
            return
        start = self._place()
        self._break()
        if token.kind == "action":
            self._action = _Action(token, start)
        else:
            self._section += 1
            self._story = _Story(token, self._place())

    def _open_or_close(self, token: Token) -> None:
        open_marks = self._open[token.kind]
        if open_marks and token.ends(open_marks[-1][0]):
            open_marks.pop()
        elif token.opens:
            open_marks.append((token, self._number))
            self.has_block |= token.kind in ("orders", "fence")
        elif token.text == "~~":
            self._text(token.text)
        elif token.kind == "orders":
            self.problems.append(_fault(token, "closes a block that was never opened", self._number))
        elif token.kind in ("quote", "strike"):
            self.warnings.append(_fault(token, "closes nothing, so the text before it counts", self._number))


def _pair_ends(tokens: list[Token]) -> dict[int, int]:
    """For each mark that free text may hold and that is closed on its own line, where it is closed."""
    unclosed: defaultdict[Kind, list[int]] = defaultdict(list)
    ends = {}
    for index, token in enumerate(tokens):
        if token.kind in _KEPT_IN_PROSE:
            if token.opens:
                unclosed[token.kind].append(index)
            elif unclosed[token.kind]:
                ends[unclosed[token.kind].pop()] = index
    return ends


def _fault(mark: Token, complaint: str, line: int) -> Problem:
    return Problem(f"{quoted(markup.shown(mark.text))} {complaint}", line)
