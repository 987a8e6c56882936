"""BBCode, HTML, Markdown and wiki markup, reduced to text and the few marks that change its meaning.

Text that must outlast the markup around it (a name, a link, an escaped character) is first *shielded*:
its punctuation is swapped for lone surrogates, which no checked text holds and no pattern here matches.
"""

import html
import html.entities
import re
import string
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from turnwright.common.names import key
from turnwright.common.patterns import regex
from turnwright.common.unicode import masked

Kind = Literal["text", "break", "box", "heading", "quote", "strike", "orders", "fence", "action", "story"]


class Token(NamedTuple):
    """Text, or a mark as it was typed. A mark such as `~~` both `opens` and `closes`."""

    kind: Kind
    text: str
    opens: bool = False
    closes: bool = False
    tag: str = ""

    def ends(self, opener: "Token") -> bool:
        """Whether this closes `opener`. A BBCode or HTML tag closes either, but `~~` closes only `~~`."""
        signs = {self.text[0], opener.text[0]}
        return self.closes and (len(signs) == 1 or signs == {"[", "<"})


_MARKS: dict[Kind, str] = {
    "break": "* br div li p tr",
    "box": "center codebox details dd dl dt hr indent justify left list ol pre right summary table ul",
    "heading": "h1 h2 h3 h4 h5 h6 heading",
    "quote": "blockquote quote",
    "strike": "del s strike",
    "orders": "orders",
}
_KINDS = {tag: kind for kind, tags in _MARKS.items() for tag in tags.split()}
_STYLES = """a abbr align b bgcolor big body code collapse color colour em email font glow hide hider
    highlight html i icode img inlinespoiler ins ispoiler kbd mark member mention noparse nowiki plain sblock
    shadow size small span spoil spoiler spoilers strong sub sup tbody thead tt u url user usergroup"""
_CELLS = ("td", "th")
_TAG_NAMES = "|".join(map(re.escape, [*_KINDS, *_STYLES.split(), *_CELLS]))
# Attributes must hold an `=`, which tells `[size=3]` from `[left flank]`.
_TAG = (
    rf"(?:(?P<square>\[)|<)(?P<slash>/?)(?P<tag>{_TAG_NAMES})"
    r"""(?(square)(?:(?:=| [\w-]+=|(?<=quote) )(?>(?:"[^"\n]{0,200}"|[^][\n])*)|:\w+)?\]"""
    r"|(?: [\w-]+=[^<>\n]*+| ?/?)>)"
)
_TAGS = regex(_TAG, re.IGNORECASE)
_FENCE = r"(?P<fence>^(?:```++|~~~++) ?[\w-]*+$|```+(?:orders\b)?)"
_ACTION = r"(?P<action>\[(?:(?:secret|private|public) )?action(?: ?[=(][^][\n]{0,200})?\])"
_ACTION_END = r"(?P<action_end>\[/(?:(?:secret|private|public) )?action\])"
_STORY = r"(?P<story>\[(?:(?:secret|private|public) )?story\])"
_STORY_END = r"(?P<story_end>\[/(?:(?:secret|private|public) )?story\])"
PROSE_TAG = regex(f"{_ACTION}|{_ACTION_END}|{_STORY}|{_STORY_END}", re.IGNORECASE)
_MARK = regex(rf"{_TAG}|{_FENCE}|{PROSE_TAG.pattern}|(?P<comment><!--)|(?<!~)~~(?!~)", re.IGNORECASE)
_COMMENT = regex(r"(?<!\\)<!--.*?(?:(?P<end>-->)|\Z)", re.DOTALL)
_WIKI_QUOTE = regex(r"\{\{ ?(?:block|c)?quot(?:e|ation) ?\|?(.*?)(?:(\}\})|\Z)", re.DOTALL | re.IGNORECASE)
CONDITION = r"(?:if|unless|in case|in the event|should|otherwise|else|provided|assuming|as long as|failing)\b"
# A spoiler's label is dropped, unless it is a condition. That is kept, as a heading over the lines below.
_CONDITIONAL_SPOILER = regex(
    rf'(?:\[(?:spoiler|hider|collapse)="?|^spoiler: )((?:only )?{CONDITION}[^]["]{{0,200}})(?:"?\]|$)',
    re.IGNORECASE,
)
_LEFT_OVER = regex(r"\|\||(?<!\*)\*\*(?!\*)|(?<!_)__(?!_)")
_AROUND_TEXT = regex(r"\[(@[^][\n]{1,80})\]|>!([^<>]{1,4000})!<")  # a mention, and Reddit's spoiler

