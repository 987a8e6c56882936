"""Opening and settling a battle by post. Its rounds are played with the `battle` option of other commands."""

from dataclasses import replace

from turnwright.commands.results import untitled
from turnwright.commands.war import aftermath, engage
from turnwright.discord import suggest
from turnwright.discord.callers import Caller, Seat, tag, tagged
from turnwright.discord.registry import HANDLERS
from turnwright.discord.replies import Answer, Button, Reply
from turnwright.reports.model import Code


@HANDLERS.slash("gm engage", place=suggest.battlefields)
def open_battle(caller: Caller, place: str) -> Answer:
    """Open a battle by post, where enemies have met.

    Args:
        place: Where they have met
    """
    seat = caller.seat()
    return Reply.of(engage.engage(seat.actor, seat.game, place))


@HANDLERS.slash("gm settle", battle=suggest.battles)
def show_result(caller: Caller, battle: str) -> Answer:
    """See what a battle has cost, and make that stand in the campaign.

    Args:
        battle: The battle
    """
    seat = caller.seat()
    result = aftermath.result(seat.actor, seat.game, battle)
    route = seat.route("settle", tag(result.data["battle"]), result.data["version"])
    rulings = [line for line in result.data["orders"].splitlines() if not line.startswith("#")]
    shown = replace(result, document=untitled(Code("\n".join(rulings))))
    return Reply.of(shown, Button("Make it stand", route, "danger"))


@HANDLERS.route("settle")
def settle(caller: Caller, seat: Seat, which: str, version: str) -> Answer:
    battle = tagged(which, caller.battles(), "that battle is gone")
    return Reply.of(aftermath.settle(seat.actor, seat.game, battle, version=version))
