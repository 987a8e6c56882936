"""The arithmetic of formulas. It is done in fractions and decimals, which are alike on every platform."""

import math
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction

from turnwright.common import limits

Value = Fraction

PI = Fraction("3.14159265358979323846264338327950288419716939937510582097494459230781640628620899")

_LARGEST = limits.AMOUNT**3  # on the way to a result
_FINEST = 10**100
_CLOSE = Context(prec=80)  # for roots and logarithms, which no fraction holds
_NOISE = Fraction(1, 10**50)  # far more than their error, and far less than any figure's last decimal
_SIMPLE = 10**15  # the largest denominator of a value that noise may hide
_EXACT_POWER_BITS = 4096
_LARGEST_EXPONENT = 300


class Undefined(Exception):
    """A formula has no value with these figures, as when it divides by 0."""


class NotFound(Undefined):
    """A look-up found nothing, which a spreadsheet shows as #N/A."""


def bounded(number: Value | int) -> Value:
    """Every step passes through here, so that none can make a number that is slow to work with.

    A value within noise of a simple fraction becomes that fraction: the root of 20, squared, is 20.
    """
    value = Fraction(number)
    if abs(value) > _LARGEST:
        raise Undefined("a number in it grows too large")
    if value.denominator <= _SIMPLE:
        return value
    if abs((simple := value.limit_denominator(_SIMPLE)) - value) < _NOISE:
        return simple
    return value if value.denominator <= _FINEST else Fraction(round(value * _FINEST), _FINEST)


def compare(first: Value, second: Value) -> int:
    """-1, 0 or 1. Values that differ only by noise are equal."""
    return 0 if abs(first - second) < _NOISE else sign(first - second)


def sign(value: Value) -> int:
    return (value > 0) - (value < 0)


def divide(dividend: Value, divisor: Value) -> Value:
    if not divisor:
        raise Undefined("it divides by 0")
    return bounded(dividend / divisor)


def modulo(dividend: Value, divisor: Value) -> Value:
    return dividend - divisor * math.floor(divide(dividend, divisor))


def product(*values: Value) -> Value:
    result = Fraction(1)
    for value in values:
        result = bounded(result * value)
    return result


def half_up(size: Value) -> int:
    return math.floor(size + Fraction(1, 2))


def to_places(whole: Callable[[Value], int], value: Value, places: Value | int = 0) -> Value:
    """Round a value's size, and keep its sign."""
    scale = Fraction(10) ** max(-50, min(int(places), 50))
    return sign(value) * whole(abs(value) * scale) / scale


def to_multiple(whole: Callable[[Value], int], value: Value, step: Value = Fraction(1)) -> Value | int:
    if step < 0 < value:
        raise Undefined("it rounds a number above 0 to a multiple below 0")
    return whole(divide(value, step)) * step if step else 0


def to_any_multiple(
    whole: Callable[[Value], int], value: Value, step: Value = Fraction(1), mirrored: Value | int = 0
) -> Value | int:
    """The step's sign is ignored. If `mirrored`, a value below 0 is rounded as its size would be."""
    if mirrored:
        return sign(value) * to_multiple(whole, abs(value), abs(step))
    return to_multiple(whole, value, abs(step))


def nearest_multiple(value: Value, step: Value) -> Value | int:
    """Halves go away from 0. LibreOffice too takes a value and a step of different signs."""
    return to_any_multiple(half_up, value, step, mirrored=1)


def even(value: Value) -> int:
    return sign(value) * 2 * math.ceil(abs(value) / 2)


def odd(value: Value) -> int:
    return (sign(value) or 1) * (2 * math.ceil((abs(value) + 1) / 2) - 1)


def factorial(value: Value) -> int:
    if value < 0:
        raise Undefined("it takes the factorial of a number below 0")
    return math.factorial(min(int(value), 100))  # which is already too large


def power(base: Value, exponent: Value) -> Value:
    if not base:
        return Fraction(not exponent) if exponent >= 0 else divide(Fraction(1), base)
    if exponent.denominator == 1:
        if abs(exponent) * max(abs(base.numerator), base.denominator).bit_length() <= _EXACT_POWER_BITS:
            return base**exponent.numerator
    elif base < 0:
        raise Undefined("it takes a root of a number below 0")
    if exponent == Fraction(1, 2):
        return Fraction(_CLOSE.sqrt(_decimal(base)))
    return exp(ln(abs(base)) * exponent) * (-1 if base < 0 and exponent % 2 else 1)


def exp(value: Value) -> Value:
    if abs(value) > _LARGEST_EXPONENT:
        return bounded(_LARGEST + 1 if value > 0 else 0)
    return Fraction(_CLOSE.exp(_decimal(value)))


def ln(value: Value) -> Value:
    if value <= 0:
        raise Undefined("it takes the logarithm of a number that is not above 0")
    return Fraction(_CLOSE.ln(_decimal(value)))


def log(value: Value, base: Value = Fraction(10)) -> Value:
    return divide(ln(value), ln(base))


def tanh(value: Value) -> Value:
    decay = exp(-2 * abs(value))
    return sign(value) * (1 - decay) / (1 + decay)


def geometric_mean(*values: Value) -> Value:
    return exp(Fraction(sum(map(ln, values)), len(values)))


def _decimal(value: Value) -> Decimal:
    return _CLOSE.divide(value.numerator, value.denominator)
