"""One small table of nations, and ways to save it."""

import io
from decimal import Decimal
from pathlib import Path

from openpyxl import Workbook

from turnwright.common.toml import Document

HEADINGS = ["Nation", "Population", "Economy", "Credits", "Traits"]
ROWS = [["Aurelia", 120, 400.5, 2500, "Green Fields"], ["Côte d'Or", 50, 1100.25, -30, None]]
SHEETS = [
    {
        "name": "Aurelia",
        "ratings": {"population": 120, "economy": Decimal("400.5")},
        "stock": {"credits": 2500},
        "traits": ["Green Fields"],
    },
    {
        "name": "Côte d'Or",
        "ratings": {"population": 50, "economy": Decimal("1100.25")},
        "stock": {"credits": -30},
    },
]
CSV = """Nation,Population,Economy,Credits,Traits
Aurelia,120,400.5,2500,Green Fields
Côte d'Or,50,1100.25,-30,
"""


def workbook(**tabs):
    book = Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


class Mover:
    """Moves files in to the game `g`."""

    def __init__(self, tw, rules="after-ether"):
        self.tw = tw
        tw(f"new g --rules {rules} --start 1001")

    def __call__(self, content, options="", status=0):
        Path("nations").write_bytes(content.encode() if isinstance(content, str) else content)
        return self.tw.json(f"move-in g nations {options}", status=status)

    def sheets(self, content, options=""):
        return [Document(power["sheet"]).data for power in self(content, options)["powers"]]

    def problems(self, content, options=""):
        return [(each["line"], each["message"]) for each in self(content, options, status=1)["problems"]]

    def problem(self, content, options=""):
        ((_, message),) = self.problems(content, options)
        return message

    def fields(self, content, options="", status=0):
        return [column["field"] for column in self(content, options, status)["columns"]]
