"""Every kind of input file, as editors, forums and spreadsheets save it. Each must read as the clean one."""

import codecs
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterator
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from click.testing import CliRunner

from trials import ensure, ensure_equal, samples
from turnwright.cli import turnwright

Saving = Callable[[str], bytes]

_SHEET = """\
name = "Ysmère"
ratings = { population = 120, economy = 400, trade = 100, industry = 200 }
stock = { credits = 1500 }

[designs]
"Épée" = "Small Warship, +Armor"  # the old pattern

[forces."Home Fleet"]
batches = { "Épée" = 1 }
"""
_ORDERS = "build 2 batches of Épée into Home Fleet\nexpand trade 5\nif credits >= 300: action: a fête\n"
_RULINGS = "because: a storm\ntake Ysmère 1,000 credits\nmodify Ysmère trade -30% for 3 turns\n"
_RULEBOOK = """\
system = "homebrew"
calendar = ["Été", "Hiver"]
stocks = ["gold"]
ratings = ["people"]
figures = { people = { start = 4 } }

[each_turn]
gold = "people * 2 - 1"
"""
_BATTLE = """\
system = "mobs"
scale = "operational"

[units]
"Légion" = { side = "Red", type = "Tank", power = 15, at = [-1, 0] }
Rifles = { side = "Blue", type = "Infantry", power = 15, at = [3, 0] }
"""
_BATTLE_ORDERS = "Légion: move -2,0\nLégion: attack Rifles\n"


def _edited(edit: Callable[[str], str]) -> Saving:
    return lambda text: edit(text).encode()


def _by_line(pattern: str) -> Saving:
    return _edited(lambda text: "".join(f"{pattern.format(line)}\n" for line in text.splitlines()))


def _windows(encoding: str, mark: bytes = b"") -> Saving:
    return lambda text: mark + text.replace("\n", "\r\n").encode(encoding)


def _curled(text: str) -> str:
    quotes = cycle("“”")
    return re.sub('"', lambda _: next(quotes), text)


_ANY_TEXT: dict[str, Saving] = {
    "Windows line ends": _windows("utf-8"),
    "Notepad's UTF-8": _windows("utf-8", codecs.BOM_UTF8),
    "PowerShell's UTF-16": _windows("utf-16-le", codecs.BOM_UTF16_LE),
    "big-endian UTF-16": _windows("utf-16-be", codecs.BOM_UTF16_BE),
    "line ends turned twice": _edited(lambda text: text.replace("\n", "\r\r\n")),
    "no last line end": _edited(str.rstrip),
    "empty lines around": _edited(lambda text: f"\n\n{text}\n\n"),
    "double spacing": _by_line("{}\n"),
    "trailing spaces": _by_line("{} \t"),
}
_TYPED = _ANY_TEXT | {
    "Windows-1252": _windows("cp1252"),
    "UTF-16 with no mark": _windows("utf-16-le"),
    "old Mac line ends": _edited(lambda text: text.replace("\n", "\r")),
    "a last Ctrl-Z": _edited(lambda text: f"{text}\x1a"),
    "decomposed accents": _edited(lambda text: unicodedata.normalize("NFD", text)),
    "no-break spaces": _edited(lambda text: text.replace(" ", "\u00a0")),
    "zero-width spaces": _by_line("\u200b{}"),
    "indented": _by_line("    {}"),
}
_POSTED = _TYPED | {
    "curly quotes": _edited(_curled),
    "dashes for minus": _edited(lambda text: re.sub(r"-(?= ?\d)", "–", text)),
    "a forum's code block": _edited(lambda text: f"[code]\n{text}[/code]\n"),
    "a Markdown fence": _edited(lambda text: f"```\n{text}```\n"),
}
_LISTED = _POSTED | {
    "bullets": _by_line("• {}"),
    "a forum's list": _edited(lambda text: f"[list]\n{re.sub('(?m)^(?=.)', '[*]', text)}[/list]\n"),
    "bold": _by_line("[b]{}[/b]"),
    "HTML line breaks": _by_line("{}<br>"),
    "HTML entities": _edited(
        lambda text: text.replace(">", "&gt;").encode("ascii", "xmlcharrefreplace").decode()
    ),
    "a spreadsheet's column": _by_line("{}\t\t"),
}
_TABULAR = _TYPED | {
    "tabs": _edited(lambda text: re.sub(r",(?! )", "\t", text)),
    "semicolons and decimal commas": _edited(lambda text: re.sub(r",(?! )", ";", text).replace(".", ",")),
    "Excel's sep= line": _edited(lambda text: f"sep=,\n{text}"),
    "empty columns": _by_line(",{},,"),
}


