"""The operators and the spreadsheet functions that a formula may use."""

import math
import operator
import statistics
from collections.abc import Callable, Container
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from turnwright.common import limits
from turnwright.formulas import arithmetic, choices
from turnwright.formulas.arithmetic import NotFound, Undefined, Value

_ANY = limits.FORMULA_LENGTH  # more arguments than a formula has room for


class Function(NamedTuple):
    arguments: str
    counts: range  # of arguments
    apply: Callable[..., Value | int] | None  # None if it rolls dice
    lazy: bool = False  # it is handed its arguments to call, and not their values
    tables: Container[int] = ()  # the places of the arguments that are tables, from 0
    pools: bool = False  # it takes any number of values, and a table counts as its cells


def _fixed(arguments: str, apply: Callable[..., Value | int] | None, optional: int = 0) -> Function:
    most = len(arguments.split(", ")) if arguments else 0
    return Function(arguments, range(most - optional, most + 1), apply)


def _choosing(
    arguments: str, apply: Callable[..., Value | int], optional: int = 0, tables: tuple[int, ...] = ()
) -> Function:
    return _fixed(arguments, apply, optional)._replace(lazy=True, tables=tables)


def _pooling(apply: Callable[[tuple[Value, ...]], Value | int], arguments: str = "a, b, ...") -> Function:
    return Function(arguments, range(1, _ANY), lambda *values: apply(values), pools=True)


def _to_places(whole: Callable[[Value], int]) -> Function:
    return _fixed("value, places", partial(arithmetic.to_places, whole), optional=1)


def _comparing(holds: Callable[[int, int], bool]) -> Callable[[Value, Value], bool]:
    return lambda first, second: holds(arithmetic.compare(first, second), 0)


OPERATORS: dict[str, Callable[[Value, Value], Value | int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": arithmetic.divide,
    "^": arithmetic.power,
    "=": _comparing(operator.eq),
    "<>": _comparing(operator.ne),
    "<": _comparing(operator.lt),
    "<=": _comparing(operator.le),
    ">": _comparing(operator.gt),
    ">=": _comparing(operator.ge),
}

FUNCTIONS = {
    "IF": _choosing("test, then, otherwise", choices.if_, optional=1),
    "IFS": Function("test, then, test, then, ...", range(2, _ANY, 2), choices.ifs, lazy=True),
    "SWITCH": Function("value, case, then, ..., otherwise", range(3, _ANY), choices.switch, lazy=True),
    "CHOOSE": Function("number, first, second, ...", range(2, _ANY), choices.choose, lazy=True),
    "IFERROR": _choosing("value, otherwise", partial(choices.if_failed, Undefined), optional=1),
    "IFNA": _choosing("value, otherwise", partial(choices.if_failed, NotFound)),
    "ISERROR": _choosing("value", partial(choices.has_failed, Undefined)),
    "ISNA": _choosing("value", partial(choices.has_failed, NotFound)),
    "LOOKUP": _choosing("value, {bands}, {results}", choices.lookup, optional=1, tables=(1, 2)),
    "VLOOKUP": _choosing("value, {table}, column, by bands", choices.vlookup, optional=1, tables=(1,)),
    "HLOOKUP": _choosing("value, {table}, row, by bands", choices.hlookup, optional=1, tables=(1,)),
    "XLOOKUP": _choosing(
        "value, {keys}, {results}, otherwise, mode", choices.xlookup, optional=2, tables=(1, 2)
    ),
    "MATCH": _choosing("value, {keys}, order", choices.match, optional=1, tables=(1,)),
    "INDEX": _choosing("{table}, row, column", choices.index, optional=1, tables=(0,)),
    "LARGE": _choosing("{values}, rank", partial(choices.ranked, largest_first=True), tables=(0,)),
    "SMALL": _choosing("{values}, rank", partial(choices.ranked, largest_first=False), tables=(0,)),
    "SUMPRODUCT": Function(
        "{values}, {weights}, ...", range(1, _ANY), choices.sum_of_products, lazy=True, tables=range(_ANY)
    ),
    "RANDBETWEEN": _fixed("least, most", None),
    "RAND": _fixed("", None),
    "AND": _pooling(all, "test, test, ..."),
    "OR": _pooling(any, "test, test, ..."),
    "XOR": _pooling(lambda tests: sum(map(bool, tests)) % 2, "test, test, ..."),
    "NOT": _fixed("test", operator.not_),
    "TRUE": _fixed("", lambda: 1),
    "FALSE": _fixed("", lambda: 0),
    "ISEVEN": _fixed("value", lambda value: 1 - int(value) % 2),
    "ISODD": _fixed("value", lambda value: int(value) % 2),
    "MIN": _pooling(min),
    "MAX": _pooling(max),
    "SUM": _pooling(sum),
    "PRODUCT": _pooling(lambda values: arithmetic.product(*values)),
    "SUMSQ": _pooling(lambda values: sum(value * value for value in values)),
    "AVERAGE": _pooling(lambda values: Fraction(sum(values), len(values))),
    "MEDIAN": _pooling(statistics.median),
    "GEOMEAN": _pooling(lambda values: arithmetic.geometric_mean(*values)),
    "ROUND": _to_places(arithmetic.half_up),
    "ROUNDUP": _to_places(math.ceil),
    "ROUNDDOWN": _to_places(math.floor),
    "TRUNC": _to_places(math.floor),
    "MROUND": _fixed("value, multiple", arithmetic.nearest_multiple),
    "FLOOR": _fixed("value, multiple", partial(arithmetic.to_multiple, math.floor), optional=1),
    "CEILING": _fixed("value, multiple", partial(arithmetic.to_multiple, math.ceil), optional=1),
    "FLOOR.MATH": _fixed(
        "value, multiple, mode", partial(arithmetic.to_any_multiple, math.floor), optional=2
    ),
    "CEILING.MATH": _fixed(
        "value, multiple, mode", partial(arithmetic.to_any_multiple, math.ceil), optional=2
    ),
    "INT": _fixed("value", math.floor),
    "EVEN": _fixed("value", arithmetic.even),
    "ODD": _fixed("value", arithmetic.odd),
    "ABS": _fixed("value", abs),
    "SIGN": _fixed("value", arithmetic.sign),
    "MOD": _fixed("value, divisor", arithmetic.modulo),
    "QUOTIENT": _fixed("value, divisor", lambda value, divisor: int(arithmetic.divide(value, divisor))),
    "POWER": _fixed("value, exponent", arithmetic.power),
    "SQRT": _fixed("value", lambda value: arithmetic.power(value, Fraction(1, 2))),
    "EXP": _fixed("value", arithmetic.exp),
    "LN": _fixed("value", arithmetic.ln),
    "LOG": _fixed("value, base", arithmetic.log, optional=1),
    "LOG10": _fixed("value", arithmetic.log),
    "TANH": _fixed("value", arithmetic.tanh),
    "FACT": _fixed("value", arithmetic.factorial),
    "PI": _fixed("", lambda: arithmetic.PI),
}

OTHER_NAMES = {
    "NEIGHBORS": "NEIGHBOURS",
    "POW": "POWER",
    "FLOOR.PRECISE": "FLOOR.MATH",
    "CEILING.PRECISE": "CEILING.MATH",
    "ISO.CEILING": "CEILING.MATH",
}


def usage(name: str) -> str:
    return f"{name}({FUNCTIONS[name].arguments})"
