"""The tabs of an OpenDocument spreadsheet, from its `content.xml`.

The format writes a run of like rows or cells once, with a count, and programs pad a tab with runs of a
million empty ones. Only runs that hold something are expanded.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.importers.tables.formats import flag_content, number_content
from turnwright.importers.tables.grid import (
    Content,
    Grid,
    GridBuilder,
    check_tab_count,
    tidied,
    too_many_cells,
)

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_LIBREOFFICE_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_SPACING = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def read_tabs(xml: bytes) -> list[Grid]:
    root = fromstring(xml)
    tabs = root.findall(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    if not tabs:
        raise Refusal("this OpenDocument file is no spreadsheet: copy its table into one")
    check_tab_count(len(tabs))
    hiding = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(each.get(f"{_TABLE}display") == "false" for each in style)
    }
    reader = _Reader()
    return [reader.grid(tab) for tab in tabs if tab.get(f"{_TABLE}style-name", "") not in hiding]


class _Reader:
    """Holds all of a workbook's tabs to one limit on cells."""

    def __init__(self) -> None:
        self._cells = 0

    def grid(self, tab: Element) -> Grid:
        builder = GridBuilder()
        for columns, column in _runs(tab.iter(f"{_TABLE}table-column"), "columns"):
            if _is_hidden(column):
                builder.hidden["column"].append(columns)
        for rows, row in _runs(tab.iter(f"{_TABLE}table-row"), "rows"):
            if _is_hidden(row):
                builder.hidden["row"].append(rows)
            if contents := list(self._contents(row, rows, builder)):
                for number in rows:
                    builder.add_row(number, contents)
        return builder.build(tab.get(f"{_TABLE}name"))

    def _contents(self, row: Element, rows: range, builder: GridBuilder) -> Iterator[tuple[int, Content]]:
        for columns, cell in _runs(iter(row), "columns"):
            if cell.tag != f"{_TABLE}table-cell" or not (content := _content(cell))[0]:
                continue
            self._cells += len(rows) * len(columns)
            if self._cells > limits.CELLS:
                raise too_many_cells()
            height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
            if height * width > 1:
                top, left = rows.start, columns.start
                builder.merges.append((range(top, top + height), range(left, left + width)))
            yield from ((column, content) for column in columns)


def _runs(elements: Iterator[Element], kind: str) -> Iterator[tuple[range, Element]]:
    """Each element, with the rows or the columns that it stands for."""
    start = 1
    for element in elements:
        run = range(start, start + _count(element, f"{kind}-repeated"))
        start += len(run)
        yield run, element


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility") in ("collapse", "filter")


def _content(cell: Element) -> Content:
    kind = cell.get(f"{_OFFICE}value-type")
    if kind in ("float", "currency", "percentage") and cell.get(_LIBREOFFICE_TYPE) != "error":
        return number_content(float(cell.attrib[f"{_OFFICE}value"]), kind == "percentage")
    if kind == "boolean":
        return flag_content(cell.get(f"{_OFFICE}boolean-value") == "true")
    text = "\n".join(map(_text, cell.findall(f"{_TEXT}p")))  # a comment's paragraphs lie deeper
    if not text and kind is None and (formula := cell.get(f"{_TABLE}formula")) and not len(cell):
        return formula.removeprefix("of:"), None  # it was never worked out
    return tidied(text), None


def _text(element: Element) -> str:
    inner = (_SPACING.get(child.tag, "") + _text(child) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)
