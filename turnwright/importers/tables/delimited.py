"""CSV and its relatives, with whichever separator the spreadsheet chose."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace

from turnwright.common.patterns import regex
from turnwright.common.problems import Problem, Refusal
from turnwright.importers.tables.grid import Grid, GridBuilder, tidied

SEPARATORS = "\t;,|"

_DECLARED = regex(r'"?sep=(.)"?[,;\t ]*(?=\n)', re.IGNORECASE)
_AS_TEXT = regex(r"""="(.*)"|'([-+=@].*)""")  # two ways to keep a spreadsheet from computing a cell


def read_delimited(text: str, separators: str = SEPARATORS) -> Iterator[Grid]:
    """The text as each separator in it would cut it, or as the one in a first line of `sep=;` does."""
    if declared := _DECLARED.match(text):
        yield _cut(text[declared.end() :], declared[1])
        return
    for separator in [each for each in separators if each in text] or ",":
        yield _cut(text, separator)


def _cut(text: str, separator: str) -> Grid:
    padding = re.escape(" \t\u00a0".replace(separator, ""))
    text = re.sub(rf'(?m)(?<=[^"]")[{padding}]++$', "", text)  # after a row's last quotation mark
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    builder, widths, fault, line = GridBuilder(), {}, None, 1
    try:
        for row in reader:
            widths[line] = len(row)
            builder.add_row(line, enumerate(((_unguarded(tidied(cell)), None) for cell in row), 1))
            line = reader.line_num + 1
    except csv.Error:
        message = 'a quoted cell here does not end where it should: close it with ", and double any " in it'
        fault = Problem(message, line)
    except Refusal as refusal:
        return Grid([], fault=refusal.problems[0])
    return replace(builder.build(), separator=separator, widths=widths, fault=fault)


def _unguarded(text: str) -> str:
    found = _AS_TEXT.fullmatch(text)
    return (found[1] or found[2] or "") if found else text
