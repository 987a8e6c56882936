import pytest

from turnwright.common.problems import Refusal
from turnwright.importers.ledgers import audit


def amounts(text):
    return [str(entry.amount) for ledger in audit(text).ledgers for entry in ledger.entries]


def balances(text):
    return [(ledger.name, ledger.balance) for ledger in audit(text).ledgers]


def slips(text):
    return [problem.line for problem in audit(text).problems]


def warned(text):
    return [warning.line for warning in audit(text).warnings]


def refusal(text):
    with pytest.raises(Refusal) as caught:
        audit(text)
    return str(caught.value)
