"""A forum post, story and all, sorted into lines that are orders and lines that are not."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec.structs import replace

from turnwright.common import limits
from turnwright.common.names import quoted
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem, Refusal, in_line_order
from turnwright.common.text import checked
from turnwright.common.wording import listed
from turnwright.orders import markup
from turnwright.orders.bylines import find_bylines
from turnwright.orders.forms import QUOTED
from turnwright.orders.outline import Outline, Vocabulary
from turnwright.orders.pieces import Piece, Reader, Role
from turnwright.orders.quotes import Quotes, find_quotes

_COLOUR = r"(?i:\bcolou?r [^#]{0,70}#[0-9a-f]{6}\b)"
_HASH = regex(rf"{markup.URL}|{_COLOUR}|(?<![^\s=\[,]){QUOTED}(?>(?:{QUOTED})*)|#")
_NO_VOCABULARY = Vocabulary()
_UNENDED_QUOTE = (
    "a quote begins here and nothing shows where it ends, so the orders after it do not run; "
    "delete the quote, or put your own orders in [orders] and [/orders]"
)


class Line(msgspec.Struct, frozen=True):
    """A piece of a post without its markup, and with all of its free text, which may have paragraphs.

    Several may share the `number` of one line of the file.
    """

    number: int
    text: str
    role: Role
    condition_lines: tuple[int, ...] = ()  # where each condition that it shares with other lines is written

    @property
    def typed(self) -> str:
        """The line as a post would hold it, with its further lines indented under it."""
        return self.text.replace("\n", "\n  ")


class Post(msgspec.Struct, frozen=True):
    """All the text of a post, and what is wrong with its markup."""

    lines: list[Line]
    has_block: bool
    warnings: list[Problem]
    problems: list[Problem]
    author: str = ""  # of the orders, if they were copied with a byline


def read_post(text: str, names: Iterable[str] = (), vocabulary: Vocabulary = _NO_VOCABULARY) -> Post:
    """Give every piece of a post its role. `names` are kept as text even where they look like markup."""
    reader, quotes = _read_pieces(checked(text).split("\n"), names, vocabulary)
    pieces, problems = reader.pieces, list(reader.problems)
    if not reader.has_block:
        pieces = [replace(piece, role="order") if piece.role == "story" else piece for piece in pieces]
        problems += _unended(quotes, pieces, vocabulary)
    if sum(piece.role == "order" for piece in pieces) > limits.ORDER_LINES:
        raise Refusal(
            f"there are more orders than the limit of {limits.ORDER_LINES:,} lines", code="over_limit"
        )
    pieces, others = _of_one_author(pieces, vocabulary)
    author = next((piece.author for piece in pieces if piece.role == "order" and piece.author), "")
    pieces, unpublished = _fit_to_publish(pieces, author, vocabulary)
    outline = Outline(pieces, vocabulary)
    lines = []
    for piece in outline:
        if fault := _too_long(piece):
            problems.append(Problem(fault, piece.number))
        else:
            lines.append(Line(piece.number, piece.text, piece.role, piece.condition_lines))
    return Post(
        lines,
        reader.has_block,
        in_line_order(dict.fromkeys([*reader.warnings, *outline.warnings])),
        in_line_order(dict.fromkeys([*problems, *others, *unpublished, *outline.problems]))[
            : limits.ORDER_LINES
        ],
        author,
    )


def uncomment(text: str) -> str:
    """The text before its comment. A `#` in a link, in a colour or within double quotes begins none."""
    for found in _HASH.finditer(text):
        if found[0] == "#":
            return text[: found.start()].strip()
    return text.strip()


def outside_actions(lines: Sequence[str]) -> list[str]:
    """The lines, with those inside an [action] or a [story] left blank: none there is a byline or a quote."""
    kept, start = list(lines), None
    for index, line in enumerate(lines):
        for tag in markup.PROSE_TAG.finditer(line):
            opens = tag["action"] or tag["story"]
            if opens and start is None and not line.lstrip().startswith((">", "#")):
                start = index + 1
            elif not opens and start is not None:
                kept[start : index + 1] = [""] * (index + 1 - start)
                start = None
    return kept


def story_in(lines: Iterable[Line], *roles: Role) -> str:
    """The lines that have these roles, as one text with its paragraphs."""
    parts, last = [], 0
    for line in (line for line in lines if line.role in roles):
        parts += ["\n" if line.number <= last + 1 else "\n\n", line.text]
        last = line.number
    return "".join(parts[1:])


def _read_pieces(lines: list[str], names: Iterable[str], vocabulary: Vocabulary) -> tuple[Reader, Quotes]:
    searched = outside_actions(lines)
    bylines = find_bylines(searched, vocabulary.is_near_order, vocabulary.is_own_name)
    for index, byline in bylines.items():
        lines[index] = searched[index] = byline.rest
    quotes = find_quotes(searched, {index for index, byline in bylines.items() if byline.author})
    reader = Reader(vocabulary.has_prose)
    for index, tokens in enumerate(markup.tokenize("\n".join(lines), names)):
        if index in quotes.quoted:
            reader.read_quoted(index + 1, tokens)
        elif index not in quotes.own_header:
            if index in bylines and (author := bylines[index].author):
                reader.begin_message(author)
            reader.read(index + 1, lines[index], tokens)
    reader.finish()
    return reader, quotes


def _unended(quotes: Quotes, pieces: list[Piece], vocabulary: Vocabulary) -> Iterator[Problem]:
    """A quote with no clear end is a fault if it may have taken in the writer's own orders."""
    texts = {piece.number - 1: piece.text for piece in pieces}
    for start, lines in quotes.unended.items():
        if any(vocabulary.is_order(texts.get(index, "")) for index in lines[: limits.ORDER_LINES]):
            yield Problem(_UNENDED_QUOTE, start + 1)


