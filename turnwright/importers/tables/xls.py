"""The tabs of an xls file, as Excel wrote them until 2007."""

import io
from typing import Any

import xlrd

from turnwright.common import limits
from turnwright.importers.tables.formats import date_content, flag_content, is_percentage, number_content
from turnwright.importers.tables.grid import (
    Content,
    Grid,
    GridBuilder,
    check_tab_count,
    tidied,
    too_many_cells,
)


def read_tabs(data: bytes) -> list[Grid]:
    grids, cells = [], 0
    with xlrd.open_workbook(
        file_contents=data, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
    ) as book:
        check_tab_count(book.nsheets)
        for index in range(book.nsheets):
            if not (tab := book.sheet_by_index(index)).visibility:
                grids.append(_grid(tab))
                cells += sum(map(len, grids[-1].lines))
            book.unload_sheet(index)
            if cells > limits.CELLS:
                raise too_many_cells()
    return grids


def _grid(tab: Any) -> Grid:
    """xlrd counts rows and columns from 0."""
    builder = GridBuilder()
    for row in range(tab.nrows):
        filled = (column for column, value in enumerate(tab.row_values(row)) if value != "")
        builder.add_row(
            row + 1, ((column + 1, _content(tab.cell(row, column), tab.book)) for column in filled)
        )
    builder.hidden["row"] = [range(at + 1, at + 2) for at, row in tab.rowinfo_map.items() if row.hidden]
    builder.hidden["column"] = [range(at + 1, at + 2) for at, each in tab.colinfo_map.items() if each.hidden]
    for top, below, left, beyond in tab.merged_cells:
        builder.merges.append((range(top + 1, below + 1), range(left + 1, beyond + 1)))
    return builder.build(tab.name)


def _content(cell: Any, book: Any) -> Content:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            shown_as = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
            return number_content(cell.value, is_percentage(shown_as))
        case xlrd.XL_CELL_DATE:
            return date_content(xlrd.xldate_as_datetime(cell.value, book.datemode))
        case xlrd.XL_CELL_BOOLEAN:
            return flag_content(bool(cell.value))
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value], None
    return tidied(cell.value), None
