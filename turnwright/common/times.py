"""Real time, as people write and read it: zones, hours of the day and spans."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
DAY = timedelta(days=1)

_UNITS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_SPAN = re.compile(
    r"(\d{1,9}|an?(?= )) ?(w|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)(?![a-z]) ?"
)
_HOUR = re.compile(r"(\d{1,2})(?:[:.](\d\d)(?::(\d\d))?)? ?(?:([ap])\.?m\.?)?")


def zone_names() -> list[str]:
    """Zones that are named for a place. An abbreviation such as EST would not follow the clocks."""
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return ["UTC", *sorted(places)]


def read_zone(text: str) -> str:
    """The name of a zone, which may be given by its city alone."""
    zones, typed = zone_names(), "_".join(text.split())
    if found := names.same(typed, zones):
        return found
    if cities := [name for name in zones if names.key(name.rpartition("/")[2]) == names.key(typed)]:
        return min(cities, key=len)
    raise Refusal(
        f"{names.quoted(text)} is no time zone: give UTC or a city, as in Europe/Berlin or New York"
    )


def zone_named(name: str) -> tzinfo:
    """A game may come from a host that knows more zones than this one. Its times are then shown in UTC."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC


def on(day: date, hour: time, zone: str) -> datetime:
    """An hour that the clocks repeat means the first. One that they skip comes as much later as they jump."""
    return datetime.combine(day, hour.replace(fold=0), zone_named(zone)).astimezone(UTC)


def later(moment: datetime, span: timedelta, zone: str) -> datetime:
    """Whole days keep the hour on the zone's clocks, even if those change meanwhile."""
    if span % DAY:
        return moment + span
    local = moment.astimezone(zone_named(zone))
    return on(local.date() + span, local.time(), zone)


def read_hour(text: str) -> time:
    if text in ("midnight", "24:00"):
        raise Refusal(f"{text} could be either end of the day: write 23:59 or 00:00")
    if found := _HOUR.fullmatch("12:00" if text == "noon" else text):
        hour, minute, second = (int(part or 0) for part in found.groups()[:3])
        sound = 1 <= hour <= 12 if found[4] else found[2] and hour < 24
        if sound and minute < 60 and second < 60:
            return time(hour % 12 + 12 * (found[4] == "p") if found[4] else hour, minute, second)
    raise Refusal(f"{names.quoted(text)} is no time of day: write it as 20:00 or 8pm")


def read_span(text: str) -> timedelta:
    words = " ".join(text.lower().split())
    if not words or _SPAN.sub("", words):
        raise Refusal(f"{names.quoted(text)} is no length of time: write it as 2 days, 12h or 1h 30m")
    sizes = {unit[0]: size for unit, size in _UNITS.items()}
    seconds = sum(sizes[unit[0]] * (int(n) if n.isdigit() else 1) for n, unit in _SPAN.findall(words))
    if not 0 < seconds <= limits.DAYS_AHEAD * _UNITS["day"]:
        raise Refusal(f"a length of time is from a second to {limits.DAYS_AHEAD:,} days")
    return timedelta(seconds=seconds)


def hour_text(hour: time) -> str:
    return hour.isoformat("seconds" if hour.second else "minutes")


def moment_text(moment: datetime, zone: str) -> str:
    """As in `Sunday 2027-01-10 20:00 CET`."""
    local = moment.astimezone(zone_named(zone))
    return f"{WEEKDAYS[local.weekday()]} {local.date()} {hour_text(local.time())} {local.tzname()}"


def span_text(span: timedelta, roughly: bool = False) -> str:
    """As in `1 day 6 hours`. Roughly, days go to the nearest hour, and hours to the nearest minute."""
    left = round(span.total_seconds())
    if roughly and left >= _UNITS["minute"]:
        step = _UNITS["hour" if left >= _UNITS["day"] else "minute"]
        left = round(left / step) * step
    parts = []
    for unit in ("day", "hour", "minute", "second"):
        count, left = divmod(left, _UNITS[unit])
        parts += [counted(count, unit)] * bool(count)
    return " ".join(parts) or "a moment"
