"""A post or a wiki page, divided at its headings into lists and tables of entries."""

import re
from itertools import groupby, islice

from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.importers.ledgers.columns import find_columns
from turnwright.importers.ledgers.entries import is_subheading, read_entries
from turnwright.importers.ledgers.page import PageLine, read_page
from turnwright.importers.ledgers.reading import Reading, holds_figure
from turnwright.importers.ledgers.table import read_table


def read_sections(text: str) -> Reading:
    reading = Reading()
    body: list[PageLine] = []
    lines = list(islice(read_page(text), limits.FILE_LINES + 1))
    if len(lines) > limits.FILE_LINES:
        raise Refusal(
            f"the post's markup makes more than the limit of {limits.FILE_LINES:,} lines", code="over_limit"
        )
    for line in lines:
        if line.heading and not is_subheading(line.text):
            _read_body(body, reading)
            body = []
            reading.begin(line.text, line.heading)
        elif line.text.strip("|:*- "):
            body.append(line)
    _read_body(body, reading)
    _warn_of_withdrawn(lines, reading)
    return reading


def _read_body(body: list[PageLine], reading: Reading) -> None:
    for piped, run in groupby(body, key=lambda line: bool(line.cells)):
        lines = list(run)
        records = [(line.number, line.cells) for line in lines]
        if piped and (columns := find_columns(records)):
            read_table(records, columns, ".", reading)
        else:
            read_entries([(line.number, line.text) for line in lines], reading)


def _warn_of_withdrawn(lines: list[PageLine], reading: Reading) -> None:
    """A line that still counts was only corrected, and needs no warning."""
    counted = {row.line for section in reading.sections for row in section.rows}
    for line in lines:
        figures = re.search(r"\d", line.withdrawn) if line.cells else holds_figure(line.withdrawn)
        if figures and line.number not in counted:
            reading.leave_out(line.number, line.withdrawn, "is quoted or struck out")
