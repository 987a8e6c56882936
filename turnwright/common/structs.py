"""Tables that people typed, converted to Structs. Unlike msgspec, this names every fault, in plain words."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from msgspec import inspect

from turnwright.common import limits, names
from turnwright.common.numbers import is_number
from turnwright.common.problems import Problem, Refusal

T = TypeVar("T")
Path = tuple[str | int, ...]

_BOUNDS = {
    "ge": (operator.ge, "at least"),
    "gt": (operator.gt, "above"),
    "le": (operator.le, "at most"),
    "lt": (operator.lt, "below"),
}
_shape_of: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def convert(data: Mapping[str, Any], type: type[T], line: Callable[..., int | None] = lambda *_: None) -> T:
    """The data as that type, or a refusal with every fault. `line` finds the line of a path."""
    reader = _Reader()
    value = reader.read(data, _shape_of(type), ())
    if reader.faults:
        raise Refusal(*(Problem(message, line(*path)) for message, path in reader.faults))
    return cast(T, value)


def keys_at(type: type, path: Iterable[str]) -> list[str]:
    """The keys that a type declares for the table at a path, if that is a Struct."""
    shape = bare(_shape_of(type))
    for part in path:
        if isinstance(shape, inspect.DictType):
            shape = bare(shape.value_type)
        else:
            fields = (f for f in getattr(shape, "fields", ()) if field_key(f.encode_name) == field_key(part))
            shape = next((bare(field.type) for field in fields), inspect.AnyType())
    return [field.encode_name for field in getattr(shape, "fields", ())]


def bare(shape: inspect.Type) -> inspect.Type:
    """A type without its annotations, and without the choice of leaving it out."""
    match shape:
        case inspect.Metadata():
            return bare(shape.type)
        case inspect.UnionType(types=(only, inspect.NoneType()) | (inspect.NoneType(), only)):
            return bare(only)
    return shape


def notes_on(shape: inspect.Type) -> dict[str, Any]:
    """What a type's annotations say: its `title`, its `description`, and any `extra`."""
    if not isinstance(shape, inspect.Metadata):
        return {}
    return (shape.extra_json_schema or {}) | (shape.extra or {})


@lru_cache(maxsize=8192)
def field_key(name: str) -> str:
    """What two spellings of a field share: `Growth Rate`, `growth-rate` and `growth_rate` are one."""
    return names.key(name).replace(" ", "_").replace("-", "_")


def dotted(path: Path) -> str:
    """A path as messages give it, with a list's items counted from 1: `forces."Home Fleet".units[2]`."""
    return "".join(map(_step, path)).removeprefix(".") or "the file"


def _step(part: str | int) -> str:
    if isinstance(part, int):
        return f"[{part + 1}]"
    return f".{part}" if re.fullmatch(r"[\w-]{1,80}", part) else f'."{names.quoted(part)[1:-1]}"'


class _Unfit(Exception):
    """What a value must be, as the rest of a sentence that begins with its path."""


class _Reader:
    """Walks a value and its type together, and goes on past each fault."""

    def __init__(self) -> None:
        self.faults: list[tuple[str, Path]] = []

    def read(self, value: Any, shape: inspect.Type, path: Path) -> Any:
        try:
            return self._value(value, shape, path, {})
        except _Unfit as unfit:
            self.faults.append((f"{dotted(path)} {unfit}", path))
            return None

    def _value(self, value: Any, shape: inspect.Type, path: Path, extra: Mapping[str, Any]) -> Any:
        if scalar := _SCALARS.get(type(shape)):
            return scalar(value, shape, extra)
        match shape:
            case inspect.Metadata():
                return self._value(value, shape.type, path, shape.extra or {})
            case inspect.UnionType():
                return None if value is None else self._value(value, _member(value, shape), path, extra)
            case inspect.StructType():
                return self._struct(_table(value), shape, path)
            case inspect.CustomType():
                return _custom(value, shape.cls)
            case inspect.DictType():
                _check_length(_table(value), shape, "item")
                return {
                    self.read(key, shape.key_type, (*path, key)): self.read(
                        item, shape.value_type, (*path, key)
                    )
                    for key, item in value.items()
                }
            case inspect.TupleType():
                if len(_list(value)) != len(shape.item_types):
                    raise _Unfit(f"must have {_count(len(shape.item_types), 'item')}, not {len(value)}")
                return tuple(self.read(item, shape.item_types[i], (*path, i)) for i, item in enumerate(value))
            case inspect.ListType() | inspect.VarTupleType() | inspect.FrozenSetType():
                _check_length(_list(value), shape, "item")
                items = (self.read(item, shape.item_type, (*path, i)) for i, item in enumerate(value))
                return _COLLECTIONS[type(shape)](items)
        raise TypeError(f"cannot convert to {shape}")

    def _struct(self, table: Mapping[str, Any], shape: inspect.StructType, path: Path) -> Any:
        faults_before = len(self.faults)
        fields = {field_key(field.encode_name): field for field in shape.fields}
        values: dict[str, Any] = {}
        for key, value in table.items():
            place = (*path, key)
            if (field := fields.get(field_key(key))) is None:
                hint = names.suggestion(key, (known.encode_name for known in shape.fields))
                self.faults.append((f"{dotted(place)} is not a known key{hint}", place))
            elif field.name in values:
                self.faults.append((f"{dotted(place)} is given twice, in two spellings", place))
            else:
                values[field.name] = self.read(value, field.type, place)
        for field in shape.fields:
            if field.required and field.name not in values:
                self.faults.append((f"{dotted((*path, field.encode_name))} is missing", path))
        if len(self.faults) > faults_before:
            return None
        try:
            return shape.cls(**values)
        except (ValueError, Refusal) as error:
            self.faults.append((f"{dotted(path)}: {error}" if path else str(error), path))
            return None