class Kind(NamedTuple):
    """`command` reads the file `-`, and `result` picks from its answer what must not change."""

    clean: str
    command: str
    result: Callable[[Any], object]
    savings: dict[str, Saving]


def _verdicts(answer: Any) -> object:
    return [(line["understood"], line["status"], line["price"]) for line in answer["orders"]]


def _balances(answer: Any) -> object:
    return [(each["stated"], each["balance"], len(each["entries"])) for each in answer["ledgers"]]


def _kinds(export: str) -> dict[str, Kind]:
    return {
        "sheet": Kind(_SHEET, "sheet - --rules after-ether", dict, _POSTED),
        "rulebook": Kind(_RULEBOOK, "preview - --turns 3", dict, _POSTED),
        "battle file": Kind(_BATTLE, "odds - --trials 1 --seed s", dict, _POSTED),
        "orders": Kind(_ORDERS, "check g Ysmère -", _verdicts, _LISTED),
        "GM's orders": Kind(_RULINGS, "gm g - --dry-run", _verdicts, _LISTED),
        "battle orders": Kind(_BATTLE_ORDERS, "check b Red -", _verdicts, _LISTED),
        "ledger": Kind(samples.LEDGERS[0], "ledger -", _balances, _POSTED),
        "ledger in CSV": Kind(samples.LEDGERS[1], "ledger -", _balances, _TABULAR),
        "spreadsheet": Kind(samples.NATIONS, "move-in empty -", _sheets, _TABULAR),
        "export": Kind(export, "verify --file -", dict, _ANY_TEXT),
    }


def _sheets(answer: Any) -> object:
    return [nation["sheet"] for nation in answer["powers"]]


def try_savings() -> Counter[str]:
    tally = Counter[str]()
    for what, found, expected in readings():
        ensure_equal(found, expected, what)
        tally["files read as the clean one"] += 1
    return tally


def readings(ways: Container[str] | None = None) -> Iterator[tuple[str, object, object]]:
    """Each file's name, with how it was read and how the clean one was."""
    with TemporaryDirectory() as folder:

        def give(command: str, data: bytes = b"") -> Any:
            words = [*command.split(), "--json", "--db", f"{folder}/game.db"]
            return json.loads(CliRunner().invoke(turnwright, words, data, catch_exceptions=False).stdout)

        give("new empty --rules after-ether")
        give("new g --rules after-ether")
        give("join g -", _SHEET.encode())
        give("battle open b -", _BATTLE.encode())
        give(f"export g {folder}/export")
        for name, kind in _kinds(Path(folder, "export").read_text(encoding="utf-8")).items():
            clean = give(kind.command, kind.clean.encode())
            ensure(not clean["problems"], f"the clean {name} is refused: {clean['problems']}")
            for way, save in kind.savings.items():
                if ways is None or way in ways:
                    answer = give(kind.command, save(kind.clean))
                    # A guessed code page is always named, and is no difference in the result.
                    said = answer["warnings"]
                    answer["warnings"] = [each for each in said if "not Unicode" not in each["message"]]
                    yield f"{name}, {way}", answer["problems"] or kind.result(answer), kind.result(clean)
