"""Ways to damage a sound file: by the byte, by the word, by the line, or by the value."""

import io
import json
import re
import tomllib
import zipfile
from copy import deepcopy
from decimal import Decimal
from random import Random
from typing import Any

from turnwright.common import limits
from turnwright.common.toml_writing import as_file

_NUMBERS = (
    *("0", "-0", "-1", "1", "0.5", "0.0000001", "1,000", "1.000", "1,5", "1e9", "1e-400", "1e999999", "nan"),
    *(
        "inf",
        "٣",
        "²",
        "½",
        "１２",
        "0x10",
        "1_0",
        "007",
        "9" * 30,
        "9" * 5000,
        "5%",
        "(5)",
        "−3",
        "2d6",
        "0d0",
    ),
    *(str(limits.AMOUNT), str(-limits.AMOUNT), "999999999999.999999", "1000", "10000", "99999"),
)
_SCRAPS = (
    *"\t\n\r\f \"'`#:;,.=+-*/\\|<>()[]{}%^&~@!?“”’…×\u00a0\u200b\u202e\u0301\ufeffİßǅ😀",
    *("[orders]", "[/orders]", "[quote]", "[/quote]", "[s]", "[b]", "[list]", "[*]", "[code]", "[url=", "~~"),
    *(
        "```",
        "**",
        "<s>",
        "<!--",
        "-->",
        "&amp;",
        "&#0;",
        "&#xD800;",
        "{|",
        "|-",
        "|}",
        "[[",
        "]]",
        "'''",
        '"""',
    ),
    *(" and ", " for ", " to ", " in ", "if ", "every turn: ", "1001-Q1", "\\u0000", "\\ud800", "sep=;\n"),
)
_VALUES = (
    *(0, -1, 1, 2, 1000, 10_000, limits.AMOUNT, -limits.AMOUNT, 2**64, Decimal("0.5"), Decimal("0.000001")),
    *(Decimal("1e30"), float("inf"), float("nan"), True, "", " ", "x", "1", "1d6", "1/0", "a.b", "x" * 200),
    *([], [0], [[]], [0, 0], ["x", "x"], [{}], {}, {"": 1}, {"x": {}}),
)
_KEYS = ("", " ", "x", "a.b", "A: b", "#", "0", "name", "x" * 200)
_PIECES = re.compile(r"\d+|\w+|.", re.DOTALL)


def as_text(rng: Random, data: bytes) -> bytes:
    if rng.random() < 0.08:
        return as_bytes(rng, data)
    text = data.decode()
    for _ in range(rng.choice([1, 1, 2, 5])):
        text = _words(rng, text) if rng.random() < 0.85 else _lines(rng, text)
    return text.encode()


def as_bytes(rng: Random, data: bytes) -> bytes:
    at = rng.randrange(len(data))
    return rng.choice([data[:at], data[at:], data[:at] + rng.randbytes(rng.randint(0, 3)) + data[at + 1 :]])


def as_toml(rng: Random, data: bytes) -> bytes:
    """Mostly still TOML, so that what lies behind the syntax is reached."""
    if rng.random() < 0.3:
        return as_text(rng, data)
    entries = tomllib.loads(data.decode(), parse_float=Decimal)
    for _ in range(rng.choice([1, 1, 2])):
        _alter(rng, entries)
    return as_file(entries).encode()


def as_json(rng: Random, data: bytes) -> bytes:
    """Mostly still JSON."""
    if rng.random() < 0.15:
        return as_text(rng, data)
    entries = json.loads(data)
    for _ in range(rng.choice([1, 1, 2, 4])):
        _alter(rng, entries, (*_VALUES, None))
    return json.dumps(entries, default=float).encode()


def as_flood(rng: Random, data: bytes, most: int = limits.FILE_BYTES) -> bytes:
    """A few characters over and over, up to the limits, to find work that grows faster than a file does."""
    text = data.decode()
    pieces, lines = _PIECES.findall(text), text.split("\n")
    at, row = rng.randrange(len(pieces)), rng.randrange(len(lines))
    drop = rng.choice([rng.choice(_SCRAPS) + rng.choice(["", " ", "a"]), "".join(pieces[at : at + 3])])
    room = most - len(data)
    width = rng.choice([room, limits.LINE_LENGTH - 200, 60]) - len(lines[row].encode()) - 1
    cut = rng.randint(0, len(lines[row]))
    line = lines[row][:cut] + drop * (width // len(drop.encode())) + lines[row][cut:]
    times = min(room // (len(line.encode()) + 1), rng.choice([limits.ORDER_LINES, limits.FILE_LINES]) - 200)
    return "\n".join([*lines[:row], *[line] * times, *lines[row + 1 :]]).encode()


def as_workbook(rng: Random, data: bytes) -> bytes:
    """One part of the archive is damaged, and the archive is sound."""
    if rng.random() < 0.1:
        return as_bytes(rng, data)
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as target:
        victim = rng.choice([name for name in source.namelist() if re.search("sheet|Strings|book", name)])
        for name in source.namelist():
            target.writestr(name, as_text(rng, source.read(name)) if name == victim else source.read(name))
    return packed.getvalue()


def _words(rng: Random, text: str) -> str:
    pieces = _PIECES.findall(text) or [""]
    numbers = [at for at, piece in enumerate(pieces) if piece.isdigit()]
    if numbers and rng.random() < 0.35:
        pieces[rng.choice(numbers)] = rng.choice(_NUMBERS)
        return "".join(pieces)
    at = rng.randrange(len(pieces))
    stretch = "".join(pieces[at : at + rng.randint(1, 4)])
    scrap = rng.choice([rng.choice(_SCRAPS), rng.choice(pieces), stretch])
    many = scrap * (rng.choice([40, 3000]) // len(scrap or " "))
    pieces[at] = rng.choice(["", scrap, scrap, scrap + pieces[at], pieces[at].upper(), many])
    return "".join(pieces)


def _lines(rng: Random, text: str) -> str:
    lines = text.split("\n")
    one, other = rng.randrange(len(lines)), rng.randrange(len(lines))
    lines[one : one + 1] = rng.choice([[], [lines[one]] * 2, [lines[other]], [lines[one] + lines[other]]])
    return "\n".join(lines)


def _alter(rng: Random, holder: Any, values: tuple[Any, ...] = _VALUES) -> None:
    if not holder:
        return
    key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    value = holder[key]
    if value and isinstance(value, dict | list) and rng.random() < 0.9:
        _alter(rng, value, values)
    elif isinstance(value, str) and value and rng.random() < 0.6:
        holder[key] = _words(rng, value)
    elif isinstance(holder, dict) and rng.random() < 0.25:
        holder[rng.choice([*_KEYS, str(key).upper()])] = holder.pop(key) if rng.random() < 0.7 else value
    else:
        is_number = isinstance(value, int | float | Decimal) and rng.random() < 0.7
        holder[key] = deepcopy(rng.choice(values[:11] if is_number else values))
