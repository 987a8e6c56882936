"""`export`, `import`, `backup` and `csv`."""

import csv
import shlex
from pathlib import Path

import pytest

from tests.history.conftest import credits
from tests.support import AURELIA, Terminal


def rows(name, **dialect):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def test_a_game_goes_to_postgresql_and_back_with_nothing_lost(played, postgres_url, tmp_path):
    played("rewind g --to 1001-Q2 --reason 'ça ne va pas 🙂'")
    played("submit g Aurelia -", "expand trade 2")
    played("export g first.jsonl")
    server, home = Terminal(postgres_url), Terminal(tmp_path / "home.db")
    server("import first.jsonl --keep-dice")
    server("export g second.jsonl")
    home("import second.jsonl --keep-dice")
    assert home("export g -").out == Path("first.jsonl").read_text(encoding="utf-8")
    for tw in (played, server, home):
        tw("run g")
        assert credits(tw) == 1100 + 500 - 20
        assert tw.json("verify g")["snapshots"] == 6
    assert home.json("show g")["commitment"] == played.json("show g")["commitment"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data.replace(b"expand industry 20", b"expand industry 10"), "has been changed"),
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: b"".join(data.splitlines(keepends=True)[:-1]), "cut off"),
        (
            lambda data: b"".join(line for n, line in enumerate(data.splitlines(keepends=True)) if n != 9),
            "event 9 is missing",
        ),
        (
            lambda data: b"".join([*data.splitlines(keepends=True)[:-3], data.splitlines()[-1]]),
            "another count",
        ),
        (lambda data: data + data, "after the line that ends"),
        (lambda data: data.replace(b'"salt":"', b'"salt":"zz', 1), "damaged"),
        (lambda data: data.replace(b'"version":1', b'"version":2', 1), "newer Turnwright"),
        (lambda data: b"", "not a Turnwright export"),
    ],
)
def test_a_damaged_file_is_refused_with_its_line_and_changes_nothing(played, damage, message):
    Path("bad.jsonl").write_bytes(damage(played("export g -").out.encode()))
    for command in ("verify --file bad.jsonl", "import bad.jsonl --name bad", "import bad.jsonl --db new.db"):
        (problem,) = played.json(command, status=1)["problems"]
        assert message in problem["message"]
        assert (problem["file"], problem["line"] > 0) == ("bad.jsonl", True)
    assert [game["game"] for game in played.json("games")["games"]] == ["g"]
    assert not Path("new.db").exists()


def test_an_export_survives_windows_line_ends_and_a_byte_order_mark(played):
    Path("saved.jsonl").write_text(played("export g -").out + "\n", encoding="utf-8-sig", newline="\r\n")
    played("import saved.jsonl --name again")
    assert credits(played, "again") == 1600


def test_an_import_never_replaces_a_game_and_needs_a_whole_export(played):
    played("export g whole.jsonl")
    played("export g mine.jsonl --as Borealis")
    played("import whole.jsonl", status=1)
    assert "Borealis's export" in played("import mine.jsonl --name mine", status=1).text


def test_an_export_never_overwrites_the_store(played):
    assert "will not be overwritten" in played(f"export g {played.location}", status=1).text
    assert credits(played) == 1600


def test_a_backup_is_a_store_that_plays_on(either):
    either("backup saved.db")
    either("run g")
    saved = Terminal("saved.db")
    assert (credits(saved), saved.json("verify g")["valid"]) == (1600, True)
    either("backup saved.db", status=1)


def test_the_accounts_have_a_row_for_each_entry_with_its_running_balance(played):
    played("csv g accounts accounts.csv --as Aurelia")
    entries = [row for row in rows("accounts.csv") if row["account"] == "stock.credits"]
    assert [row["balance"] for row in entries] == ["500", "1000", "600", "1100", "1600"]
    assert (entries[2]["amount"], entries[2]["cause"]) == ("-400", "order, line 3: expand industry 20")
    assert {row["power"] for row in rows("accounts.csv")} == {"Aurelia"}


def test_the_ratings_have_a_row_for_each_power_and_turn(played):
    played("run g")
    played("csv g ratings ratings.csv --decimal-comma")
    table = {(row["turn"], row["power"]): row for row in rows("ratings.csv", delimiter=";")}
    assert len(table) == 4 * 2
    assert table["1001-Q3", "Aurelia"]["ratings.population"] == "120"
    assert table["1001-Q4", "Aurelia"]["ratings.population"] == "121,2"
    assert table["1001-Q4", "Borealis"]["stock.credits"] == "800"


def test_a_name_that_looks_like_a_formula_stays_text(tw):
    tw.start(AURELIA.replace('"Aurelia"', '"=SUM(A1, 2)"'))
    tw("csv g accounts accounts.csv")
    assert {row["power"] for row in rows("accounts.csv")} == {"'=SUM(A1, 2)"}


@pytest.mark.parametrize("command", ["export g", "csv g ratings"])
def test_a_file_is_overwritten_only_by_its_like(tw, command):
    tw.start()
    tw.write("mine.csv", "\ufeffNation,Gold\nVale,3\n")
    assert "will not be overwritten" in tw(f"{command} mine.csv", status=1).text
    assert "Vale" in Path("mine.csv").read_text(encoding="utf-8")
    tw(f"{command} out")
    tw("run g")
    tw(f"{command} out")
    assert "1001-Q1" in Path("out").read_text(encoding="utf-8")


def test_a_report_never_overwrites_a_store(played):
    first = played.json("reports g out")["files"][0]
    Path(first).unlink()
    played(f"backup {shlex.quote(first)}")
    assert "it is a database" in played("reports g out", status=1).text
    assert Path(first).read_bytes().startswith(b"SQLite format 3")
