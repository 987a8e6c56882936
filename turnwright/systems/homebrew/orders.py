"""The orders that a GM's own game adds to those of every campaign."""

from types import MappingProxyType

from turnwright.campaign.forces.rulings import Lose
from turnwright.orders.counts import Count
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.orders.player import PowerOrder


class BuildAt(PowerOrder):
    forms = ("build {count} {design:buildable} at {place:land}",)
    also = ("build {design:buildable} at {place:land}",)
    implied = MappingProxyType({"count": Count(1)})
    count: Count
    design: str
    place: str


class StartWork(PowerRuling):
    forms = (
        "project {power} {count} {design} [with {left:amount} turns|turn left] [into|in {force:destination}]"
        + REASON,
    )
    count: Count
    design: str
    left: int | None = None
    force: str | None = None


class LoseItems(Lose):
    """Items are all alike, so none is named, except in the settlements that old logs hold."""

    forms = ("lose|take {power} {count} {design} [from|in {force}]" + REASON, Lose.forms[1])
    also = ("lose {power} {count} {design} from {force} batch {batch}" + REASON,)