def _member(value: Any, union: inspect.UnionType) -> inspect.Type:
    """Of a union's types, the one for a table or for text if the value is that, or else the first other."""
    kinds: dict[type, type] = {inspect.DictType: dict, inspect.StrType: str}
    members = [each for each in union.types if not isinstance(each, inspect.NoneType)]
    exact = (each for each in members if isinstance(value, kinds.get(type(each), ())))
    return next(exact, None) or next((each for each in members if type(each) not in kinds), members[0])


def _custom(value: Any, kind: type) -> Any:
    """A class of a game's own is made from text or a number, and may refuse it."""
    text = value if isinstance(value, str) else f"{_number(value, 'a number, or text in quotation marks'):f}"
    try:
        return kind(text)
    except Refusal as refusal:
        raise _Unfit(f"cannot be read: {refusal}") from None


def _decimal(value: Any, _: inspect.DecimalType, bounds: Mapping[str, Any]) -> Decimal:
    return _within(_number(value, "a number"), bounds)


def _integer(value: Any, shape: inspect.IntType, _: object) -> int:
    number = _number(value, "a whole number")
    _require(number == int(number), "a whole number", number)
    return int(_within(number, {"ge": shape.ge, "gt": shape.gt, "le": shape.le, "lt": shape.lt}))


def _text(value: Any, shape: inspect.StrType, _: object) -> Any:
    _require(isinstance(value, str), "text in quotation marks", value)
    _check_length(value, shape, "character")
    return value


def _flag(value: Any, *_: object) -> Any:
    _require(isinstance(value, bool), "true or false", value)
    return value


def _choice(value: Any, shape: inspect.LiteralType, _: object) -> Any:
    wanted = field_key(value if isinstance(value, str) else _shown(value))
    for choice in shape.values:
        if field_key(str(choice)) == wanted:
            return choice
    raise _Unfit(f"must be {' or '.join(map(_shown, shape.values))}, not {_shown(value)}")


_SCALARS: dict[type, Callable[..., Any]] = {
    inspect.DecimalType: _decimal,
    inspect.IntType: _integer,
    inspect.StrType: _text,
    inspect.BoolType: _flag,
    inspect.LiteralType: _choice,
    inspect.AnyType: lambda value, *_: value,
}
_COLLECTIONS: dict[type, type] = {
    inspect.ListType: list,
    inspect.VarTupleType: tuple,
    inspect.FrozenSetType: frozenset,
}


def _table(value: Any) -> Mapping[str, Any]:
    _require(isinstance(value, Mapping), "a table of keys and values", value)
    return cast(Mapping[str, Any], value)


def _list(value: Any) -> list[Any]:
    _require(isinstance(value, list | tuple), "a list in square brackets", value)
    return list(value)


def _number(value: Any, wanted: str) -> Decimal:
    if isinstance(value, float):
        value = Decimal(str(value))
    elif isinstance(value, str) and is_number(value):  # a form sends `1,500` as text
        value = Decimal(names.plain(value).replace(",", ""))
    _require(type(value) is int or (isinstance(value, Decimal) and value.is_finite()), wanted, value)
    if not -limits.AMOUNT <= value <= limits.AMOUNT:
        raise _Unfit(f"must be within ±{limits.AMOUNT:,}, not {_shown(value)}")
    if value == int(value):
        return Decimal(int(value))
    rounded: Decimal = round(value, limits.DECIMALS)
    if rounded != value:
        raise _Unfit(f"must have at most {limits.DECIMALS} decimals, not {_shown(value)}")
    return rounded.normalize()


def _within(number: Decimal, bounds: Mapping[str, Any]) -> Decimal:
    for name, (holds, words) in _BOUNDS.items():
        if (bound := bounds.get(name)) is not None:
            _require(holds(number, Decimal(str(bound))), f"{words} {bound}", number)
    return number


def _check_length(
    value: Any, shape: inspect.StrType | inspect.DictType | inspect.CollectionType, unit: str
) -> None:
    if shape.min_length is not None and len(value) < shape.min_length:
        raise _Unfit(f"must have at least {_count(shape.min_length, unit)}, not {len(value)}")
    if shape.max_length is not None and len(value) > shape.max_length:
        raise _Unfit(f"must have at most {_count(shape.max_length, unit)}, not {len(value)}")


def _require(holds: bool, wanted: str, value: Any) -> None:
    if not holds:
        raise _Unfit(f"must be {wanted}, not {_shown(value)}")


def _count(number: int, unit: str) -> str:
    return f"{number} {unit}{'' if number == 1 else 's'}"


def _shown(value: Any) -> str:
    match value:
        case str():
            return names.quoted(value)
        case bool():
            return str(value).lower()
        case int() | float() | Decimal():
            return names.quoted(str(value if isinstance(value, float) else Decimal(value)))[1:-1]
        case Mapping():
            return "a table"
        case list() | tuple():
            return "a list"
        case None:
            return "nothing"
    return "a date or time"
