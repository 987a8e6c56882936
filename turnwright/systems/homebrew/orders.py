"""The orders that a GM's own game adds to those of every campaign."""

from turnwright.orders.counts import Count
from turnwright.orders.gm import REASON, PowerRuling, Ruling
from turnwright.orders.player import PowerOrder


class Claim(PowerOrder):
    forms = ("claim {place:land}",)
    place: str


class Cede(PowerOrder):
    forms = ("cede {place:land} to {recipient}",)
    place: str
    recipient: str


class Award(PowerRuling):
    forms = ("award {place:land} to {power}" + REASON, "award {power} {place:land}" + REASON)
    place: str


class Vacate(Ruling):
    forms = ("vacate {place:land}" + REASON,)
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
