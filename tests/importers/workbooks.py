"""One table, saved as each kind of workbook. A cell's rows and columns count from 1."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import xlwt


class Percentage(float):
    """A share, in a cell that shows it as a percentage."""


def xlsx(rows, hidden_rows=(), hidden_columns=(), merges=()):
    """Each merge is its top row, its left column, its height and its width."""
    book = openpyxl.Workbook()
    tab = book.active
    tab.title = "Main"
    for row, column, value in _cells(rows):
        cell = tab.cell(row, column, value)
        if isinstance(value, Percentage):
            cell.number_format = "0%"
    for row in hidden_rows:
        tab.row_dimensions[row].hidden = True
    for column in hidden_columns:
        tab.column_dimensions[openpyxl.utils.get_column_letter(column)].hidden = True
    for top, left, height, width in merges:
        tab.merge_cells(None, top, left, top + height - 1, left + width - 1)
    secret = book.create_sheet("Secret")
    secret["A1"], secret.sheet_state = "Plots", "hidden"
    book.save(file := io.BytesIO())
    return file.getvalue()


def xls(rows, hidden_rows=(), hidden_columns=(), merges=()):
    book = xlwt.Workbook()
    tab = book.add_sheet("Main", cell_overwrite_ok=True)
    for top, left, height, width in merges:
        tab.merge(top - 1, top + height - 2, left - 1, left + width - 2)
    for row, column, value in _cells(rows):
        shown_as = "0%" if isinstance(value, Percentage) else "General"
        tab.write(row - 1, column - 1, value, xlwt.easyxf(num_format_str=shown_as))
    for row in hidden_rows:
        tab.row(row - 1).hidden = True
    for column in hidden_columns:
        tab.col(column - 1).hidden = True
    secret = book.add_sheet("Secret")
    secret.write(0, 0, "Plots")
    secret.visibility = 1
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(rows, hidden_rows=(), hidden_columns=(), merges=()):
    def visibility(is_hidden):
        return ' table:visibility="collapse"' if is_hidden else ""

    spans = {
        (top, left): f' table:number-rows-spanned="{height}" table:number-columns-spanned="{width}"'
        for top, left, height, width in merges
    }
    xml = [f"<table:table-column{visibility(at in hidden_columns)}/>" for at in range(1, 27)]
    for row, values in enumerate(rows, 1):
        cells = "".join(_ods_cell(value, spans.get((row, at), "")) for at, value in enumerate(values, 1))
        padding = '<table:table-cell table:number-columns-repeated="16000"/>'
        xml.append(f"<table:table-row{visibility(row in hidden_rows)}>{cells}{padding}</table:table-row>")
    xml.append('<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>')
    return ods_of("".join(xml))


def ods_of(xml):
    """An ods file whose visible tab holds this XML."""
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    content = f"""<office:document-content {names}><office:automatic-styles>
        <style:style style:name="ta2"><style:table-properties table:display="false"/></style:style>
        </office:automatic-styles><office:body><office:spreadsheet>
        <table:table table:name="Main">{xml}</table:table>
        <table:table table:name="Secret" table:style-name="ta2"/>
        </office:spreadsheet></office:body></office:document-content>"""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", content)
    return file.getvalue()


def _ods_cell(value, span):
    if value is None:
        return "<table:table-cell/>"
    if isinstance(value, str):
        text = f"<text:p>{escape(value)}</text:p>"
        return f'<table:table-cell office:value-type="string"{span}>{text}</table:table-cell>'
    kind = "percentage" if isinstance(value, Percentage) else "float"
    return f'<table:table-cell office:value-type="{kind}" office:value="{value}"{span}/>'


def _cells(rows):
    for row, values in enumerate(rows, 1):
        yield from ((row, column, value) for column, value in enumerate(values, 1) if value is not None)


KINDS = [xlsx, xls, ods]
