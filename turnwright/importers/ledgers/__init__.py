"""Finds the slips in a ledger kept by hand, in a post or in a spreadsheet."""

from turnwright.common.problems import Refusal, in_line_order
from turnwright.common.text import checked
from turnwright.importers.ledgers.check import check, joined
from turnwright.importers.ledgers.model import Audit, Entry, Ledger
from turnwright.importers.ledgers.sections import read_sections
from turnwright.importers.ledgers.spreadsheet import read_spreadsheet

__all__ = ["Audit", "Entry", "Ledger", "audit"]


def audit(text: str) -> Audit:
    """Check every ledger in the text. Refuses text that holds none, or whose figures are in doubt."""
    text = checked(text)
    reading = read_spreadsheet(text) or read_sections(text)
    audits = [check(section) for section in joined(reading.sections)]
    ledgers = [ledger for part in audits for ledger in part.ledgers]
    if not ledgers:
        raise Refusal(
            "there is no ledger here: write one entry a line, as in '+3 Rescued the envoy (14)', "
            "or a table with columns headed Amount and Balance",
            *reading.warnings,
        )
    return Audit(
        sorted(ledgers, key=lambda ledger: ledger.entries[0].line),
        in_line_order(problem for part in audits for problem in part.problems),
        in_line_order(reading.warnings + [warning for part in audits for warning in part.warnings]),
    )
