"""What tomllib does not tell of TOML text: where each key is, what went wrong, and what was meant."""

import re
import tomllib
from collections import Counter, deque
from collections.abc import Iterator

from turnwright.common import names
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem
from turnwright.common.structs import Path

ONE_LINE_STRING = r"""(?:"(?>(?:[^"\\\n]++|\\.)*)"|'[^'\n]*+')"""
_LONG_STRING = r'"""(?>(?:[^"\\]++|\\[\s\S]|"(?!""))*)"{3,5}' + r"|'''[\s\S]*?'{3,5}"
_STRING = rf"""(?:{_LONG_STRING}|(?!"{{3}}|'{{3}}){ONE_LINE_STRING})"""
_UNCLOSED = r"""(?P<unclosed>(?:"{3}|'{3})[\s\S]*|["'].*)"""
_TOKEN = regex(rf"""#.*|{_STRING}|{_UNCLOSED}|[][{{}},=\n]|[^][{{}},=\n#"']+""")

_AFTER_STRING = r"(?=[^\S\n]*+(?:[]},=.#]|$))"
_DAMAGE = regex(
    rf"""(?P<fence>^[^\S\n]*+(?:```+\w*+[^\S\n]*+$|\[code(?:=\w+)?\])|\[/code\])
    | \#.* | {_STRING} | {_UNCLOSED}
    | [“”„«](?P<double>.*?)[“”»"]{_AFTER_STRING} | (?<!\w)[‘’‚](?P<single>.*?)[‘’']{_AFTER_STRING}
    | (?:[“”„«]|(?<!\w)[‘’‚]).*
    | (?P<minus>[‐‑‒–—−](?=\d))
    | (?P<space>[^\S\n]|[\u200b\ufeff])""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)

# Each cause is a pattern for tomllib's message, one for the line that it blames, and what to say.
_CAUSES = [
    ("overwrite|twice|Duplicate|mutate|redefine", r"^(\[.*\])", "the table {} is given twice"),
    ("Duplicate", "", "a key is given twice between these braces"),
    ("overwrite|mutate|redefine", r"^([^=]*[^=\s]) *=", "the key {} is given twice"),
    ("Unescaped|hex value|Escaped", "", "a backslash between double quotation marks must be written twice"),
    (r"Unterminated|character '\\n'|Expected \"'", "", "a quotation mark is never closed"),
    ("", r"= *([-+]?\d+(?:,\d{3})+)\b", "write {} without commas"),
    ("", r"= *([-+]?\d+,\d+)", "write {} with a point for its decimals"),
    ("Invalid value", r"= *(#.*)?$", "a value is missing after '='"),
    ("Invalid value", r"= *(True|TRUE|False|FALSE)\b", "write {} in small letters"),
    (
        "Invalid value|newline",
        r"^[^=]*= *([-+.\d][^#\"']*)",
        "{} is no plain number; if it is text, quote it",
    ),
    ("Invalid value|newline", r"^[^=]*= *([^\s\"'[{][^#]*)", "text needs quotation marks around it: {}"),
    ("Unclosed array", "", "a list lacks a comma or its closing ']', here or on the line above"),
    ("inline table", "", "a table in braces needs commas between its entries, and its '}}' on the same line"),
    ("Invalid value", "", "a value is missing, or is text that needs quotation marks around it"),
    ("declaration", r"^[^]]*$", "a table's heading lacks its closing ']'"),
    (
        "declaration|'='|statement|key part",
        r"(?:^\[*|[{,.]) *+((?=[\w '’-]*?(?:[^\W!-~]|['’]| \w))[\w '’-]++)[]=.]",
        "a key with spaces, accents or punctuation needs quotation marks around it: {}",
    ),
    ("newline", "", "there is more on this line than one key and its value"),
    ("", "", "this line should be `key = value`, a [heading] or a # comment"),
]


def mended(text: str) -> str:
    """The text without what a word processor or a forum did to it. No line moves."""
    return _DAMAGE.sub(_mend, text)


def _mend(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "fence" | "space":
            return " "
        case "minus":
            return "-"
        case "double" | "single" as kind:
            return '"' + found[kind].replace('"', '\\"') + '"'
        case "unclosed":
            return found[0].replace("”", '"', 1) if found[0][0] == '"' else found[0]
    return found[0]


def explained(error: tomllib.TOMLDecodeError, text: str) -> Problem:
    """A syntax error in plain words, with its line."""
    if place := re.search(r"\(at line (\d+), column \d+\)$", str(error)):
        number = int(place[1])
    else:  # at the end of the text, which is where an unclosed string leads
        unclosed = (token.start() for token in _TOKEN.finditer(text) if token["unclosed"])
        number = text.count("\n", 0, next(unclosed, len(text.rstrip()))) + 1
    line = text.split("\n")[number - 1].strip()[:300]
    return next(
        Problem(cause.format(*(names.quoted((part or "").strip()) for part in found.groups())), number)
        for message, pattern, cause in _CAUSES
        if re.search(message, str(error)) and (found := re.search(pattern, line))
    )


def key_lines(text: str) -> Iterator[tuple[Path, int]]:
    """The path and line of every table, key and item of a list, in valid TOML."""
    tokens = _tokens(text)
    table: Path = ()
    arrays: Counter[Path] = Counter()
    while tokens:
        token, line = tokens[0]
        if token != "[":
            yield from _pair(tokens, table)
            continue
        tokens.popleft()
        is_array = _take(tokens, "[")
        *parents, last = _key(tokens, "]")
        table = ()
        for part in parents:
            table = (*table, part)
            yield table, line
            table = (*table, arrays[table] - 1) if table in arrays else table
        table = (*table, last)
        yield table, line
        if is_array and _take(tokens, "]"):
            arrays[table] += 1
            table = (*table, arrays[table] - 1)
            yield table, line


def comments(text: str) -> Iterator[tuple[str, int]]:
    """Each comment and its line, in valid TOML."""
    line = 1
    for found in _TOKEN.finditer(text):
        if found[0].startswith("#"):
            yield found[0].rstrip(), line
        line += found[0].count("\n")


_Tokens = deque[tuple[str, int]]


def _tokens(text: str) -> _Tokens:
    """Each token and its line, without spaces and comments."""
    tokens: _Tokens = deque()
    line = 1
    for found in _TOKEN.finditer(text):
        if (token := found[0].strip()) and not token.startswith("#"):
            tokens.append((token, line))
        line += found[0].count("\n")
    return tokens


def _take(tokens: _Tokens, wanted: str) -> bool:
    return tokens[0][0] == wanted and bool(tokens.popleft())


def _key(tokens: _Tokens, end: str) -> list[str]:
    parts: list[str] = []
    while (token := tokens.popleft()[0]) != end:
        parts += [tomllib.loads(f"k = {token}")["k"]] if token[0] in "\"'" else re.findall(r"[\w-]+", token)
    return parts


def _pair(tokens: _Tokens, path: Path) -> Iterator[tuple[Path, int]]:
    line = tokens[0][1]
    for part in _key(tokens, "="):
        path = (*path, part)
        yield path, line
    yield from _value(tokens, path)


def _value(tokens: _Tokens, path: Path) -> Iterator[tuple[Path, int]]:
    token, _ = tokens.popleft()
    index = 0
    while token == "[" and not _take(tokens, "]"):
        yield (*path, index), tokens[0][1]
        yield from _value(tokens, (*path, index))
        _take(tokens, ",")
        index += 1
    while token == "{" and not _take(tokens, "}"):
        yield from _pair(tokens, path)
        _take(tokens, ",")
