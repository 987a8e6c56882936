"""Finds the slips in a ledger kept by hand, in a post or in a spreadsheet."""

from msgspec.structs import replace

from turnwright.common.names import quoted
from turnwright.common.problems import Problem, Refusal, in_line_order
from turnwright.common.text import checked
from turnwright.importers.ledgers.check import check, joined
from turnwright.importers.ledgers.model import Audit, Ledger, Transaction
from turnwright.importers.ledgers.reading import Reading
from turnwright.importers.ledgers.sections import read_sections
from turnwright.importers.ledgers.spreadsheet import read_csv, read_tab
from turnwright.importers.tables.files import read_workbook

__all__ = ["Audit", "Ledger", "Transaction", "audit", "audit_workbook"]


def audit(text: str) -> Audit:
    """Check every ledger in the text. Refuses text that holds none, or whose figures are in doubt."""
    text = checked(text)
    return _with_a_ledger(_checked(read_csv(text) or read_sections(text)))


def audit_workbook(data: bytes) -> Audit:
    """As `audit`, for each visible tab. Where there are several, each message names its tab."""
    tabs = [grid for grid in read_workbook(data) if grid.lines]
    audits = []
    for grid in tabs:
        tab = f"in the tab {quoted(grid.tab or '')}, " if len(tabs) > 1 else ""
        try:
            found = _checked(read_tab(grid))
        except Refusal as refusal:
            raise Refusal(*_prefixed(tab, refusal.problems)) from None
        audits.append(
            replace(found, problems=_prefixed(tab, found.problems), warnings=_prefixed(tab, found.warnings))
        )
    return _with_a_ledger(_merged(audits))


def _checked(reading: Reading) -> Audit:
    unread = Audit([], reading.slips, reading.notes + reading.warnings, complete=not reading.warnings)
    found = _merged([unread, *map(check, joined(reading.sections))])
    ledgers = sorted(found.ledgers, key=lambda ledger: ledger.entries[0].line)
    return Audit(ledgers, in_line_order(found.problems), in_line_order(found.warnings), found.complete)


def _merged(audits: list[Audit]) -> Audit:
    return Audit(
        [ledger for part in audits for ledger in part.ledgers],
        [problem for part in audits for problem in part.problems],
        [warning for part in audits for warning in part.warnings],
        all(part.complete for part in audits),
    )


def _prefixed(words: str, problems: list[Problem]) -> list[Problem]:
    return [Problem(words + each.message, each.line) for each in problems]


def _with_a_ledger(found: Audit) -> Audit:
    if not found.ledgers:
        raise Refusal(
            "there is no ledger here: write one entry a line, as in '+3 Rescued the envoy (14)', "
            "or a table with columns headed Amount and Balance",
            *found.warnings,
        )
    return found
