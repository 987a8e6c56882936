"""Sound files of the kinds that the simulator does not write."""

import csv
import io

from openpyxl import Workbook

LEDGERS = (
    "== Renown ==\n* +10: Ysmère wed (10)\n* -4: A “row” (6)\n* +1,200: The regatta (1,206)\n",
    'Date,Memo,Amount,Balance\n1001-Q1,Income,120.5,120.5\n1001-Q2,"Ships, two",-40,80.5\n',
    "{|\n! Memo !! Amount !! Balance\n|-\n| Income || +10 || 10\n|-\n| Fine || -3 || 7\n|}\n",
    "[b]Credits[/b]\n[list]\n[*]+50 trade (50)\n[*]-20 ships (30)\n[*]a feast (25)\n[/list]\n",
    "| Memo | In | Out | Balance |\n|---|---|---|---|\n| Income | 10 | | 10 |\n| Fine | | 3 | 7 |\n",
)
NATIONS = """\
Nation,Population,Economy,Credits,Traits,Aptitudes,Designs
Ysmère,120,400.5,2500,Green Fields,"weaponry 1, armor 1","Lancer: Small Warship, +Armor"
Borealis,50,100,300,,,
"""
SCHEDULES = (
    *("Sunday 20:00", "Monday and Thursday 8pm", "daily 07:30", "every 3 days at 20:00", "Friday 8pm"),
    *("every 2 weeks on Sunday at 20:00 from 2027-01-10", "2027-01-10 20:00", "in 90 minutes", "1h 30m"),
    *("2027-03-28T02:30:00+01:00", "tomorrow noon", "2 days", "Europe/Berlin", "25%", "2d, 3h"),
)
FORMULAS = (
    "FLOOR(people * (100% + stability * 10%) * (100% + COUNT(Railway) * 20%))",
    "IF(grain < 0, -2, 0) + IFS(gold > 9, 1, TRUE, 2) + CHOOSE(TURN(), 2, 4, 8, 1)",
    "ROUND(gold / 3, 2) + ROUNDUP(2.5, 0) + TRUNC(7.25, 1) + CEILING(7, 5) + MOD(people, 7)",
    "POWER(people, 2) + 2 ^ 0.5 + SQRT(9) + LN(2) + LOG(8, 2) + IFERROR(1 / 0, 3)",
    "2d6 + RANDBETWEEN(1, 10) + MEDIAN(1, 2, 3) + AVERAGE(gold, 4) * AND(1 = 1, NOT(2 <> 2))",
)


def workbook(*tabs: str) -> bytes:
    """Tables in CSV as an xlsx file, with their numbers as numbers."""
    book, packed = Workbook(write_only=True), io.BytesIO()
    for table in tabs:
        tab = book.create_sheet()
        for row in csv.reader(io.StringIO(table)):
            tab.append([float(cell) if cell.replace(".", "").isdecimal() else cell or None for cell in row])
    book.save(packed)
    return packed.getvalue()
