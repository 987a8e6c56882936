"""A rulebook as settings under dotted keys, which house rules change."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from turnwright.common import names, toml
from turnwright.common.problems import Refusal
from turnwright.common.structs import keys_at
from turnwright.common.toml_writing import as_key

Path = tuple[str, ...]
_NOT_SETTINGS = ("system", "title", "credit", "rule")
_ORDERS = "orders"  # the table of those that a rulebook defines

parsed = lru_cache(maxsize=8)(toml.Document)


def with_house_rules(text: str, house_rules: Mapping[str, str]) -> dict[str, Any]:
    data = parsed(text).data
    for key, value in house_rules.items():
        path, given = toml.parse_key(key), toml.parse_value(value)
        is_whole = path[0] == _ORDERS and len(path) <= 2
        data = _with_orders(data, path, given) if is_whole else _with(data, path, given)
    return data


def full_key(kind: type, text: str, house_rules: Mapping[str, str], key: str) -> str:
    """A setting's key, spelt as the rulebook spells it. Its last part may be new, or a table left out."""
    table: Any = with_house_rules(text, house_rules)
    *parents, last = toml.parse_key(key)
    path: list[str] = []
    if not parents and not names.same(last, [*table, *keys_at(kind, ())]):
        keys = [key for key, _ in settings_in(table)]
        ending_so = (key for key in keys if names.key(key).endswith(f".{names.key(last)}"))
        close = next(ending_so, None) or names.nearest(last, keys)
        advice = f"did you mean '{close}'?" if close else "`rules` lists them"
        raise Refusal(f"there is no setting {names.quoted(last)}; {advice}")
    for part in parents:
        tables = [name for name, value in table.items() if isinstance(value, dict)]
        left_out = names.same(part, (key for key in keys_at(kind, path) if not names.same(key, table)))
        path.append(
            left_out or names.choose(part, tables, f"table in {as_key(path) or 'the rulebook'} named")
        )
        table = table.get(path[-1], {})
    path.append(names.same(last, table) or last)
    if names.key(path[0]) in _NOT_SETTINGS:
        raise Refusal(f"{as_key(path)} is not a setting")
    return as_key(path)


def settings_in(data: Mapping[str, Any], under: Path = ()) -> Iterator[tuple[str, Any]]:
    """Each setting's key and value."""
    for name, value in data.items():
        if isinstance(value, dict):
            if under or name not in _NOT_SETTINGS:
                yield from settings_in(value, (*under, name))
        elif under:
            yield as_key((*under, name)), value


def differences(text: str, other: str) -> tuple[str, ...]:
    """The settings at which one rulebook differs from another."""
    if text == other:
        return ()
    ours, theirs = (dict(settings_in(parsed(each).data)) for each in (text, other))
    return tuple(key for key in ours | theirs if ours.get(key) != theirs.get(key))


def lost_entries(text: str, other: str) -> list[str]:
    """The entries of one rulebook's tables, such as unit types, that another lacks."""
    ours, theirs = (parsed(each).data for each in (text, other))
    tables = {
        name: table for name, table in ours.items() if isinstance(table, dict) and name not in _NOT_SETTINGS
    }
    return [
        as_key([name, entry])
        for name, table in tables.items()
        for entry in table
        if entry not in theirs.get(name, ())
    ]


def overlaps(key: str, other: str) -> bool:
    """Whether one key is the other, or lies within it."""
    return f"{key}.".startswith(f"{other}.") or f"{other}.".startswith(f"{key}.")


def _with(table: Any, path: Path, value: Any) -> Any:
    """The table with a value put in. A table is merged, so that nothing in use can vanish."""
    if path:
        table = table if isinstance(table, dict) else {}
        name = names.same(path[0], table) or path[0]
        return table | {name: _with(table.get(name), path[1:], value)}
    if isinstance(table, dict) and isinstance(value, dict):
        for name, item in value.items():
            table = _with(table, (name,), item)
        return table
    return value


def _with_orders(data: dict[str, Any], path: Path, value: Any) -> dict[str, Any]:
    """Nothing in play depends on an order, so one is replaced whole, and `{}` withdraws it."""
    if len(path) == 1:
        return data | {_ORDERS: value}
    orders = data.get(_ORDERS, {})
    name = names.same(path[1], orders) or path[1]
    return data | {_ORDERS: {key: each for key, each in (orders | {name: value}).items() if each != {}}}