URL = r"(?i:https?://|www\.)[^\s<>\[\]]++"
_MARKDOWN_URL = r"(?:\w+://|www\.|/)(?>(?:[^][\s()]++|\([^][\s()]*+\))+)"
_LINKS = [
    regex(pattern, re.IGNORECASE)
    for pattern in (
        r"""\[url=["']?(?P<url>[^][\n"']++)["']?\](?P<label>(?:(?!\[url).)*?)\[/url\]""",
        r"""<a [^<>]{0,200}?href=["'](?P<url>[^<>"']++)["'][^<>]*+>(?P<label>(?:(?!<a ).)*?)</a>""",
        rf"""!?\[(?P<label>[^][]*+)\]\((?P<url>{_MARKDOWN_URL})(?: "[^"]*")?\)""",
        rf"<(?P<url>{URL})(?P<label>)>",
        rf"\[(?P<url>{URL}) (?P<label>[^][]++)\]",
        r"\[\[(?P<url>)(?:[^][|]++\||(?=[^\W\d]))(?P<label>[^][]++)\]\]",
    )
]
_ENTITY = r"&(?:\w{2,32}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});"
_LITERAL = regex(
    r"[<\[](?P<tag>nowiki|noparse|plain)[>\]](?P<verbatim>(?:(?![<\[](?P=tag)).)*?)[<\[]/(?P=tag)[>\]]"
    rf"|\\(?P<escaped>[{re.escape(string.punctuation)}\ud800-\udfff])|{_ENTITY}",
    re.IGNORECASE,
)
_EMPHASIS = regex(r"(?<!\[)(?<!\[/)\*+|_+|(?<!`)``?(?!`)|''+|\|\|")
_BULLET_SIGNS = "•◦‣▪●○■·–—"
_BOX = r"(?:\[[ xX✓✔]?\]|[☐☑☒✅✔✓❌⬜🔲]\ufe0f?)"
_BULLETS = regex(
    rf"(?:[ *:{_BULLET_SIGNS}]++|[-+]++(?![\d>])|\(?\d{{1,3}}[.)](?!\d)|\(?[a-h]\)(?= )|{_BOX})*"
)
_UNTICKED = regex(r"\[ ?\]|[☐❌⬜🔲]")
_RULE = regex(r"[-=_*~+–— ]*")
_SIGN = regex(rf"[][<>*_~`\\|@]|'(?=')|(?<=')'|(?={_ENTITY})&")
_MARKUP_IN_NAME = regex(rf"[][<>*_~`\\|@]|''|{_ENTITY}|^[-+={_BULLET_SIGNS}]|^\(?\d+[.)]")

_SHIELD = {ord(sign): 0xD800 + i for i, sign in enumerate(string.punctuation + _BULLET_SIGNS)}
_UNSHIELD = {shielded: sign for sign, shielded in _SHIELD.items()}


def tokenize(text: str, names: Iterable[str]) -> Iterator[list[Token]]:
    """The tokens of each line. Their text is still shielded: `shown` gives it back."""
    # A BBCode report keeps a `[` from opening a tag by putting a zero-width space after it.
    text = re.sub("(?i)\\[\u200b(?!/?orders\\])", _shield("["), text)
    text = "\n".join(map(_spaced, text.split("\n")))
    text = _WIKI_QUOTE.sub(_as_quote, _COMMENT.sub(_without_comment, _shield_names(text, names)))
    text = "\n".join(_with_plain_links(_LITERAL.sub(_literal, line)) for line in text.split("\n"))
    lines = [_without_emphasis(line).strip() for line in _AROUND_TEXT.sub(r"\1\2", text).split("\n")]
    for line in _without_long_emphasis(lines):
        yield list(_tokens(_CONDITIONAL_SPOILER.sub(r"[h2]\1[/h2]", line.strip())))


