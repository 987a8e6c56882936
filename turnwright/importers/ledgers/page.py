"""A post or a wiki page as its reader sees it: lines without their markup."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from turnwright.common.names import plain
from turnwright.common.patterns import regex
from turnwright.importers.ledgers.reading import Heading, holds_figure, is_period
from turnwright.importers.ledgers.wikitable import with_pipe_rows
from turnwright.orders import markup
from turnwright.orders.markup import Kind, Token

_BOLD = regex(r"(?>(?:\[(?:size|color|u|center)[^]]*+\])*)(?:\*\*|__|'''|\[b\]|<b>|<strong>)", re.I)
_BOLD_END = regex(r"(?:\*\*|__|'''|\[/\w++\]|</\w++>):?$")
_CELL_END = regex(r"[\[<]/t[dh][\]>]", re.IGNORECASE)
_NUMBERED_ENTRY = regex(r"^#++[:* ]*+[-+] ?\d", re.MULTILINE)
_UNDERLINE = regex(r"={3,}|-{3,}")
_LABEL_AND_NUMBER = regex(r"[^\d+-]++[-+]?\d[\d,.]*+")
_LABEL_WORDS = 5


class PageLine(NamedTuple):
    """`cells` is the text split at its pipes, and `withdrawn` what was quoted or struck out beside it."""

    number: int
    text: str
    cells: list[str]
    withdrawn: str
    heading: Heading | None


def read_page(text: str) -> Iterator[PageLine]:
    """The lines that show any text. Where tags break a line of the file, several share its number."""
    text = with_pipe_rows(text).replace("<!--", "<s>").replace("-->", "</s>")
    text = _CELL_END.sub("|", text)
    if _NUMBERED_ENTRY.search(plain(text)):  # then `#` is a wiki's list, not Markdown's heading
        text = re.sub(r"(?m)^#+", "*", text)
    source = ["", *(line.strip() for line in text.split("\n")), ""]
    depth: Counter[Kind] = Counter()
    for number, tokens in enumerate(markup.tokenize(text, ()), 1):
        for live, withdrawn in _pieces(tokens, depth):
            if markup.unbulleted(live).startswith(">"):
                live, withdrawn = "", f"{live} {withdrawn}"
            shown, withdrawn = markup.shown(live), markup.shown(withdrawn)
            if not withdrawn and not any(map(str.isalnum, shown)):
                continue
            heading = _heading(live.strip(), *source[number - 1 : number + 2])
            if heading:
                shown = shown.strip("=#: ")
            cells = [markup.shown(cell) for cell in live.strip().removeprefix("|").split("|")]
            yield PageLine(number, shown, cells if "|" in live else [], withdrawn, heading)


def _pieces(tokens: list[Token], depth: Counter[Kind]) -> Iterator[tuple[str, str]]:
    """The live and the withdrawn text between the breaks in a line. `depth` carries open tags across."""
    live: list[str] = []
    withdrawn: list[str] = []
    tildes = False
    for token in tokens:
        if token.kind == "text":
            (withdrawn if tildes or depth.total() else live).append(token.text)
        elif token.text == "~~":
            tildes = not tildes and token.opens
        elif token.kind in ("quote", "strike"):
            depth[token.kind] = max(0, depth[token.kind] + token.opens - token.closes)
        else:
            yield "".join(live), " ".join(withdrawn)
            opens_heading = token.kind == "heading" and token.opens and not depth.total()
            live, withdrawn = ["# "] if opens_heading else [], []
    yield "".join(live), " ".join(withdrawn)


def _heading(text: str, above: str, source: str, below: str) -> Heading | None:
    if re.match(r"#++(?!\d)", text) or (text.startswith("=") and text.endswith("=")):
        return "marked"
    if not text or "|" in text or holds_figure(text) or markup.unbulleted(text) != text:
        return None
    if _UNDERLINE.fullmatch(below):
        return "marked"
    short = len(text.split()) <= _LABEL_WORDS
    if (_BOLD.match(source) and _BOLD_END.search(source)) or (short and text.endswith(":")):
        return "label"
    if _LABEL_AND_NUMBER.fullmatch(text) and _LABEL_AND_NUMBER.fullmatch(below) and not is_period(text):
        return None  # the first of a run such as "Taxes 120", "Army 30"
    return "bare" if short and not above and text[-1] not in ".!?," else None
