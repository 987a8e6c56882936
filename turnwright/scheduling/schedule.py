"""Reading a schedule or a moment, and finding the deadlines on a schedule."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from itertools import count, pairwise

from msgspec.structs import replace

from turnwright.common import limits, names
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.common.times import DAY, WEEKDAYS, after_span, on, read_hour
from turnwright.common.zones import ambiguous, readings_of, zone_named
from turnwright.events.clock import Schedule

_DATE = r"\d{4}-\d\d-\d\d"
_HOUR = r"\d[\d:.]* ?(?:[ap]\.?m\.?)?|noon|midnight"
_SCHEDULE = regex(
    rf"(?:every (?P<every>\d{{1,9}}) )?(?P<days>[a-z ]+) (?P<hour>{_HOUR})(?: from (?P<first>{_DATE}))?"
)
_MOMENT = regex(rf"(?:[a-z]+ (?=\d{{4}}))?(?P<day>{_DATE}|[a-z]+)[ t](?:at )?(?P<hour>{_HOUR})")
_AM_OR_PM = r" ?[ap]\.?m\b\.?"
_AFTER_THE_HOUR = regex(
    rf"(?P<time>.*?(?:\d(?:[:.]\d\d)+(?:{_AM_OR_PM})?|\d{_AM_OR_PM}|noon|midnight))(?P<rest>.*)"
)
_FILLERS = {"every", "each", "on", "at", "and", "weekly"}
_SYNONYMS = {"daily": "day", "every other": "every 2", "fortnightly": "every 2 weeks"}


def split_zone(text: str) -> tuple[str, str]:
    """A schedule or a moment without the zone that follows its hour, and that zone, which may be empty."""
    found = _AFTER_THE_HOUR.fullmatch(_words(text))
    if not found:
        return text, ""
    before, start, after = re.split(rf"( from {_DATE}|$)", found["rest"], maxsplit=1)
    zone = (before + after).strip(" ,")
    return (found["time"] + start, zone) if zone else (text, "")


def read_schedule(text: str, zone: str, now: datetime) -> Schedule:
    words = _words(re.sub("[,&/]", " ", text))
    for word, meaning in _SYNONYMS.items():
        words = words.replace(word, meaning)
    found = _SCHEDULE.fullmatch(words)
    if not found or not (days := set(found["days"].split()) - _FILLERS):
        raise Refusal(
            f"{names.quoted(text)} is no schedule: write it as 'Sunday 20:00', 'Monday and Thursday 8pm', "
            "'every 3 days at 20:00' or 'every 2 weeks on Sunday at 20:00'"
        )
    every, weekdays = int(found["every"] or 1), set[int]()
    if not days <= {"day", "days"}:
        weekdays = set(map(_weekday, days - {"week", "weeks"}))
        every *= 1 if weekdays else 7
    if not 1 <= every * (7 if weekdays else 1) <= limits.DAYS_AHEAD:
        raise Refusal(
            f"a schedule's deadlines are from 1 to {limits.DAYS_AHEAD:,} days apart", code="over_limit"
        )
    schedule = Schedule(read_hour(found["hour"]), tuple(sorted(weekdays)), every)
    if found["first"]:
        return replace(schedule, first=_date(found["first"], now))
    return replace(schedule, first=_first_day(schedule, zone, now)) if every > 1 else schedule


def read_moment(text: str, zone: str, now: datetime) -> datetime:
    """A time to come: a date or a weekday with an hour and perhaps a zone, `in` a span, or ISO 8601."""
    moment = _moment(_words(text), zone, now)
    if moment is None:
        raise Refusal(
            f"{names.quoted(text)} is no time: write it as '2027-01-10 20:00', 'Sunday 20:00' or 'in 2 days'"
        )
    return checked_deadline(moment, now)


def checked_deadline(moment: datetime, now: datetime) -> datetime:
    if moment <= now:
        raise Refusal("that time has passed")
    if moment - now > (limits.DAYS_AHEAD + 1) * DAY:
        raise Refusal(f"a deadline is at most {limits.DAYS_AHEAD:,} days away", code="over_limit")
    return moment.astimezone(UTC).replace(microsecond=0)


def next_after(moment: datetime, schedule: Schedule, zone: str) -> datetime:
    """A day has one deadline at most, so none comes twice when the clocks go back."""
    start = max(_day_of(moment, zone) - DAY, schedule.first or date.min)
    days = (start + n * DAY for n in count())
    deadlines = (on(day, schedule.hour, zone) for day in days if _falls_on(day, schedule))
    return next(deadline for deadline in deadlines if deadline > moment)


def next_fair(now: datetime, schedule: Schedule, zone: str) -> datetime:
    """The next deadline that leaves at least half of the schedule's shortest turn for writing orders."""
    days = [*schedule.weekdays, schedule.weekdays[0] + 7 * schedule.every] if schedule.weekdays else []
    shortest = min((second - first for first, second in pairwise(days)), default=schedule.every)
    return next_after(now + timedelta(days=max(shortest, 1) / 2), schedule, zone)


def _falls_on(day: date, schedule: Schedule) -> bool:
    first = schedule.first or day
    if not schedule.weekdays:
        return (day - first).days % schedule.every == 0
    return day.weekday() in schedule.weekdays and (day - first).days // 7 % schedule.every == 0


def _first_day(schedule: Schedule, zone: str, now: datetime) -> date:
    if schedule.weekdays:
        return _day_of(next_after(now, replace(schedule, every=1), zone), zone)
    return _day_of(now, zone) + schedule.every * DAY


def _moment(words: str, zone: str, now: datetime) -> datetime | None:
    if words.startswith("in "):
        return after_span(now, words.removeprefix("in "), zone)
    with suppress(ValueError):
        if (moment := datetime.fromisoformat(words.upper())).tzinfo:
            return moment
    words, named = split_zone(words)
    if not (found := _MOMENT.fullmatch(words)):
        return None
    hour, zones = read_hour(found["hour"]), readings_of(named) if named else [zone]
    moments = {_at_hour(found["day"], hour, each, now) for each in zones}
    if len(moments) > 1:
        raise ambiguous(named, zones)
    return moments.pop()


def _at_hour(day: str, hour: time, zone: str, now: datetime) -> datetime:
    if day in ("today", "tomorrow"):
        today = _day_of(now, zone)
        return on(today if day == "today" else today + DAY, hour, zone)
    if day.isalpha():
        return next_after(now, Schedule(hour, (_weekday(day),)), zone)
    return on(_date(day, now), hour, zone)


def _weekday(word: str) -> int:
    for number, name in enumerate(WEEKDAYS):
        if len(word) >= 3 and name.lower().startswith(word.removesuffix("s")):
            return number
    raise Refusal(f"{names.quoted(word)} is no day of the week{names.suggestion(word, WEEKDAYS)}")


def _date(text: str, now: datetime) -> date:
    with suppress(ValueError):
        day = date.fromisoformat(text)
        if day - now.date() > limits.DAYS_AHEAD * DAY:
            raise Refusal(f"a deadline is at most {limits.DAYS_AHEAD:,} days away", code="over_limit")
        return max(day, date(1970, 1, 1))
    raise Refusal(f"there is no date {text}: write the year, the month and the day")


def _day_of(moment: datetime, zone: str) -> date:
    return moment.astimezone(zone_named(zone)).date()


def _words(text: str) -> str:
    if len(text) > limits.LINE_LENGTH:
        raise Refusal(
            f"a time or a schedule is at most {limits.LINE_LENGTH:,} characters long", code="over_limit"
        )
    return " ".join(text.lower().split())