def unbulleted(text: str) -> str:
    """The text after any bullets, numbering and indents, or nothing if it is only a ruled line."""
    return "" if _RULE.fullmatch(text) else _BULLETS.sub("", text, count=1)


def is_unticked(bullet: str) -> bool:
    return bool(_UNTICKED.search(bullet))


def escaped(text: str) -> str:
    """Text with a backslash before each sign that could be taken for markup."""
    return _SIGN.sub(r"\\\g<0>", text)


def on_one_line(text: str) -> str:
    """Text as a line of a post holds it: with single spaces, and without invisible marks."""
    return _spaced(text).strip()


def shown(text: str) -> str:
    """The text of tokens as a reader sees it."""
    return " ".join(text.translate(_UNSHIELD).split())


def _shield(text: str) -> str:
    return text.translate(_SHIELD)


def _spaced(text: str) -> str:
    return re.sub(r"\s+", " ", re.sub("[\u200b\u200e\u200f\u2060\ufeff\u00ad]", "", text))


def _shield_names(text: str, names: Iterable[str]) -> str:
    """Shield each name that could be taken for markup, except where it is part of a matched pair of tags."""
    spellings = {_fold(form) for name in filter(_is_like_markup, names) for form in (name, name.upper())}
    if not spellings:
        return text
    folded, tag_ends = _fold(text.translate(_UNSHIELD)), _paired_tag_ends(text)

    def strike_out(found: re.Match[str]) -> str:
        return found[0] if found.end() <= tag_ends.get(found.start(), 0) else "\0" * len(found[0])

    for name in sorted(spellings, key=lambda name: (-len(name), name)):
        if name in folded:
            folded = re.sub(_name_pattern(name), strike_out, folded)
    return "".join(_shield(c) if mask == "\0" else c for c, mask in zip(text, folded, strict=True))


@lru_cache(maxsize=8192)  # every post asks it of every power's name
def _is_like_markup(name: str) -> bool:
    return bool(_MARKUP_IN_NAME.search(name))


def _fold(text: str) -> str:
    """Like `key`, but no character moves."""
    return text.translate({ord(c): folded for c in set(text) if len(folded := key(c)) == 1})


def _name_pattern(name: str) -> str:
    """Matches a name as a whole word. It leads with the name, which lets `re` skip ahead to it."""
    itself = f".{{{len(name)}}}"
    letters = masked(name)
    if not any(map(str.isalpha, letters)):  # it may be a bullet, so it is a name only after a word
        return rf"{re.escape(name)}(?<=\w {itself})(?![^\s:,])"
    start = rf"(?<![^\W_]{itself})" if letters[0].isalnum() else ""
    end = r"(?=(?:e?s)?(?![^\W_]))" if letters[-1].isalnum() else ""
    return re.escape(name) + start + end


def _paired_tag_ends(text: str) -> dict[int, int]:
    """For each position inside a tag that has a partner, where that tag ends."""
    unclosed: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    ends: dict[int, int] = {}
    for found in _TAGS.finditer(text):
        openers = unclosed[found["tag"].lower()]
        if not found["slash"]:
            openers.append(found)
        elif openers:
            for tag in (openers.pop(), found):
                ends |= dict.fromkeys(range(*tag.span()), tag.end())
    return ends


def _literal(found: re.Match[str]) -> str:
    return _shield(
        found["escaped"] or re.sub(_ENTITY, _entity, found["verbatim"] if found["tag"] else found[0])
    )


def _entity(found: re.Match[str]) -> str:
    known = found[0][1] == "#" or found[0][1:] in html.entities.html5
    return _spaced(html.unescape(found[0])) if known else found[0]


