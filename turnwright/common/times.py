"""Real time, as people write and read it: hours of the day and spans."""

from datetime import UTC, date, datetime, time, timedelta

from turnwright.common import limits, names
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.common.zones import zone_named

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
DAY = timedelta(days=1)

_UNITS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_SPAN = regex(
    r"(\d{1,9}|an?(?= )) ?(w|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)(?![a-z]) ?"
)
_HOUR = regex(r"(\d{1,2})(?:[:.](\d\d)(?::(\d\d))?)? ?(?:([ap])\.?m\.?)?")


def on(day: date, hour: time, zone: str) -> datetime:
    """An hour that the clocks repeat means the first. One that they skip comes as much later as they jump."""
    return datetime.combine(day, hour.replace(fold=0), zone_named(zone)).astimezone(UTC)


def later(moment: datetime, days: timedelta, zone: str) -> datetime:
    """Whole days keep the hour on the zone's clocks, even if those change meanwhile."""
    local = moment.astimezone(zone_named(zone))
    return on(local.date() + days, local.time(), zone) if days else moment


def after_span(moment: datetime, text: str, zone: str) -> datetime:
    """Weeks and days keep the time of day. Hours, even 24 of them, last as long as they say."""
    days, rest = _span_parts(text)
    return later(moment, days, zone).astimezone(UTC) + rest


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
    return sum(_span_parts(text), timedelta())


def _span_parts(text: str) -> tuple[timedelta, timedelta]:
    """What is written in weeks and days, and the rest."""
    words = " ".join(text.lower().split())
    if not words or _SPAN.sub("", words):
        raise Refusal(f"{names.quoted(text)} is no length of time: write it as 2 days, 12h or 1h 30m")
    sizes = {unit[0]: size for unit, size in _UNITS.items()}
    parts = [(sizes[unit[0]], int(n) if n.isdigit() else 1) for n, unit in _SPAN.findall(words)]
    seconds = sum(size * n for size, n in parts)
    if not 0 < seconds <= limits.DAYS_AHEAD * _UNITS["day"]:
        raise Refusal(f"a length of time is from a second to {limits.DAYS_AHEAD:,} days", code="over_limit")
    in_days = sum(size * n for size, n in parts if size >= _UNITS["day"])
    return timedelta(seconds=in_days), timedelta(seconds=seconds - in_days)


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
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts) or "a moment"
