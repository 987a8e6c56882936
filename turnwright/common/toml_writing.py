"""Keys, values and whole files, written as TOML. Nothing else writes it, not even in the browser."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from turnwright.common.frozen import Frozen
from turnwright.common.patterns import regex

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n"}
_MUST_ESCAPE = regex(r'[\\"\x00-\x08\n-\x1f\x7f]')

# Of a value: the index of an entry or of a list's item, at each level from the top.
Position = tuple[int, ...]


class Table(Frozen):
    """A table that is written with a line for each value, where a `dict` is written on one line.

    Its entries keep their order, and a key that is given twice is written twice, for the reader to refuse.
    """

    entries: Sequence[tuple[str, object]]
    headed: bool = False  # it has a heading of its own, however deep it lies


class Line(NamedTuple):
    text: str
    position: Position  # of the value that it is part of


def as_key(path: Sequence[str]) -> str:
    return _dotted(tuple(path))


@lru_cache(maxsize=4096)  # every step of a turn's working names its rule
def _dotted(path: tuple[str, ...]) -> str:
    bare = (part.isascii() and part.replace("-", "_").isidentifier() for part in path)
    return ".".join(part if plain else as_toml(part) for part, plain in zip(path, bare, strict=True))


def as_toml(value: object) -> str:
    """A value, on one line."""
    match value:
        case bool():
            return str(value).lower()
        case str():
            return f'"{_escaped(value)}"'
        case list():
            return f"[{', '.join(map(as_toml, value))}]"
        case dict():
            return as_toml(Table(list(value.items())))
        case Table(entries):
            return "{ " + ", ".join(as_entry([key], item) for key, item in entries) + " }"
    return str(value)


def as_entry(path: Sequence[str], value: object) -> str:
    """A key and its value, on one line."""
    return f"{as_key(path)} = {as_toml(value)}"


def as_file(values: Mapping[str, object]) -> str:
    """Each top-level `dict` has a heading, and a line for each of its entries."""
    entries = [
        (key, Table(list(value.items())) if isinstance(value, dict) else value)
        for key, value in values.items()
    ]
    return "".join(f"{line.text}\n" for line in lines_of(Table(entries)))


def lines_of(table: Table) -> Iterator[Line]:
    """A file that a person would be glad to edit. No two entries share a line, so a line gives its entry."""
    return _section(table, (), ())


def _section(table: Table, heading: tuple[str, ...], position: Position) -> Iterator[Line]:
    own, below = [], []
    for keys, value, at in _flattened(table, (), position) if heading else _listed(table, (), position):
        if isinstance(value, Table) and (value.headed or not heading):
            below.append(_section(value, (*heading, *keys), at))
        else:
            own.append(_assignment(keys, value, at))
    # A table that holds only headed tables is implied by their headings.
    if heading and (own or table.headed or not below):
        yield Line("", position)
        yield Line(f"[{as_key(heading)}]", position)
    for lines in own + below:
        yield from lines


_Entry = tuple[tuple[str, ...], object, Position]


def _listed(table: Table, keys: tuple[str, ...], position: Position) -> Iterator[_Entry]:
    for index, (key, value) in enumerate(table.entries):
        yield (*keys, key), value, (*position, index)


def _flattened(table: Table, keys: tuple[str, ...], position: Position) -> Iterator[_Entry]:
    """Its entries, with dotted keys for those of the tables within it that have no heading."""
    for path, value, at in _listed(table, keys, position):
        if isinstance(value, Table) and value.entries and not value.headed:
            yield from _flattened(value, path, at)
        else:
            yield path, value, at


def _assignment(keys: Sequence[str], value: object, position: Position) -> Iterator[Line]:
    if isinstance(value, list) and any(isinstance(item, Table) for item in value):
        yield Line(f"{as_key(keys)} = [", position)
        for index, item in enumerate(value):
            yield Line(f"    {as_toml(item)},", (*position, index))
        yield Line("]", position)
    elif isinstance(value, str) and "\n" in value:
        *lines, last = map(_escaped, value.split("\n"))
        for text in (f'{as_key(keys)} = """', *lines, f'{last}"""'):
            yield Line(text, position)
    else:
        yield Line(as_entry(keys, value), position)


def _escaped(text: str) -> str:
    return _MUST_ESCAPE.sub(lambda found: _ESCAPES.get(found[0], f"\\u{ord(found[0]):04x}"), text)
