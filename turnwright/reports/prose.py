"""Markdown that someone wrote, as blocks of a document. HTML in it is only text."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from turnwright.common import limits
from turnwright.common.frozen import Frozen
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem, Refusal
from turnwright.reports.formats.strings import printable
from turnwright.reports.model import (
    Block,
    Code,
    Divider,
    Heading,
    Listing,
    Paragraph,
    Picture,
    Quote,
    Span,
    Style,
    Styled,
    Table,
)

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

PictureFinder = Callable[[str], Picture | None]  # from the address in `![text](address)`

_Mark = tuple[Style, str]  # with a link's address

_STYLES: dict[str, Style] = {"strong": "strong", "em": "emphasis", "s": "struck", "a": "link"}
_SAFE_LINK = regex(r"https?://[^/]|mailto:.", re.IGNORECASE)
_BARE_LINK = regex(r"""(\bhttps?://\w[^\s<>]*[^\s<>.,;:!?'")\]])""")


class NamedPicture(Frozen):
    address: str
    line: int  # where its paragraph begins


class _Run(Frozen):
    """Text in one set of styles, the outermost first."""

    text: str
    marks: tuple[_Mark, ...] = ()


def from_markdown(text: str, pictures: PictureFinder = lambda _: None) -> list[Block]:
    """Line breaks are kept. A picture that is not found becomes its text, linked if it is on the web."""
    tokens = _parsed(text)
    top = min((int(token.tag[1]) for token in tokens if token.type == "heading_open"), default=1)
    return list(_Reader(iter(tokens), pictures, top).blocks())


def pictures_named(text: str) -> list[NamedPicture]:
    """The pictures that are not on the web, in order."""
    return [
        NamedPicture(unquote(address), token.map[0] + 1 if token.map else 1)
        for token in _parsed(text)
        for child in token.children or ()
        if child.type == "image" and not _SAFE_LINK.match(address := str(child.attrs["src"]))
    ]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import

    options = {"html": False, "maxNesting": 2 * limits.MARKDOWN_DEPTH + 8}  # a list and its item are two
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    parser.block.ruler.at("table", _counted_table, {"alt": ["paragraph", "reference"]})
    return parser


def _counted_table(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """Short rows are filled out, so a little text could make millions of cells before the parser returned."""
    from markdown_it.rules_block import table

    before, most = len(state.tokens), limits.MARKDOWN_CELLS
    is_table = table(state, start, end, silent)
    cells = state.env.get("cells", 0) + sum(token.type == "inline" for token in state.tokens[before:])
    if cells > most:
        raise Refusal(Problem(f"tables may have at most {most:,} cells in all", start + 1, code="over_limit"))
    state.env["cells"] = cells
    return is_table


@lru_cache(maxsize=4)  # one page reads an update several times
def _parsed(text: str) -> list["Token"]:
    """The parser drops whatever is nested past its limit, so such text is refused well before that."""
    tokens, depth, addresses = _parser().parse(text), 0, 0
    for token in tokens:
        line = token.map[0] + 1 if token.map else None
        if token.tag in ("li", "blockquote"):
            depth += token.nesting
        if depth > limits.MARKDOWN_DEPTH:
            why = f"lists and quotations may be nested at most {limits.MARKDOWN_DEPTH} deep"
            raise Refusal(Problem(why, line, code="over_limit"))
        addresses += sum(map(len, _addresses_written(token.children or ())))
        if addresses > limits.MARKDOWN_ADDRESSES:
            why = f"the addresses of links may come to at most {limits.MARKDOWN_ADDRESSES:,} characters"
            raise Refusal(Problem(why, line, code="over_limit"))
    return tokens


def _addresses_written(tokens: Sequence["Token"]) -> Iterator[str]:
    """A reference repeats its address at each use, and a link does so on each line that it runs over."""
    link = ""
    for token in tokens:
        if token.tag == "a":
            link = str(token.attrs.get("href", ""))
        if token.tag in ("a", "br", "img"):
            yield link
            yield str(token.attrs.get("src", ""))


class _Reader(Frozen):
    """Each method reads on from the token that opened its block, to the one that closes it."""

    tokens: Iterator["Token"]
    find: PictureFinder
    top: int  # the level of the text's greatest heading

    def blocks(self) -> Iterator[Block]:
        for token in self._children():
            match token.type:
                case "paragraph_open":
                    yield from self._paragraph()
                case "heading_open":
                    yield Heading(self._text(), int(token.tag[1]) - self.top)
                case "bullet_list_open" | "ordered_list_open":
                    start = int(token.attrs.get("start", 1)) if token.tag == "ol" else None
                    yield Listing([list(self.blocks()) for _ in self._children()], start)
                case "blockquote_open":
                    yield Quote(list(self.blocks()))
                case "table_open":
                    yield self._table()
                case "fence" | "code_block":
                    yield Code(token.content)
                case "hr":
                    yield Divider()

    def _children(self) -> Iterator["Token"]:
        for token in self.tokens:
            if token.nesting < 0:
                return
            yield token

    def _inline(self) -> list["Token"]:
        return [child for token in self._children() for child in token.children or ()]

    def _text(self) -> Styled:
        return _styled([run for run in _runs(self._inline(), lambda _: None) if isinstance(run, _Run)])

    def _paragraph(self) -> Iterator[Block]:
        """A picture is a block of its own, so it parts the text around it."""
        runs: list[_Run] = []
        for each in [*_runs(self._inline(), self.find), None]:
            if isinstance(each, _Run):
                runs.append(each)
                continue
            if text := _styled(runs):
                yield Paragraph(text)
            if each:
                yield each
            runs = []

    def _table(self) -> Table:
        head, *rows = [
            [(self._text(), cell.attrs.get("style")) for cell in self._children()]
            for _part in self._children()
            for _row in self._children()
        ]
        columns, body = [text for text, _ in head], [[text for text, _ in row] for row in rows]
        numeric = [index for index, (_, style) in enumerate(head) if style == "text-align:right"]
        if not body:  # a table with no rows would be left out
            return Table([""] * len(columns), [columns], numeric)
        return Table(columns, body, numeric)


def _runs(tokens: Sequence["Token"], find: PictureFinder) -> Iterator[_Run | Picture]:
    stack: list[tuple[_Mark, ...]] = [()]
    for token in tokens:
        marks = stack[-1]
        if token.nesting > 0:
            stack.append(_within(marks, _STYLES[token.tag], str(token.attrs.get("href", ""))))
        elif token.nesting < 0:
            stack.pop()
        elif token.type == "image":
            yield _picture(token, marks, find)
        elif token.type == "code_inline":
            yield _Run(_clean(token.content), _within(marks, "code"))
        elif token.type in ("softbreak", "hardbreak"):
            yield _Run("\n")
        else:
            for index, part in enumerate(_BARE_LINK.split(_clean(token.content))):
                yield _Run(part, _within(marks, "link", part) if index % 2 else marks)


def _picture(token: "Token", marks: tuple[_Mark, ...], find: PictureFinder) -> _Run | Picture:
    address = str(token.attrs["src"])
    text = _clean("".join(child.content for child in token.children or ()))
    if found := find(unquote(address)):
        return Picture(text or found.text, found.data, found.address, found.name)
    return _Run(text or "a picture", _within(marks, "link", address))


def _within(marks: tuple[_Mark, ...], style: Style, address: str = "") -> tuple[_Mark, ...]:
    """A style adds nothing within itself, and nor does a link that is not safe to follow."""
    if any(style == each for each, _ in marks) or (style == "link" and not _SAFE_LINK.match(address)):
        return marks
    return (*marks, (style, quote(address, safe=":/?#@&=+$,;%")))


def _clean(text: str) -> str:
    return printable(text).replace("\n", " ")


def _styled(runs: Sequence[_Run]) -> Styled:
    lines = (list(line) for is_break, line in groupby(runs, lambda run: run.text == "\n") if not is_break)
    return Styled.of([_nested(line) for line in map(_stripped, lines) if line])


def _stripped(line: list[_Run]) -> list[_Run]:
    said = [index for index, run in enumerate(line) if run.text.strip()]
    if not said:
        return []
    line = [run for run in line[said[0] : said[-1] + 1] if run.text]
    line[0] = _Run(line[0].text.lstrip(), line[0].marks)
    line[-1] = _Run(line[-1].text.rstrip(), line[-1].marks)
    return line


def _nested(runs: Sequence[_Run]) -> list[str | Span]:
    """Neighbours with no style are joined, so that a format can see all that it must escape."""
    parts: list[str | Span] = []
    for outermost, group in groupby(runs, lambda run: run.marks[:1]):
        if outermost:
            style, address = outermost[0]
            parts.append(Span(style, _nested([_Run(run.text, run.marks[1:]) for run in group]), address))
        else:
            parts.append("".join(run.text for run in group))
    return parts
