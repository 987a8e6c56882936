"""How two rulebooks differ, in the words of their forms. Spelling and layout are no change."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import Struct, inspect, structs

from turnwright.common.structs import bare, field_key, notes_on
from turnwright.common.toml_writing import as_key
from turnwright.common.wording import heading, label, listed
from turnwright.events.revision import Amendment
from turnwright.projections.settings import Path
from turnwright.systems.homebrew.entries import Figure
from turnwright.systems.homebrew.renaming.rulebook import renamed
from turnwright.systems.homebrew.rulebook import Rules

_PROSE = 120  # characters, past which words are not quoted
_CHOICES = {"gm": "the GM", "private": "its owner", "public": "all"}
_shape_of = cache(inspect.type_info)


def subject(path: Path, rules: Rules | None = None) -> str:
    """What a setting is called, as in "Item Farm, cost (gold)". With `rules`, figures have today's names."""
    words: list[str] = []
    declared: inspect.Type = _shape_of(Rules)
    for key in path:
        shape, noun = bare(declared), notes_on(declared).get("noun", "")
        if isinstance(shape, inspect.DictType):
            declared = shape.value_type
            is_figure = noun in ("figure", "stock") or path[0] == "derived"
            name = label(rules.called_now(key) if rules else key) if is_figure else key
            if isinstance(bare(declared), inspect.StructType):
                words[-1] = f"{noun} {name}".strip()
            else:
                words[-1] += f" ({name})"
        else:
            declared = _field_type(shape, key)
            words.append(_title(key, declared))
    text = ", ".join(words)
    return text[:1].upper() + text[1:]


def amendments(earlier: Rules, rules: Rules) -> Iterator[Amendment]:
    """A new name is one change, so the earlier rules are given it before the two are compared."""
    for paths in rules.renamed_since(earlier).items():
        old, new = (path.partition(".")[2] for path in paths)
        yield Amendment(as_key(("figures", new, "was")), label(old), label(new), "A figure's name")
        earlier = renamed(earlier, old, new)
    yield from _changes(earlier, rules)


def _changes(before: Any, after: Any, path: Path = ()) -> Iterator[Amendment]:
    """Of two rulebooks, or of their parts at a path."""
    if path[:1] == ("figures",) and len(path) == 2:  # a figure that has no entry has the plain terms
        before, after = before or Figure(), after or Figure()
    old, new = _entries(before), _entries(after)
    if old is None or new is None:
        yield from _change(before, after, path)
        return
    for key in {**old, **new}:
        yield from _changes(old.get(key), new.get(key), (*path, key))
    if path != ("figures",) and [key for key in old if key in new] != [key for key in new if key in old]:
        was, now = (f"in the order {', '.join(keys)}" for keys in (old, new))
        yield Amendment(as_key(path), was, now, subject(path))


def _change(before: Any, after: Any, path: Path) -> Iterator[Amendment]:
    was, now = _shown(before, path), _shown(after, path)
    if was == now:
        return
    is_prose = isinstance(after, str) and max(len(was), len(now)) > _PROSE
    if is_prose or path[0] == "sample":
        was, now = "", "reworded"
    yield Amendment(as_key(path), was, now, subject(path))


def _entries(value: Any) -> dict[str, Any] | None:
    if isinstance(value, Struct):
        return {field.encode_name: getattr(value, field.name) for field in structs.fields(value)}
    return value if isinstance(value, dict) else None


def _shown(value: Any, path: Path) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case tuple():
            return ", ".join(map(str, value))
        case Struct():
            return "; ".join(_terms(value, path)) or "with no terms"
        case dict():
            return listed(f"{label(key)} ({_shown(each, (*path, key))})" for key, each in value.items())
        case str() if path[-1] in ("visibility", "decided_by"):
            return _CHOICES.get(value, value)
    return str(value).strip()


def _terms(entry: Struct, path: Path) -> Iterator[str]:
    """Those of an entry's settings that are not the usual ones."""
    shape = _shape_of(type(entry))
    for field in structs.fields(entry):
        key, value = field.encode_name, getattr(entry, field.name)
        if value != field.default and (shown := _shown(value, (*path, key))):
            yield f"{_title(key, _field_type(shape, key))}: {shown.removesuffix('.')}"


def _field_type(shape: inspect.Type, key: str) -> inspect.Type:
    fields = (each for each in getattr(shape, "fields", ()) if field_key(each.encode_name) == field_key(key))
    return next((each.type for each in fields), inspect.AnyType())


def _title(key: str, declared: inspect.Type) -> str:
    title: str = notes_on(declared).get("title") or heading(key)
    return title[:1].lower() + title[1:]
