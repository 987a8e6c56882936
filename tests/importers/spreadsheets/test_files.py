"""A table gives the same nations however it was laid out and saved, and a file past a limit is refused."""

import io
import zipfile
from decimal import Decimal

import pytest

from tests.importers.spreadsheets.support import CSV, HEADINGS, ROWS, SHEETS, workbook
from turnwright.common import limits

GERMAN = """Nation;Population;Economy;Credits;Traits\r
Aurelia;120;400,5;2.500;Green Fields\r
Côte d'Or;50;1.100,25;-30;\r
"""
TURNED = list(map(list, zip(HEADINGS, *ROWS, strict=True)))

SAVED = {
    "plain": CSV,
    "utf-16 with tabs": CSV.replace(",", "\t").encode("utf-16"),
    "semicolons and decimal commas": GERMAN.encode("cp1252"),
    "a declared separator": "\ufeffsep=;\n" + GERMAN,
    "titles and gaps": "The Shoals, 1001\n\n,,,,\n" + CSV.replace("\n", "\n,,,,\n"),
    "a margin": "".join(f",{line}\n" for line in CSV.splitlines()),
    "totals and a footnote": CSV + "Total,170,1500.75,2470,\n\n* as of the spring\n",
    "totals without a label": CSV + ",170,1500.75,2470,\n",
    "units and repeated headings": CSV.replace("Traits\n", "Traits\n,millions,,cr,\n") + ",".join(HEADINGS),
    "formatted figures": CSV.replace("2500", '"$2,500"').replace("-30", "(30)").replace("120", "1.2E+02"),
    "loud headings": CSV.replace("Nation,Population,Economy", ' NATION ,"Population\n(millions)",economy:'),
    "a Markdown table": "".join(
        f"| {line.replace(',', ' | ')} |\n"
        for line in CSV.replace("s\n", "s\n---,---,---,---,---\n", 1).splitlines()
    ),
    "a nation to a column": "Standings\n,Aurelia,Côte d'Or,Total\nRATINGS,,,\nPopulation,120,50,170\n"
    "Economy,400.5,1100.25,1500.75\n\nCredits,2500,-30,2470\nTraits,Green Fields,-,\n",
    "xlsx": workbook(
        Notes=[["Read me"]], Nations=[["The Shoals"], [], HEADINGS, *ROWS, ["Sum", "=SUM(B4:B5)"]]
    ),
    "xlsx, a nation to a column": workbook(Nations=[[None, *row] for row in TURNED]),
    "xlsx with binary noise and figures as text": workbook(
        Nations=[HEADINGS, ["Aurelia", "120", 400.50000000000006, 2500.0, "Green Fields"], ROWS[1]]
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_the_nations_are_the_same_however_the_file_was_saved(move, way):
    assert move.sheets(SAVED[way]) == SHEETS


def test_what_is_passed_over_is_listed(move):
    passed = move(SAVED["totals and a footnote"])["passed_over"]
    assert [(each["place"], each["why"]) for each in passed] == [
        ("row 4", "it holds totals"),
        ("row 6", "it has nothing but a name"),
    ]


@pytest.mark.parametrize(("mark", "economy"), [(".", Decimal("1.5")), (",", 1500)])
def test_a_figure_that_could_be_thousands_is_named_until_the_mark_is_given(move, mark, economy):
    text = "Nation;Economy\nAurelia;1.500\n"
    assert "cell B2: ratings.economy: '1.500' could be thousands or a fraction" in move.problem(text)
    assert move.sheets(text, f"--decimal {mark}")[0]["ratings"] == {"economy": economy}


def test_two_tabs_that_fit_are_named_until_one_is_chosen(move):
    book = workbook(Old=[HEADINGS, ROWS[0]], New=[HEADINGS, *ROWS])
    assert "the tabs 'Old' and 'New' could each" in move.problem(book)
    assert move.sheets(book, "--tab new") == SHEETS


def test_a_table_that_reads_both_ways_is_named_until_one_is_chosen(move):
    text = "Nation,Economy\nTrade,5\n"
    assert "a row here or a column" in move.problem(text, "--adopt")
    assert move.sheets(text, "--by column") == [{"name": "Economy", "ratings": {"trade": 5}}]


def test_a_long_fraction_in_a_workbook_is_rounded_with_a_warning(move):
    answer = move(workbook(Nations=[["Nation", "Economy"], ["Aurelia", 2 / 3]]))
    assert "economy = 0.666667" in answer["powers"][0]["sheet"]
    assert "rounded to 0.666667" in answer["warnings"][0]["message"]


def rezipped(change, compression=zipfile.ZIP_DEFLATED):
    """The workbook of the plain table, with a change to the XML of its tab."""
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Nations=[HEADINGS, *ROWS]))) as old,
        zipfile.ZipFile(out, "w", compression) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return out.getvalue()


def test_a_formula_gives_its_saved_result_whatever_size_the_tab_claims(move):
    def change(xml):
        xml = xml.replace(b"<v>120</v>", b"<f>100+20</f><v>120</v>").replace(b"A1:E3", b"A1:A1")
        return xml.replace(b"</row></sheetData>", b'<c r="E3" t="str"><f>""</f><v></v></c></row></sheetData>')

    assert move.sheets(rezipped(change)) == SHEETS


REFUSED = {
    "nothing in the file": b"\n\n",
    "no nations under the headings": ",".join(HEADINGS),
    "quoted cell here does not end": CSV.replace("Côte", '"Côte'),
    "past the table's edge": "Nation,Economy,Credits\nAurelia,1,500,20\n",
    "formula without a result": workbook(Nations=[["Nation", "Economy"], ["Aurelia", "=1+1"]]),
    "has a password": b"\xd0\xcf\x11\xe0" + bytes(100),
    "a web page": "<html><table><tr><td>Nation</td></tr></table></html>",
    "it is a PDF": b"%PDF-1.7",
    "it is damaged": workbook(Nations=[HEADINGS])[:2000],
    "or xls workbook": rezipped(lambda xml: b'<!DOCTYPE x [<!ENTITY a "aaaa">]>' + xml),
    "is not an xlsx": rezipped(lambda xml: xml, zipfile.ZIP_BZIP2),
    "limit of 1,000,000 bytes": b"PK\x03\x04" + bytes(limits.FILE_BYTES),
    "unpacks to more than the limit": rezipped(lambda xml: xml + b" " * limits.UNPACKED_BYTES),
    "limit of 200,000 cells": "a," * 450 + "\na" * 450,
    "limit of 50 tabs": workbook(**{f"t{n}": [] for n in range(51)}),
    "limit of 500 headings": "Nation,Economy" + ",x" * 499 + "\nAurelia,5",
    "at most 2,000 powers": "Nation,Economy\n" + "A,1\n" * 4001,
}


@pytest.mark.parametrize("why", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(move, why):
    assert why in move.problem(REFUSED[why])


def test_a_row_far_beyond_any_sheet_is_refused(move, monkeypatch):
    monkeypatch.setattr("turnwright.importers.tables.xlsx._MOST_BLANKS", 1000)
    far = rezipped(lambda xml: xml.replace(b"</sheetData>", b'<row r="999999999999"/></sheetData>'))
    assert "larger than the limit" in move.problem(far)
