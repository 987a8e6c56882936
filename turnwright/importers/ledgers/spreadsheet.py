"""A CSV file, with whichever separator its spreadsheet chose."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from turnwright.common.problems import Problem, Refusal
from turnwright.importers.ledgers.columns import Record, find_columns
from turnwright.importers.ledgers.reading import Reading
from turnwright.importers.ledgers.table import read_table

# Semicolons are the choice of countries that write decimal commas, so they leave `1,500` in doubt.
_USUAL_MARKS = {"\t": ".", ";": None, ",": "."}


def read_spreadsheet(text: str) -> Reading | None:
    """The file's table, or None if it is not a CSV file."""
    declared, text = declared_separator(text)
    for separator in declared or _USUAL_MARKS:
        if separator in text and (columns := find_columns(_readable(text, separator))):
            reading = Reading()
            read_table(list(_records(text, separator)), columns, _USUAL_MARKS.get(separator, "."), reading)
            return reading
    return None


def declared_separator(text: str) -> tuple[str, str]:
    """The separator that a first line of `sep=;` gives, if any, and the text with that line empty."""
    declared = re.match(r'(?i)"?sep=(.)"?[,;\t ]*(?=\n)', text)
    return (declared[1], text[declared.end() :]) if declared else ("", text)


def rows_of(text: str, separator: str) -> Iterator[Record]:
    """Each row as it is written, with the line on which it begins."""
    padding = re.escape(" \t\u00a0".replace(separator, ""))
    text = re.sub(rf'(?m)(?<=[^"]")[{padding}]++$', "", text)  # after a row's last quotation mark
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        message = 'a quoted cell here does not end where it should: close it with ", and double any " in it'
        raise Refusal(Problem(message, line)) from None


def _readable(text: str, separator: str) -> list[Record]:
    """The rows before any stray quotation mark, which is no fault unless the file turns out to be CSV."""
    records = []
    with suppress(Refusal):
        for record in _records(text, separator):
            records.append(record)
    return records


def _records(text: str, separator: str) -> Iterator[Record]:
    """The rows that are not empty."""
    for line, row in rows_of(text, separator):
        if any(cells := [" ".join(cell.split()) for cell in row]):
            yield line, cells
