"""A clock's terms, as the GM types them and as they are told."""

import re
from datetime import datetime, timedelta

from turnwright.common import limits, names
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.common.times import read_span, span_text
from turnwright.common.wording import listed
from turnwright.common.zones import read_zone
from turnwright.events.clock import Terms
from turnwright.scheduling.schedule import (
    read_schedule,
    split_zone,
)

_NONE = ("", "none", "off")


class TermChanges(Frozen):
    """Changes to the terms, as they were typed. What is None stays as it is."""

    schedule: str | None = None
    zone: str | None = None
    reminders: str | None = None
    early: bool | None = None
    hold: bool | None = None
    missing: str | None = None
    hold_results: bool | None = None


def changed_terms(changes: TermChanges, terms: Terms, now: datetime) -> Terms:
    zone = terms.zone if changes.zone is None else read_zone(changes.zone)
    schedule = terms.schedule
    if changes.schedule is not None:
        when, named = split_zone(changes.schedule)
        if named:
            # A page sends the game's zone whether or not the GM has touched it.
            if zone not in (terms.zone, read_zone(named)):
                raise Refusal(f"the schedule is in {read_zone(named)}, and the zone is {zone}: give only one")
            zone = read_zone(named)
        schedule = None if names.key(when) in _NONE else read_schedule(when, zone, now)
    return Terms(
        zone,
        schedule,
        terms.reminders if changes.reminders is None else _read_reminders(changes.reminders),
        terms.early if changes.early is None else changes.early,
        terms.hold if changes.hold is None else changes.hold,
        terms.hold_results if changes.hold_results is None else changes.hold_results,
        terms.missing if changes.missing is None else _read_missing(changes.missing),
    )


def _read_reminders(text: str) -> tuple[int, ...]:
    spans = [] if names.key(text) in _NONE else re.split(",| and ", text)
    if len(spans) > limits.REMINDERS:
        raise Refusal(f"a deadline has at most {limits.REMINDERS} reminders", code="over_limit")
    return tuple(sorted({int(read_span(span).total_seconds()) for span in spans}, reverse=True))


def _read_missing(text: str) -> str:
    limit = {"any": "100%", "half": "50%", "none": "0"}.get(names.key(text), "".join(text.split()))
    found = re.fullmatch(r"([0-9]{1,4})(%?)", limit)
    if not found or (found[2] and int(found[1]) > 100):
        raise Refusal(f"{names.quoted(text)} is no number of powers: write it as 2, 25% or any")
    return f"{int(found[1])}{found[2]}"


def reminders_in_words(terms: Terms) -> list[str]:
    return [span_text(timedelta(seconds=before)) for before in terms.reminders]


def terms_told(terms: Terms) -> list[tuple[str, str]]:
    too_many = {"0": "any power is", "1": "more than one power is"}.get(
        terms.missing, f"more than {terms.missing} of the powers are"
    )
    unless = "" if terms.missing == "100%" else f", unless {too_many} missing"
    return [
        ("Schedule", f"{terms.schedule or 'none'} ({terms.zone})"),
        ("Reminders", f"{listed(reminders_in_words(terms))} before" if terms.reminders else "none"),
        ("Due", "at the deadline, or as soon as all are ready" if terms.early else "at the deadline"),
        ("Then", "the turn waits for the GM" if terms.hold else f"the turn runs{unless}"),
        ("Results", "come with the GM's update" if terms.hold_results else "are out as the turn runs"),
    ]
