"""What reports say, and to whom."""

from decimal import Decimal
from pathlib import Path

import pytest

ORDERS = """design Nightjar: Small Warship
    build 1 Nightjar
    expand trade 5
    send 50 credits to Borealis # bribe
    every turn: action (7 credits): poison the wells
    if credits > 1: public action (13 credits): proclaim peace
    # treachery"""
RULINGS = """give Aurelia 25 credits: smuggling
    tell Aurelia: whisper
    note Aurelia: dossier
    announce: a comet is seen
    refuse Aurelia 1001-Q1/1: antidote"""
SECRETS = ["bribe", "poison", "treachery", "13 credits", "smuggling", "whisper", "dossier", "antidote"]


@pytest.fixture
def played(game):
    game("submit g Aurelia -", ORDERS)
    game("gm g -", RULINGS)
    game("run g")
    return game


def accounts(game, command):
    """Each stock's column of the accounts, as numbers."""
    blocks = game.json(command)["report"]["blocks"]
    [table] = next(block["blocks"] for block in blocks if block["title"] == "Accounts")
    return {
        name: [Decimal(row[index].replace(",", "") or 0) for row in table["rows"]]
        for index, name in enumerate(table["columns"])
        if name
    }


def test_the_accounts_add_up_and_each_turn_opens_as_the_last_closed(played):
    played("gm g -", "take Aurelia 100 credits: a fine")
    played("run g")
    first, second = (accounts(played, f"report g Aurelia --turn 1001-Q{n}") for n in (1, 2))
    for *entries, closing in [*first.values(), *second.values()]:
        assert sum(entries) == closing
    closing = 500 + 25 + 500 - 50 - 50 - 13
    assert (first["Credits"][0], first["Credits"][-1]) == (500, closing)
    assert (second["Credits"][0], second["Credits"][-1]) == (closing, closing - 100 + 500 - 7)


@pytest.mark.parametrize("books_open", [False, True])
def test_nothing_secret_reaches_another_power(played, books_open):
    played("gm g -", f"set books.open = {str(books_open).lower()}: by vote")
    played("run g")
    commands = ["report g Borealis --turn 1001-Q1", "report g Borealis", "template g Borealis"]
    commands += ["check g Borealis -", "bulletin g --turn 1001-Q1", "bulletin g", "show g --as Borealis"]
    commands += ["log g --as Borealis"]
    seen = " ".join(played(f"{command} --json", "pass").text for command in commands)
    other = played("show g Aurelia --as Borealis --json", status=0 if books_open else 1).text
    assert [secret for secret in SECRETS if secret in seen + other] == []
    assert "proclaim peace" in seen
    assert "a comet is seen" in seen
    assert ("Nightjar" in seen) == books_open


def test_the_notes_of_the_gm_are_in_the_summary_alone(played):
    assert "dossier" in played("summary g").text
    report = played("report g Aurelia").text
    assert [word for word in ("smuggling", "whisper", "antidote", "dossier") if word not in report] == [
        "dossier"
    ]


def test_a_folder_of_reports_holds_what_each_command_prints(played):
    played("reports g out --format bbcode")
    commands = {
        "bulletin": "bulletin g",
        "GM-summary": "summary g",
        "Aurelia": "report g Aurelia",
        "Borealis": "report g Borealis",
    }
    assert {path.name: path.read_text(encoding="utf-8") for path in Path("out").iterdir()} == {
        f"1001-Q1-{name}.bbcode": played(f"{command} --format bbcode").out
        for name, command in commands.items()
    }