def _with_plain_links(line: str) -> str:
    for link in _LINKS:
        line = link.sub(_link, line)
    return re.sub(URL, _bare_url, line)


def _link(found: re.Match[str]) -> str:
    label, url = found["label"].strip(), found["url"]
    return f"{label} {_shield(url)}".strip() if shown(label) != shown(url) else _shield(url)


def _bare_url(found: re.Match[str]) -> str:
    url = found[0].rstrip("*_~`'|.,;!?)")  # what trails it may close some emphasis
    return _shield(url) + found[0][len(url) :]


def _without_emphasis(line: str) -> str:
    """Drop the signs that pair up around words. The `*` of `2 * 3` and the `_` of `a_b_c` pair with none."""
    characters = list(line)
    unclosed: defaultdict[str, list[int]] = defaultdict(list)
    for found in _EMPHASIS.finditer(line):
        run, positions, (before, after) = found[0], list(range(*found.span())), _neighbours(found)
        outside_words = run == "*" or run[0] == "_"
        openers = unclosed[run[0]]
        if before != " " and not (outside_words and (after.isalnum() or after == "(")):
            while openers and positions:
                characters[openers.pop()] = characters[positions.pop()] = ""
        if after != " " and not (outside_words and before.isalnum()):
            openers += positions
    return "".join(characters)


def _without_long_emphasis(lines: list[str]) -> list[str]:
    """Drop the signs of a spoiler, or of bold text, that opens on one line and closes on a later one."""
    lines = list(lines)
    unclosed: dict[str, tuple[int, int]] = {}  # by its sign, the line and the place of each
    for index, line in enumerate(lines):
        for found in _LEFT_OVER.finditer(line):
            sign, (before, after) = found[0], _neighbours(found)
            is_alone = line == sign and sign == "||"
            if sign in unclosed and (is_alone or (before != " " and not after.isalnum())):
                for number, start in (unclosed.pop(sign), (index, found.start())):
                    lines[number] = f"{lines[number][:start]}\0\0{lines[number][start + 2 :]}"
            elif (before == " " and after != " ") or (sign == "||" and found.start() == 0):
                unclosed[sign] = index, found.start()
    return [line.replace("\0", "") for line in lines]


def _without_comment(found: re.Match[str]) -> str:
    """Its line ends are kept, so that the lines after it keep their numbers. One with no end is left."""
    return "\n" * found[0].count("\n") if found["end"] else found[0]


def _as_quote(found: re.Match[str]) -> str:
    return f"[quote]{found[1]}[/quote]" if found[2] else f"[quote]{found[1]}"


def _neighbours(found: re.Match[str]) -> tuple[str, str]:
    start, end = found.span()
    return masked(found.string[start - 1 : start]) or " ", masked(found.string[end : end + 1]) or " "


def _tokens(line: str) -> Iterator[Token]:
    position = 0
    for found in _MARK.finditer(line):
        yield Token("text", line[position : found.start()])
        yield _mark(found)
        position = found.end()
    yield Token("text", line[position:])


def _mark(found: re.Match[str]) -> Token:
    if found["fence"]:
        opens = found[0].lstrip("`~ ").lower() == "orders"
        return Token("fence", found[0], opens=opens, closes=not opens)
    if found["action"] or found["action_end"]:
        return Token("action", found[0], opens=bool(found["action"]), closes=bool(found["action_end"]))
    if found["story"] or found["story_end"]:
        return Token("story", found[0], opens=bool(found["story"]), closes=bool(found["story_end"]))
    if found["comment"]:  # it is never closed, so like an open quote it keeps the rest from running
        return Token("quote", found[0], opens=True)
    if not found["tag"]:
        before, after = _neighbours(found)
        return Token("strike", "~~", opens=before == " " or after != " ", closes=True)
    tag = found["tag"].lower()
    if kind := "box" if tag == "code" and found["square"] else _KINDS.get(tag):
        return Token(kind, found[0], opens=not found["slash"], closes=bool(found["slash"]), tag=tag)
    return Token("text", " " if tag in _CELLS else "")
