"""Whether orders' classes and their forms agree. A slip in either would otherwise show only in play."""

from collections.abc import Collection, Container, Iterator
from inspect import get_annotations

from turnwright.orders.forms import Argument, arguments_in
from turnwright.orders.grammar import Order


def check_forms(kinds: Collection[type[Order]], arguments: Container[str]) -> None:
    if faults := [*_faulty_forms(kinds, arguments), *_unfilled_fields(kinds)]:
        raise TypeError("; ".join(faults))


def _faulty_forms(kinds: Collection[type[Order]], arguments: Container[str]) -> Iterator[str]:
    for kind in kinds:
        for argument in _arguments(kind):
            if argument.field not in kind.__struct_fields__:
                yield f"a form of {kind.__name__} fills `{argument.field}`, which is not one of its fields"
            if argument.type not in arguments:
                yield f"a form of {kind.__name__} uses the unknown argument type `{argument.type}`"


def _unfilled_fields(kinds: Collection[type[Order]]) -> Iterator[str]:
    """A field that several orders inherit need be filled by only one of them."""
    filled: dict[type[Order], set[str]] = {}
    for kind in kinds:
        fields = {*kind.supplied, *(argument.field for argument in _arguments(kind))}
        for base in (base for base in kind.__mro__ if issubclass(base, Order)):
            filled.setdefault(base, set()).update(fields)
    for base, fields in filled.items():
        for field in get_annotations(base):
            if field in base.__struct_fields__ and field not in fields:
                yield f"no form fills the field `{field}` of {base.__name__}"


def _arguments(kind: type[Order]) -> list[Argument]:
    return [
        argument
        for pattern in (*kind.forms, *vars(kind).get("also", ()))
        for argument in arguments_in(pattern)
    ]
