"""Reading a game: its events, its points, and its state at any of them."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from turnwright import __version__
from turnwright.campaign.war.events import BattleJoined
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.problems import Refusal
from turnwright.events.base import PUBLIC, audience_of, readable_by
from turnwright.events.envelope import Codec, Entry
from turnwright.events.game import GameStarted, SheetSubmitted
from turnwright.events.record import Record
from turnwright.events.revision import Rewound
from turnwright.processors.context import AnyContext
from turnwright.systems import System, system_named

if TYPE_CHECKING:
    from turnwright.store import Log

# The inputs that set a turn up. A `junction` never falls just before one.
_OPENING = ("seeds_kept", "seed_drawn", "rules_changed")

Stretch = tuple[int, int]  # a range of event numbers, without the first and with the second


class Moment(NamedTuple):
    """The open turn that a request was written for, and a `line` that each rewind or restore changes."""

    turn: Turn
    line: int


def lies_on(line: list[Stretch], seq: int) -> bool:
    return any(low < seq <= high for low, high in line)


def _identity(sheet: SheetSubmitted) -> str:
    """A power that joined under 0.1.0 has no id, and is known by its sheet."""
    return sheet.id or sheet.text


def snapshot_version(system: System) -> str:
    return f"{__version__}/{system.engine.projection.version}"


class History:
    """A game as it stood at one event, by default its last."""

    def __init__(self, log: "Log", upto: int | None = None) -> None:
        self.log = log
        started = Codec([GameStarted]).event(self.record(1).body)
        assert isinstance(started, GameStarted)
        self.started = started
        self.system = system_named(started.system)
        self.calendar = self.system.engine.rulebook.calendar_in(started.rulebook)
        head = self.record(upto) if upto else log.head()
        assert head is not None
        self.head = head

    @property
    def name(self) -> str:
        return self.log.name

    @property
    def turn(self) -> Turn:
        """The open turn."""
        return self.head.turn

    @property
    def place(self) -> Moment:
        line = self.line()[-1][0]
        restores = self.log.records(upto=self.head.seq, kinds=["game_restored"], backwards=True)
        if restored := next(restores, None):  # event numbers are used again after one, but hashes are not
            line += int.from_bytes(restored.hash[:3])
        return Moment(self.turn, line)

    def record(self, seq: int) -> Record:
        for record in self.log.records(after=seq - 1, upto=seq):
            return record
        raise Refusal(f"{self.name} has no event {seq}")

    def line(self, upto: int | None = None) -> list[Stretch]:
        """The stretches of the log that lead to an event. A rewind leaves out what it undid."""
        end, stretches = self.head.seq if upto is None else upto, []
        for record in reversed(list(self.log.records(upto=end, kinds=["rewound"]))):
            if record.seq <= end:
                stretches.append((record.seq - 1, end))
                rewound = self.system.codec.event(record.body)
                assert isinstance(rewound, Rewound)
                end = rewound.to
        return [(0, end), *reversed(stretches)]

    def entries(
        self,
        after: int = 0,
        upto: int | None = None,
        *,
        audiences: Collection[str] | None = None,
        kinds: Collection[str] | None = None,
        turn: Turn | None = None,
    ) -> Iterator[Entry]:
        """The events that still stand."""
        for low, high in self.line(upto):
            if high > after:
                records = self.log.records(
                    after=max(low, after), upto=high, audiences=audiences, kinds=kinds, turn=turn
                )
                yield from map(self.system.codec.entry, records)

    def power_id(self, power: str) -> str | None:
        """The id of the power that has this name now, if one has. Seats and channels are kept under it."""
        if self.system.combat:
            return ""  # a battle's sides are there from its first event, so none can have a namesake
        line = self.line()
        return next((sheet.id for seq, sheet in self.sheets_of(power) if lies_on(line, seq)), None)

    def sheets_of(self, power: str) -> list[tuple[int, SheetSubmitted]]:
        """Each sheet that has joined under a name, with its event's number, even if a rewind undid it."""
        records = self.log.records(
            upto=self.head.seq, kinds=["sheet_submitted"], audiences=[audience_of(power)]
        )
        events = ((record.seq, self.system.codec.event(record.body)) for record in records)
        return [(seq, event) for seq, event in events if isinstance(event, SheetSubmitted)]

    def namesakes(self, power: str) -> list[Stretch]:
        """The undone stretches of the log in which this name was another power's."""
        sheets, line = self.sheets_of(power), self.line()
        own = next((sheet for seq, sheet in sheets if lies_on(line, seq)), sheets[-1][1] if sheets else None)
        others = [seq for seq, sheet in sheets if own and _identity(sheet) != _identity(own)]
        if not others:
            return []
        rewinds = [record.seq - 1 for record in self.log.records(upto=self.head.seq, kinds=["rewound"])]
        return [
            (max(low, seq - 1), high)
            for low, high in pairwise([0, *rewinds])
            for seq in others
            if lies_on(self.line(high), seq)
        ]

    def may_read(self, viewer: str | None) -> Callable[[Record], bool]:
        """Whether a power may read a record, undone or not. The GM, None, may read all."""
        if viewer is None:
            return lambda _: True
        own, others = audience_of(viewer), self.namesakes(viewer)
        return lambda each: (
            each.audience == PUBLIC or (each.audience == own and not lies_on(others, each.seq))
        )

    def battles_ever_joined(self, power: str | None = None) -> list[BattleJoined]:
        """A power's, or all, even those that a rewind undid, since they are still part of the log."""
        records = self.log.records(upto=self.head.seq, kinds=["battle_joined"])
        others = self.namesakes(power) if power else []
        events = (self.system.codec.event(each.body) for each in records if not lies_on(others, each.seq))
        joined = (event for event in events if isinstance(event, BattleJoined))
        return [event for event in joined if power is None or power in event.sides]

    def context(self, at: int | None = None) -> AnyContext:
        """The state just after an event: the last snapshot on the way to it, and the events since."""
        line = self.line(at)
        start, context = self._last_snapshot(line, self.system.engine.projection.load)
        evolve, decode = self.system.engine.projection.evolve, self.system.codec.event
        for low, high in line:
            if high > start:
                for body in self.log.bodies(after=max(low, start), upto=high):
                    evolve(context.state, decode(body))
        return context

    def view(self, power: str) -> AnyContext:
        """The state now, as one power may know it. A name that no power has gives only what is public."""
        projection = self.system.engine.projection
        start, context = self._last_snapshot(self.line(), partial(projection.load_view, power))
        for entry in self.entries(start, audiences=readable_by(power)):
            projection.evolve(context.state, entry.event)
        return context

    def opening_of(self, turn: Turn) -> int | None:
        """The event at which a turn opened."""
        return next((entry.seq for entry in self.entries(kinds=["turn_opened"], turn=turn)), None)

    def beginning(self) -> int:
        """The event at which the game was set up, and its first turn opened."""
        opened = self.opening_of(self.started.turn)
        assert opened is not None
        return opened

    def point(self, text: str | None, viewer: str | None = None) -> int:
        """The event that a point stands for: a turn that has run, `start`, `now` or an event's number.

        A viewer may not go to an undone event at which its name was another power's.
        """
        if text is None or names.key(text) == "now":
            return self.head.seq
        if names.key(text) == "start":
            return self._start()
        if text.isascii() and text.isdigit() and len(text) < 19:
            if not 1 <= int(text) <= self.head.seq:
                raise Refusal(f"{self.name} has events 1 to {self.head.seq}, and no event {text}")
            if viewer and not self.stands(int(text)):
                self._check_no_namesake(viewer, int(text))
            return int(text)
        if self.calendar.search(text) is None:
            raise Refusal(f"{names.quoted(text)} is no point: give a turn, `start` or an event's number")
        turn = self.known_turn(text)
        if turn == self.turn:
            raise Refusal(f"{turn} has not run yet; as a point, a turn means just after it ran")
        opened = self.opening_of(self.calendar.add(turn, 1))
        assert opened is not None
        return opened

    def stands(self, seq: int) -> bool:
        return lies_on(self.line(), seq)

    def while_standing(self, seq: int) -> "History":
        """The game as it was just before the rewind that undid an event, or as it is if none has."""
        if self.stands(seq):
            return self
        rewinds = self.log.records(after=seq, upto=self.head.seq, kinds=["rewound"])
        earlier = (History(self.log, record.seq - 1) for record in reversed(list(rewinds)))
        return next(history for history in earlier if history.stands(seq))

    def junction(self, text: str | None) -> int:
        """A point from which play can go on: between two inputs, in an open turn. None is the beginning."""
        seq = self.beginning() if text is None else self.point(text)
        end = self.end_of_input(max(seq, self.beginning()))
        while end < self.head.seq and self.record(end + 1).kind in _OPENING:
            end = self.end_of_input(end + 1)
        if end != seq and text and text.isdigit():
            raise Refusal(f"event {seq} is in the middle of something, which ends at event {end}")
        return end

    def known_turn(self, text: str) -> Turn:
        turn, ordinal = self.calendar.read(text), self.calendar.ordinal
        if not ordinal(self.started.turn) <= ordinal(turn) <= ordinal(self.turn):
            raise Refusal(
                f"{self.name} has no turn {turn}: it began at {self.started.turn}, and {self.turn} is open"
            )
        return turn

    def _check_no_namesake(self, viewer: str, seq: int) -> None:
        then, now = (names.same(viewer, self.context(at).world.roster) for at in (seq, None))
        if then and now and (then != now or lies_on(self.namesakes(now), seq)):
            raise Refusal(f"event {seq} has been undone, and the {then} of that time was another power")

    def _start(self) -> int:
        """The end of the first turn's last join or change to the map."""
        kinds = ["sheet_submitted", "map_adopted", "map_edited", "owners_painted"]
        steps = [entry.seq for entry in self.entries(kinds=kinds, turn=self.started.turn)]
        return self.end_of_input(steps[-1] if steps else self.beginning())

    def end_of_input(self, seq: int) -> int:
        """The last outcome of the input that an event belongs to."""
        for record in self.log.records(after=seq, upto=self.head.seq):
            if self.system.codec.event(record.body).is_input:
                return record.seq - 1
        return self.head.seq

    def _last_snapshot(self, line: list[Stretch], load: Callable[[bytes], Any]) -> tuple[int, AnyContext]:
        for low, high in reversed(line):
            found = self.log.snapshot(snapshot_version(self.system), upto=high)
            if found and found[0] > low:
                with suppress(msgspec.DecodeError):  # a snapshot is only a cache
                    return found[0], self.system.engine.context(load(found[1]))
        return 0, self.system.empty_context()