def _of_one_author(pieces: list[Piece], vocabulary: Vocabulary) -> tuple[list[Piece], list[Problem]]:
    """Where a chat was copied with several people's messages, all but the sender's are quoted."""
    if len({piece.author for piece in pieces if piece.role == "order"}) < 2:
        return pieces, []
    first_orders: dict[str, int] = {}
    for piece in pieces:
        if (
            piece.role == "order"
            and piece.author not in first_orders
            and vocabulary.is_near_order(piece.text)
        ):
            first_orders[piece.author] = piece.number
    own = {"", *filter(vocabulary.is_own_name, first_orders)}
    problems = []
    if len(first_orders) == 1:
        own |= first_orders.keys()
    elif others := [author for author in first_orders if author not in own]:
        why = (
            f"orders here are by more than one author, so those by {listed(map(quoted, others[:5]))} do not "
            "run; leave out other people's messages, and the lines that name you"
        )
        problems.append(Problem(why, first_orders[others[0]]))
    return [
        replace(piece, role="quoted") if piece.role == "order" and piece.author not in own else piece
        for piece in pieces
    ], problems


def _fit_to_publish(
    pieces: list[Piece], author: str, vocabulary: Vocabulary
) -> tuple[list[Piece], list[Problem]]:
    """A public story stays private if it is too long, or has the byline of someone other than the sender."""
    story = [piece for piece in pieces if piece.role == "public story"]
    strangers = {piece.author for piece in story} - {"", author}
    if stranger := next((name for name in sorted(strangers) if not vocabulary.is_own_name(name)), None):
        why = f"this story is by {quoted(stranger)}, so it is not published; leave out the line with the name"
    elif sum(len(piece.text) for piece in story) > limits.PROSE_LENGTH:
        why = (
            f"this story is longer than the limit of {limits.PROSE_LENGTH:,} characters, and is not published"
        )
    else:
        return pieces, []
    kept = [
        replace(piece, role="private story") if piece.role == "public story" else piece for piece in pieces
    ]
    return kept, [Problem(why, story[0].number)]


def _too_long(piece: Piece) -> str | None:
    is_text = "\n" in piece.text or piece.block_text is not None
    limit = limits.PROSE_LENGTH if is_text else limits.LINE_LENGTH
    if piece.role == "order" and len(piece.text) > limit:
        return f"this order is longer than the limit of {limit:,} characters"
    return None
