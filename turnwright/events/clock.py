"""Deadlines and ready marks. They belong to the real world, so no rule reads them and replays skip them."""

from datetime import date, datetime, time
from typing import Annotated, Literal

from msgspec import Meta

from turnwright.common import limits
from turnwright.common.calendar import Turn
from turnwright.common.times import WEEKDAYS, hour_text, moment_text
from turnwright.common.wording import listed
from turnwright.events.base import PowerEvent, PublicEvent, Value

THE_DEADLINE = "the deadline"  # who made an input, when the clock did

State = Literal["running", "paused", "held"]
Reason = Literal[
    "terms", "turn", "moved", "outage", "paused", "copied", "due", "ready", "missing", "empty", "fault"
]

_BECAUSE = {
    "outage": "The server was down, so the deadline has moved. ",
    "copied": "This game is a copy. ",
    "due": "The deadline has passed. ",
    "ready": "Everyone is ready. ",
    "missing": "The deadline has passed, with too many orders missing. ",
    "empty": "The deadline has passed, with no powers in play. ",
    "fault": "The turn could not be run. ",
}


class Schedule(Value):
    """An hour on some weekdays of every few weeks or, with no weekdays, of every few days."""

    hour: time
    weekdays: tuple[Annotated[int, Meta(ge=0, le=6)], ...] = ()  # Monday is 0
    every: Annotated[int, Meta(ge=1, le=limits.DAYS_AHEAD)] = 1
    first: date | None = None

    def __str__(self) -> str:
        days = listed([WEEKDAYS[day] for day in self.weekdays]) if self.weekdays else "every day"
        if self.every > 1:
            days = f"every {self.every} " + (f"weeks on {days}" if self.weekdays else "days")
        return f"{days} at {hour_text(self.hour)}" + (f" from {self.first}" if self.first else "")


class Terms(Value):
    """The GM's settings for deadlines."""

    zone: str = "UTC"
    schedule: Schedule | None = None
    reminders: tuple[int, ...] = (86_400,)  # in seconds before a deadline
    early: bool = False  # the turn is due as soon as all are ready
    hold: bool = False  # a turn that is due waits for the GM
    hold_results: bool = False  # a turn's results are kept from the players until its update is published
    # If more powers than this are missing, a turn that is due waits for the GM.
    missing: Annotated[str, Meta(pattern=r"^[0-9]{1,9}%?$")] = "50%"


class ClockSet(PublicEvent, tag="clock_set"):
    """The whole of a game's clock. The last one in the log is in force, whatever has been rewound."""

    routine = True
    is_input = True
    out_of_play = True
    turn: Turn
    reason: Reason
    state: State
    deadline: Annotated[datetime, Meta(tz=True)] | None
    terms: Terms

    def tell(self) -> str:
        return _BECAUSE.get(self.reason, "") + self.outlook()

    def outlook(self) -> str:
        if self.state == "held":
            return f"{self.turn} waits for the GM."
        if self.state == "paused":
            return "The clock is paused."
        if self.deadline is None:
            return f"{self.turn} has no deadline."
        return f"Orders for {self.turn} are due by {moment_text(self.deadline, self.terms.zone)}."


class ReadyMarked(PowerEvent, tag="ready_marked"):
    """A power is ready, or no longer. The mark lapses when it sends orders, or the turn is run or redone."""

    routine = True
    is_input = True
    out_of_play = True
    ready: bool
    ally: str | None = None  # on a battle's side that allies share, the one whose mark this is

    def tell(self) -> str:
        return f"{self.ally or self.power} is {'ready' if self.ready else 'no longer ready'}."
