"""Schedules and times as people write them, and deadlines across changes of the clocks."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turnwright.common.problems import Refusal
from turnwright.common.times import after_span, read_span
from turnwright.common.zones import read_zone
from turnwright.scheduling.schedule import next_after, next_fair, read_moment, read_schedule

BERLIN = "Europe/Berlin"


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


WEDNESDAY = utc("2027-01-06 12:00")


def deadlines(text, zone, now, count):
    schedule = read_schedule(text, zone, now)
    return [now := next_after(now, schedule, zone) for _ in range(count)]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Sunday 20:00", [10, 17, 24]),
        ("every SUNDAYS at 8 p.m.", [10, 17, 24]),
        ("sun 20.00", [10, 17, 24]),
        ("Mon, Thurs 8pm", [7, 11, 14]),
        ("daily 20:00", [6, 7, 8]),
        ("every 3 days at 20:00", [9, 12, 15]),
        ("every other day 20:00", [8, 10, 12]),
        ("every week 20:00", [13, 20, 27]),
        ("every other Sunday 20:00", [10, 24]),
        ("every 2 weeks on Sunday at 20:00 from 2027-01-17", [17, 31]),
    ],
)
def test_schedules_as_they_are_written(text, days):
    assert deadlines(text, BERLIN, WEDNESDAY, len(days)) == [utc(f"2027-01-{day:02} 19:00") for day in days]
    schedule = read_schedule(text, BERLIN, WEDNESDAY)
    assert read_schedule(str(schedule), BERLIN, utc("2027-03-01 00:00")) == schedule


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Sunday", "is no schedule"),
        ("at 20:00", "is no schedule"),
        ("Sunday 8", "write it as 20:00 or 8pm"),
        ("Sunday 25:00", "no time of day"),
        ("Sunday 13pm", "no time of day"),
        ("Sunday midnight", "either end of the day"),
        ("Sundya 20:00", "did you mean 'Sunday'"),
        ("every 0 days 20:00", "from 1 to 366 days"),
        ("every 53 weeks on Sunday 20:00", "from 1 to 366 days"),
        ("every 2 days 20:00 from 2027-02-30", "there is no date"),
        ("every 2 days 20:00 from 9999-12-31", "at most 366 days"),
    ],
)
def test_what_is_no_schedule(text, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_schedule(text, BERLIN, WEDNESDAY)


def test_the_hour_holds_when_the_clocks_change():
    spring = deadlines("Sunday 20:00", BERLIN, utc("2027-03-20 00:00"), 2)
    assert spring == [utc("2027-03-21 19:00"), utc("2027-03-28 18:00")]


def test_an_hour_that_comes_twice_is_one_deadline():
    autumn = deadlines("daily 01:30", "America/New_York", utc("2027-11-06 12:00"), 2)
    assert autumn == [utc("2027-11-07 05:30"), utc("2027-11-08 06:30")]


def test_an_hour_that_never_comes_is_still_a_deadline():
    spring = deadlines("daily 02:30", BERLIN, utc("2027-03-27 12:00"), 2)
    assert spring == [utc("2027-03-28 01:30"), utc("2027-03-29 00:30")]


@given(
    st.sampled_from(
        [BERLIN, "America/Santiago", "Australia/Lord_Howe", "Pacific/Kiritimati", "America/Nuuk"]
    ),
    st.integers(0, 47),
    st.integers(1, 9),
)
def test_deadlines_keep_their_hour_and_their_distance_all_year(zone, half_hours, every):
    hour, minute = divmod(30 * half_hours, 60)
    year = deadlines(f"every {every} days {hour}:{minute:02}", zone, WEDNESDAY, 366 // every)
    assert all(abs(b - a - timedelta(days=every)) <= timedelta(hours=1) for a, b in pairwise(year))
    local = [moment.astimezone(ZoneInfo(zone)) for moment in year]
    assert sum((each.hour, each.minute) != (hour, minute) for each in local) <= 1


@pytest.mark.parametrize(
    ("text", "now", "due"),
    [
        ("Sunday 20:00", "2027-01-09 12:00", "2027-01-17 19:00"),
        ("Sunday 20:00", "2027-01-12 12:00", "2027-01-17 19:00"),
        ("Sunday and Monday 20:00", "2027-01-10 19:00", "2027-01-11 19:00"),
    ],
)
def test_a_new_turn_gets_at_least_half_of_its_time(text, now, due):
    assert next_fair(utc(now), read_schedule(text, BERLIN, WEDNESDAY), BERLIN) == utc(due)


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2027-01-10 20:00", "2027-01-10 19:00"),
        ("Sunday 2027-01-10 20:00", "2027-01-10 19:00"),
        ("2027-07-10T20:00:05", "2027-07-10 18:00:05"),
        ("2027-01-10T20:00:05.250Z", "2027-01-10 20:00:05"),
        ("2027-01-10 20:00-05:00", "2027-01-11 01:00"),
        ("Friday at 8pm", "2027-01-08 19:00"),
        ("tomorrow noon", "2027-01-07 11:00"),
        ("Friday 10am GMT", "2027-01-08 10:00"),
        ("Friday 10:00 (UTC+2)", "2027-01-08 08:00"),
        ("2027-01-10 20:00 GMT-3:30", "2027-01-10 23:30"),
        ("Friday 8 p.m. EST", "2027-01-09 01:00"),
        ("2027-07-10 20:00 ET", "2027-07-11 00:00"),
        ("Friday 10:00 America/New_York", "2027-01-08 15:00"),
        ("Friday 10:00 Amsterdam time", "2027-01-08 09:00"),
        ("tomorrow noon MST", "2027-01-07 19:00"),
        ("in 1h 30m", "2027-01-06 13:30"),
        ("in 5 seconds", "2027-01-06 12:00:05"),
        ("in 26 weeks", "2027-07-07 11:00"),
    ],
)
def test_moments_as_they_are_written(text, moment):
    assert read_moment(text, BERLIN, WEDNESDAY) == utc(moment)


@pytest.mark.parametrize(
    "text",
    ["2027-01-10", "10/01/2027 20:00", "0001-01-01 00:00", "9999-12-31T23:59-12:00", "today 9:00", "in 2"],
)
def test_what_is_no_time_to_come(text):
    with pytest.raises(Refusal):
        read_moment(text, BERLIN, WEDNESDAY)


@pytest.mark.parametrize("text", ["", "3", "-1d", "1.5 days", "2 months", "0h", "367 days"])
def test_what_is_no_span(text):
    with pytest.raises(Refusal, match="length of time"):
        read_span(text)


def test_a_zone_is_named_for_a_place():
    assert [read_zone(text) for text in ("europe/berlin", "New York", "utc")] == [
        BERLIN,
        "America/New_York",
        "UTC",
    ]
    for text in ("UTC+15", "Etc/GMT+5", "../passwd"):
        with pytest.raises(Refusal, match="no time zone"):
            read_zone(text)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Friday 8pm IST", "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem"),
        ("Friday 8pm CST", "America/Chicago, Asia/Shanghai"),
        ("2027-07-10 20:00 EST", "America/New_York or UTC-05:00"),
    ],
)
def test_an_abbreviation_with_two_readings_is_refused(text, readings):
    with pytest.raises(Refusal, match=readings):
        read_moment(text, BERLIN, WEDNESDAY)


@pytest.mark.parametrize(
    ("span", "moment"),
    [("24 hours", "28 19:00"), ("1440m", "28 19:00"), ("1 day", "28 18:00"), ("1d 2h", "28 20:00")],
)
def test_hours_are_hours_and_days_keep_the_time_of_day(span, moment):
    """Berlin's clocks go forward in the night of 2027-03-28."""
    assert after_span(utc("2027-03-27 19:00"), span, BERLIN) == utc(f"2027-03-{moment}")


@pytest.mark.parametrize(
    ("when", "zone"),
    [
        ("Sunday 20:00 GMT", "UTC"),
        ("Mon/Thu 8pm Europe/Berlin", BERLIN),
        ("Sunday 20:00 CET", BERLIN),
        ("every 3 days at 20:00 UTC+5:30", "UTC+05:30"),
    ],
)
def test_a_schedule_names_its_zone(tw, when, zone):
    tw.start()
    answer = tw.json(f"schedule g '{when}'")
    assert (answer["zone"], answer["warnings"]) == (zone, [])
    assert " 20:00 " in answer["local"]
    assert "give only one" in tw(f"schedule g '{when}' --zone Tokyo", status=1).err
