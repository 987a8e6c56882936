"""Short runs of the trials of damaged, oversized and oddly saved input."""

import pytest

from trials import fuzz, savings
from trials.limits import PROBES, try_at, try_past
from turnwright.common import limits

SLOW = ("house-rules", "floods", "own-orders", "painted-maps", "map-names", "prose-floods")
QUICK = [
    "LINE_LENGTH",
    "OFFERS",
    "FORMULA_LENGTH",
    "FORMULA_DEPTH",
    "FORMULA_TEXT",
    "CALENDAR",
    "SIDES_OF_BATTLE",
    "REMINDERS",
]


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_damaged_input_gives_a_result_or_a_refusal(target):
    inputs = 1 if target in SLOW else 3
    assert fuzz.fuzz(target, seed=0, inputs=inputs).total() == inputs


def test_every_limit_has_a_trial():
    assert PROBES.keys() == {name for name in vars(limits) if name.isupper()}


@pytest.mark.parametrize("limit", QUICK)
def test_a_limit_can_be_reached_and_not_passed(limit):
    try_at(limit)
    try_past(limit)


def test_a_file_reads_alike_however_it_was_saved():
    ways = [
        "PowerShell's UTF-16",
        "Windows-1252",
        "decomposed accents",
        "dashes for minus",
        "trailing spaces",
    ]
    readings = list(savings.readings(ways))
    assert len(readings) > 40
    assert {what: found for what, found, clean in readings if found != clean} == {}
