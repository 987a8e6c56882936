"""The table reader gives the same cells for every kind of file, and one reading of a figure."""

from decimal import Decimal

import pytest

from tests.importers.workbooks import KINDS, Percentage, ods_of
from turnwright.common.problems import Refusal
from turnwright.importers.tables.figures import read_figure
from turnwright.importers.tables.files import read_grids


def texts(data):
    (grid,) = read_grids(data).grids
    return [[cell.text for cell in line] for line in grid.lines]


@pytest.mark.parametrize("save", KINDS)
def test_a_workbook_reads_as_its_csv_does(save):
    rows = [["Nation", None, "Gold", "Calm"], [], ["Łódź", None, 3_400_000_000_000.25, Percentage(0.62)]]
    assert texts(save(rows)) == texts("Nation,,Gold,Calm\n\nŁódź,,3400000000000.25,62%".encode())


@pytest.mark.parametrize("save", KINDS)
def test_what_is_hidden_or_merged_is_marked(save):
    (grid,) = read_grids(save([["a", "b"], ["c", 6], ["d"]], [3], [1], [(2, 2, 2, 1)])).grids
    assert grid.hidden == {("row", 3), ("column", 1)}
    assert (grid.lines[2][1].text, grid.lines[2][1].origin.number) == ("", 6)


def test_an_ods_file_repeats_cells_and_keeps_comments_apart():
    note = "<office:annotation><text:p>Ask Ann</text:p></office:annotation>"
    cell = f'<table:table-cell table:number-columns-repeated="2">{note}<text:p>a<text:s/>b</text:p>'
    row = f'<table:table-row table:number-rows-repeated="2">{cell}</table:table-cell></table:table-row>'
    assert texts(ods_of(row)) == [["a b", "a b"], ["a b", "a b"]]
    with pytest.raises(Refusal, match="limit of 200,000 cells"):
        texts(ods_of(row.replace('"2"', '"999999999"')))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("62%", "0.62"),
        ("-2,5 %", "-0.025"),
        ("$35k", "35000"),
        ("4.2M", "4200000"),
        ("(1.5 bn)", "-1500000000"),
        ("US$3.4 trillion", "3400000000000"),
        ("2T gold", "2000000000000"),
        ("3.4E+12", "3400000000000"),
        ("12,34,567", "1234567"),
        ("1\u202f500", "1500"),
        ("0.6666666667", "0.666667"),
        ("999,999,999,999,999,999.999999", "999999999999999999.999999"),
    ],
)
def test_ways_to_write_a_figure(text, value):
    assert read_figure(text, ".", 1) == Decimal(value)


@pytest.mark.parametrize("text", ["35t", "4.2MM2", "5-10", "1,2,3", "2e19", "k"])
def test_what_is_no_figure_or_too_large_is_refused(text):
    with pytest.raises(Refusal, match=r"not a number|past the limit"):
        read_figure(text, ".", 1)
