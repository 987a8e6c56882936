"""Autocomplete. Each list comes from a command, as the caller, so it holds only what they may know."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from turnwright.commands.discord import play
from turnwright.commands.editor import order_schema
from turnwright.commands.war import listing
from turnwright.common import names
from turnwright.discord.callers import Caller

Options = Mapping[str, Any]


def battles(caller: Caller, text: str, _: Options) -> list[str]:
    return _matching(text, reversed(caller.battles()))


def powers(caller: Caller, text: str, options: Options) -> list[str]:
    return _matching(text, caller.seat(options.get("battle")).overview.view()["powers"])


def recipients(caller: Caller, text: str, _: Options) -> list[str]:
    """The last of several names, which have commas between them."""
    seat = caller.seat()
    *earlier, last = map(str.strip, text.split(","))
    others = [name for name in seat.overview.view()["powers"] if name not in (seat.power, *earlier)]
    return [", ".join([*earlier, name]) for name in _matching(last, others)]


def turns(caller: Caller, text: str, options: Options) -> list[str]:
    return _matching(text, reversed(caller.seat(options.get("battle")).overview.turns_run))


def figures(caller: Caller, text: str, _: Options) -> list[str]:
    seat = caller.seat()
    return _matching(text, play.figures(seat.actor, seat.game, seat.own_power))


def battlefields(caller: Caller, text: str, _: Options) -> list[str]:
    return _matching(text, listing.battles(caller.actor, caller.whereabouts.game).data["meetings"])


def order(caller: Caller, text: str, options: Options) -> list[str]:
    """The order as it is, and then with its last word made up to a verb, or to a name that its verb takes."""
    seat = caller.seat(options.get("battle"))
    phrases = order_schema.for_power(seat.actor, seat.game, seat.own_power).data["phrases"]
    words = re.split("[ :]", text.lower())[:-1]
    begun = [each for each in phrases if each["verb"] in words]
    wanted = [name for each in begun for blank in each["blanks"] for name in blank["choices"]]
    if not begun:
        units = [
            f"{name}:" for each in phrases[:1] if seat.is_battle for name in each["blanks"][0]["choices"]
        ]
        wanted = units if units and ":" not in text else [each["verb"] for each in phrases]
    starts = [0, *(found.end() for found in re.finditer(" ", text))]
    completed = (
        text[:at] + name for at in starts for name in wanted if name.lower().startswith(text[at:].lower())
    )
    return list(dict.fromkeys([text.strip(), *completed]))


def _matching(text: str, candidates: Iterable[str]) -> list[str]:
    """Those that begin with the text come first."""
    wanted = names.key(text.replace("_", " "))
    found = [(names.key(each.replace("_", " ")).find(wanted), each) for each in candidates]
    return [each for at, each in sorted(found, key=lambda pair: pair[0] > 0) if at >= 0]
