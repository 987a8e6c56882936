"""The arithmetic of formulas. It is done in fractions, so `FLOOR(1 / 3 * 3)` is 1."""

import math
import operator
import statistics
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from turnwright.common import limits

Value = Fraction

_LARGEST = limits.AMOUNT**3  # on the way to a result
_FINEST = 10**100
_CLOSE = Context(prec=40)  # for roots and logarithms, which no fraction holds
_EXACT_POWER_BITS = 4096


class Undefined(Exception):
    """A formula has no value with these figures, as when it divides by 0."""


class Function(NamedTuple):
    usage: str
    least: int
    most: int | None
    apply: Callable[..., Value | int] | None = None  # none if it decides which of its parts are worked out


def bounded(number: Value | int) -> Value:
    """Every step passes through here, so that none can make a number that is slow to work with."""
    value = Fraction(number)
    if abs(value) > _LARGEST:
        raise Undefined("a number in it grows too large")
    return value if value.denominator <= _FINEST else Fraction(round(value * _FINEST), _FINEST)


def rounded(value: Value, places: Value | int = 0) -> Value:
    """Halves go away from 0."""
    return _to_places(value, places, lambda size: math.floor(size + Fraction(1, 2)))


def _to_places(value: Value, places: Value | int, whole: Callable[[Value], int]) -> Value:
    scale = Fraction(10) ** max(-50, min(int(places), 50))
    return _sign(value) * whole(abs(value) * scale) / scale


def _to_multiple(whole: Callable[[Value], int]) -> Callable[..., Value | int]:
    def apply(value: Value, step: Value | int = 1) -> Value | int:
        if step < 0 < value:
            raise Undefined("it rounds a number above 0 to a multiple below 0")
        return whole(value / step) * step if step else 0

    return apply


def _sign(value: Value) -> int:
    return (value > 0) - (value < 0)


def _divide(dividend: Value, divisor: Value) -> Value:
    if not divisor:
        raise Undefined("it divides by 0")
    return dividend / divisor


def _modulo(dividend: Value, divisor: Value) -> Value:
    return dividend - divisor * math.floor(_divide(dividend, divisor))


def _power(base: Value, exponent: Value) -> Value:
    if not base:
        return Fraction(not exponent) if exponent >= 0 else _divide(Fraction(1), base)
    if exponent.denominator == 1:
        if abs(exponent) * max(abs(base.numerator), base.denominator).bit_length() <= _EXACT_POWER_BITS:
            return base**exponent.numerator
    elif base < 0:
        raise Undefined("it takes a root of a number below 0")
    size = bounded(_log(abs(base)) * exponent) if abs(exponent) < _LARGEST else exponent
    if abs(size) > 300:
        return bounded(_LARGEST + 1 if size > 0 else 0)
    return _trimmed(_CLOSE.exp(_decimal(size))) * (-1 if base < 0 and exponent % 2 else 1)


def _log(value: Value) -> Value:
    if value <= 0:
        raise Undefined("it takes the logarithm of a number that is not above 0")
    return Fraction(_CLOSE.ln(_decimal(value)))


def _log_to(value: Value, base: Value | int = 10) -> Value:
    return _trimmed(_decimal(_divide(_log(value), _log(Fraction(base)))))


def _decimal(value: Value) -> Decimal:
    return _CLOSE.divide(value.numerator, value.denominator)


def _trimmed(number: Decimal) -> Value:
    """Without its last digits, which are noise: the cube root of 27 is 3, and not a hair below it."""
    return Fraction(Context(prec=30).plus(number))


OPERATORS: dict[str, Callable[[Value, Value], Value | int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "^": _power,
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

FUNCTIONS = {
    "IF": Function("IF(test, then, otherwise)", 2, 3),
    "IFS": Function("IFS(test, then, test, then, ...)", 2, None),
    "IFERROR": Function("IFERROR(value, otherwise)", 2, 2),
    "CHOOSE": Function("CHOOSE(number, first, second, ...)", 2, None),
    "RANDBETWEEN": Function("RANDBETWEEN(least, most)", 2, 2),
    "AND": Function("AND(test, test, ...)", 1, None, lambda *tests: all(tests)),
    "OR": Function("OR(test, test, ...)", 1, None, lambda *tests: any(tests)),
    "NOT": Function("NOT(test)", 1, 1, operator.not_),
    "MIN": Function("MIN(a, b, ...)", 1, None, lambda *values: min(values)),
    "MAX": Function("MAX(a, b, ...)", 1, None, lambda *values: max(values)),
    "SUM": Function("SUM(a, b, ...)", 1, None, lambda *values: sum(values)),
    "AVERAGE": Function("AVERAGE(a, b, ...)", 1, None, lambda *values: Fraction(sum(values), len(values))),
    "MEDIAN": Function("MEDIAN(a, b, ...)", 1, None, lambda *values: statistics.median(values)),
    "ROUND": Function("ROUND(value, places)", 1, 2, rounded),
    "ROUNDUP": Function("ROUNDUP(value, places)", 1, 2, lambda x, n=0: _to_places(x, n, math.ceil)),
    "ROUNDDOWN": Function("ROUNDDOWN(value, places)", 1, 2, lambda x, n=0: _to_places(x, n, math.floor)),
    "TRUNC": Function("TRUNC(value, places)", 1, 2, lambda x, n=0: _to_places(x, n, math.floor)),
    "FLOOR": Function("FLOOR(value, multiple)", 1, 2, _to_multiple(math.floor)),
    "CEILING": Function("CEILING(value, multiple)", 1, 2, _to_multiple(math.ceil)),
    "INT": Function("INT(value)", 1, 1, math.floor),
    "ABS": Function("ABS(value)", 1, 1, abs),
    "SIGN": Function("SIGN(value)", 1, 1, _sign),
    "MOD": Function("MOD(value, divisor)", 2, 2, _modulo),
    "POWER": Function("POWER(value, exponent)", 2, 2, _power),
    "SQRT": Function("SQRT(value)", 1, 1, lambda value: _power(value, Fraction(1, 2))),
    "LN": Function("LN(value)", 1, 1, _log),
    "LOG": Function("LOG(value, base)", 1, 2, _log_to),
}
