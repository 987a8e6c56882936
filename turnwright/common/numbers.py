"""Exact numbers: how they are rounded, read and written. No float ever holds a figure."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from turnwright.common import limits
from turnwright.common.names import plain, quoted
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal

Number = int | Decimal
ZERO = Decimal(0)

_NUMBER = regex(r"[-+]?([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d+)?")


def exact(number: Number) -> Decimal:
    """The one spelling of a value, so that 1.0 and 1.00 are stored alike."""
    if isinstance(number, Decimal) and number.same_quantum(ZERO) and number:  # most are, and 0 may be -0
        return number
    whole = int(number)
    return Decimal(whole) if number == whole else Decimal(number).normalize()


def total(numbers: Iterable[Number]) -> Decimal:
    return exact(sum(numbers, ZERO))


def divide_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)


def round_half_up(number: Decimal, places: int) -> Decimal:
    return exact(number.scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places))


def is_number(text: str) -> bool:
    """Whether the text is written as `read_number` takes it, whatever its size."""
    return bool(_NUMBER.fullmatch(plain(text).strip()))


def read_number(text: str) -> Decimal:
    """A number as typed, with a sign, thousands commas and a decimal point if it has them."""
    text = plain(text).replace(" ", "")
    if not _NUMBER.fullmatch(text):
        raise Refusal(f"{quoted(text)} is not a number: write it as 1500, 1,500 or 1.5")
    number = Decimal(text.replace(",", ""))
    if number.copy_abs() > limits.AMOUNT:
        raise Refusal(f"{quoted(text)} is past the limit of {limits.AMOUNT:,}", code="over_limit")
    if len(text.partition(".")[2]) > limits.DECIMALS:
        raise Refusal(
            f"{quoted(text)} has more than the limit of {limits.DECIMALS} decimals", code="over_limit"
        )
    return exact(number)


def read_amount(text: str) -> int:
    """A whole number above 0. `1.000` is refused, since it may mean one or a thousand."""
    if "." in text or "%" in text or (number := read_number(text)) <= 0:
        raise Refusal(f"an amount is a whole number above 0, such as 5 or 1,500, not {quoted(text)}")
    return int(number)


def figure(number: Number) -> str:
    whole = int(number)
    return f"{whole:,}" if number == whole else f"{exact(number):,f}"


def signed(number: Number) -> str:
    return f"{exact(number):+,f}"


def percent(share: Decimal) -> str:
    return f"{figure(round_half_up(share * 100, 2))}%"
