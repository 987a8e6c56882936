"""Time zones as people name them: by a place, an offset from UTC or an abbreviation."""

from datetime import UTC, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from turnwright.common import names
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed

_OFFSET = regex(r"(?:utc|gmt)? ?([-+]) ?([0-9]{1,2})(?::?([0-5][0-9]))?")
_LARGEST_OFFSET = timedelta(hours=14)


class _Meaning(NamedTuple):
    places: tuple[str, ...]
    offset: str | None = None  # its literal offset from UTC, if it names standard or summer time


def _seasons(standard: str, summer: str, hours: int, place: str) -> dict[str, _Meaning]:
    return {
        standard: _Meaning((place,), f"UTC{hours:+03}:00"),
        summer: _Meaning((place,), f"UTC{hours + 1:+03}:00"),
    }


_ABBREVIATIONS = {
    **dict.fromkeys(("utc", "gmt", "ut", "z", "zulu"), _Meaning(("UTC",))),
    **dict.fromkeys(("et", "eastern"), _Meaning(("America/New_York",))),
    **dict.fromkeys(("ct", "central"), _Meaning(("America/Chicago",))),
    **dict.fromkeys(("mt", "mountain"), _Meaning(("America/Denver",))),
    **dict.fromkeys(("pt", "pacific"), _Meaning(("America/Los_Angeles",))),
    **_seasons("est", "edt", -5, "America/New_York"),
    **_seasons("pst", "pdt", -8, "America/Los_Angeles"),
    **_seasons("akst", "akdt", -9, "America/Anchorage"),
    **_seasons("wet", "west", 0, "Europe/Lisbon"),
    **_seasons("cet", "cest", 1, "Europe/Berlin"),
    **_seasons("eet", "eest", 2, "Europe/Athens"),
    **_seasons("nzst", "nzdt", 12, "Pacific/Auckland"),
    "cdt": _Meaning(("America/Chicago",), "UTC-05:00"),
    "mdt": _Meaning(("America/Denver",), "UTC-06:00"),
    "bst": _Meaning(("Europe/London",), "UTC+01:00"),
    "aedt": _Meaning(("Australia/Sydney",), "UTC+11:00"),
    "uk": _Meaning(("Europe/London",)),
    "hst": _Meaning(("Pacific/Honolulu",)),
    "brt": _Meaning(("America/Sao_Paulo",)),
    "msk": _Meaning(("Europe/Moscow",)),
    "sast": _Meaning(("Africa/Johannesburg",)),
    "sgt": _Meaning(("Asia/Singapore",)),
    "hkt": _Meaning(("Asia/Hong_Kong",)),
    "awst": _Meaning(("Australia/Perth",)),
    "jst": _Meaning(("Asia/Tokyo",)),
    "kst": _Meaning(("Asia/Seoul",)),
    "mst": _Meaning(("America/Denver", "America/Phoenix")),
    "aest": _Meaning(("Australia/Sydney", "Australia/Brisbane")),
    "acst": _Meaning(("Australia/Adelaide", "Australia/Darwin")),
    "ast": _Meaning(("America/Halifax", "Asia/Riyadh")),
    "cst": _Meaning(("America/Chicago", "Asia/Shanghai", "America/Havana")),
    "ist": _Meaning(("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem")),
}


def zone_names() -> list[str]:
    """UTC, and the zones that are named for a place."""
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return ["UTC", *sorted(places)]


def read_zone(text: str) -> str:
    """A zone to keep time in. An abbreviation such as EST stands for its place, whose clocks are followed."""
    places = _meaning(text).places
    if len(places) > 1:
        raise ambiguous(text, list(places))
    return places[0]


def readings_of(text: str) -> list[str]:
    """Every zone that may be meant for a single moment, when EST may also mean UTC-5 to the letter."""
    places, offset = _meaning(text)
    return [*places, offset] if offset else list(places)


def ambiguous(text: str, readings: list[str]) -> Refusal:
    return Refusal(
        f"{names.quoted(text.upper())} may mean {listed(readings, 'or')}: write the one that you mean"
    )


def zone_named(name: str) -> tzinfo:
    """A game may come from a host that knows more zones than this one. Its times are then shown in UTC."""
    if offset := _offset(name.lower()):
        return timezone(offset)
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC


def _meaning(text: str) -> _Meaning:
    words = names.key(text).strip("() ").removeprefix("in ").removesuffix(" time")
    if words in _ABBREVIATIONS:
        return _ABBREVIATIONS[words]
    if (offset := _offset(words)) is not None:
        return _Meaning((timezone(offset).tzname(None),))
    zones, typed = zone_names(), words.replace(" ", "_")
    cities = [name for name in zones if names.key(name.rpartition("/")[2]) == typed]
    if found := names.same(typed, zones) or min(cities, key=len, default=None):
        return _Meaning((found,))
    raise Refusal(f"{names.quoted(text)} is no time zone: write it as Europe/Berlin, New York, GMT or UTC+2")


def _offset(words: str) -> timedelta | None:
    if not (found := _OFFSET.fullmatch(words)):
        return None
    size = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
    if size > _LARGEST_OFFSET:
        return None
    return -size if found[1] == "-" else size
