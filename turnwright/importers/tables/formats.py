"""A workbook's typed values, as the text that the same cells would have in a CSV file."""

from datetime import datetime
from decimal import Decimal

from turnwright.common.patterns import regex
from turnwright.importers.tables.grid import Content

_LITERALS = regex(r'"[^"]*"|\\.')


def number_content(number: float, as_percentage: bool = False) -> Content:
    """A workbook's number. Spreadsheets keep 15 digits, and a float's further ones are binary noise."""
    value = Decimal(number) if isinstance(number, int) else Decimal(f"{number:.15g}")
    if not value.is_finite():
        return "#NUM!", None
    return (f"{value.scaleb(2):f}%" if as_percentage else f"{value:f}"), value


def flag_content(flag: bool) -> Content:
    """A tick box, as a spreadsheet writes it to CSV."""
    return ("TRUE" if flag else "FALSE"), None


def date_content(moment: datetime) -> Content:
    return str(moment).removesuffix(" 00:00:00"), None


def is_percentage(number_format: str | None) -> bool:
    """Whether a cell's format shows 0.62 as 62%."""
    return "%" in _LITERALS.sub("", number_format or "")
