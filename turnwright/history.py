"""Reading a game: its events, its points, and its state at any of them."""

from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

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
from turnwright.events.succession import PowerRenamed, Renaming, Seceded, name_after
from turnwright.processors.context import AnyContext
from turnwright.systems import System, system_named

if TYPE_CHECKING:
    from turnwright.store import Log

T = TypeVar("T")

# The inputs that set a turn up. A `junction` never falls just before one.
_OPENING = ("seeds_kept", "seed_drawn", "rules_changed")
_FIRST_EVENT = Codec([GameStarted])

Stretch = tuple[int, int]  # a range of event numbers, without the first and with the second


class Moment(NamedTuple):
    """The open turn that a request was written for, and a `line` that each rewind or restore changes."""

    turn: Turn
    line: int


def lies_on(line: list[Stretch], seq: int) -> bool:
    return any(low < seq <= high for low, high in line)


Joining = SheetSubmitted | Seceded  # a power's first event


def _identity(joining: Joining) -> str:
    """A power that joined under 0.1.0 has no id, and is known by its sheet."""
    return joining.id or (joining.text if isinstance(joining, SheetSubmitted) else "")


def snapshot_version(system: System) -> str:
    return f"{__version__}/{system.engine.projection.version}"


class History:
    """A game as it stood at one event, by default its last.

    A power is asked for by the name that it has at that event, whatever it was called before.
    """

    def __init__(self, log: "Log", upto: int | None = None) -> None:
        self.log = log
        started = log.read_once("started", lambda: _FIRST_EVENT.event(self.record(1).body))
        assert isinstance(started, GameStarted)
        self.started = started
        self.system = system_named(started.system)
        self.calendar = self.system.engine.rulebook.calendar_in(started.rulebook)
        head = self.record(upto) if upto else log.head()
        assert head is not None
        self.head = head
        self._all_joinings: dict[str, list[tuple[int, Joining]]] | None = None  # by name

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
        if restores := self._all_of("game_restored"):  # numbers are used again after one, but hashes are not
            line += int.from_bytes(restores[-1].hash[:3])
        return Moment(self.turn, line)

    def read_once(self, question: Hashable, read: Callable[[], T]) -> T:
        """`Log.read_once`, for what follows from the log up to the head, whose hash stands for all that."""
        return self.log.read_once((self.head.hash, question), read)

    def record(self, seq: int) -> Record:
        for record in self.log.records(after=seq - 1, upto=seq):
            return record
        raise Refusal(f"{self.name} has no event {seq}")

    def line(self, upto: int | None = None) -> list[Stretch]:
        """The stretches of the log that lead to an event. A rewind leaves out what it undid."""
        if upto is not None and upto > self.head.seq:
            return History(self.log, upto).line()
        end, stretches = self.head.seq if upto is None else upto, []
        for seq, to in reversed(self._rewinds.items()):
            if seq <= end:
                stretches.append((seq - 1, end))
                end = to
        return [(0, end), *reversed(stretches)]

    def entries(
        self,
        after: int = 0,
        upto: int | None = None,
        *,
        audiences: Collection[str] | None = None,
        kinds: Collection[str] | None = None,
        turn: Turn | None = None,
        backwards: bool = False,
    ) -> Iterator[Entry]:
        """The events that still stand."""
        for low, high in sorted(self._cut_at_renamings(self.line(upto)), reverse=backwards):
            if high > after:
                then = audiences and self._audiences_at(audiences, high)
                records = self.log.records(
                    after=max(low, after),
                    upto=high,
                    audiences=then,
                    kinds=kinds,
                    turn=turn,
                    backwards=backwards,
                )
                yield from map(self.system.codec.entry, records)

    def entries_since(self, after: int) -> Iterator[Entry]:
        """What `entries` gives with no filter. It reads only their bodies, which is quicker."""
        for low, high in self.line():
            first = max(low, after) + 1
            yield from self.system.codec.entries(self.log.bodies(after=first - 1, upto=high), first)

    def renamings(self, start: int | None, end: int | None) -> list[Renaming]:
        """What turns the names at one event into those at another. Either may be undone; None is the last."""
        if not self._renamed:
            return []
        before, after = (self._renamed_on(self.line(seq)) for seq in (start, end))
        undone = [before[seq].undone() for seq in reversed(before) if seq not in after]
        return [*undone, *(after[seq] for seq in after if seq not in before)]

    def name_at(self, power: str, seq: int) -> str | None:
        """What a power was called at an event. None if it had not joined, and another had its name."""
        return name_after(power, self.renamings(None, seq))

    def name_now(self, power: str, seq: int) -> str:
        """Today's name for a power that an event names."""
        return name_after(power, self.renamings(seq, None)) or power

    def power_id(self, power: str) -> str | None:
        """The id of the power that has this name now, if one has. Seats and channels are kept under it."""
        if self.system.combat:
            return ""  # a battle's sides are there from its first event, so none can have a namesake
        joined = self.joining(power)
        return joined[1].id if joined else None

    def read_all_joinings(self) -> None:
        """Do this before asking how each of many powers joined, which otherwise takes a search for each."""

        def by_name() -> dict[str, list[tuple[int, Joining]]]:
            found: dict[str, list[tuple[int, Joining]]] = {}
            for seq, joining in self._joinings(None):
                found.setdefault(joining.power, []).append((seq, joining))
            return found

        self._all_joinings = self.read_once("joinings", by_name)

    def power_ids(self) -> dict[str, str]:
        """A different id for each power of a campaign, by name. One from 0.1.0 goes by its first name."""
        self.read_all_joinings()
        joinings = {power: self.joining(power) for power in self.view("").world.roster}
        return {power: each[1].id or each[1].power for power, each in joinings.items() if each}

    def joining(self, power: str, at: int | None = None) -> tuple[int, Joining] | None:
        """How the power joined that has this name at an event, with the number of its first event."""
        line, since = self.line(at), 0
        for seq, renaming in reversed(self._renamed_on(line).items()):
            if power == renaming.old:
                since = seq
                break
            power = renaming.undone()(power)
        joinings = self._joinings_as(power)
        return next(((seq, each) for seq, each in joinings if seq > since and lies_on(line, seq)), None)

    def sheets_of(self, power: str) -> list[tuple[int, SheetSubmitted]]:
        """Each sheet that has joined under a name, with its event's number, even if a rewind undid it."""
        return [(seq, each) for seq, each in self._joinings_as(power) if isinstance(each, SheetSubmitted)]

    def tenures(self, power: str) -> dict[str, list[Stretch]]:
        """Each name that a power has had, and the stretches of the log, undone or not, in which it did."""
        known_as, joinings = {power}, self._joinings_as(power)
        pairs = [{each.old, each.new} for each in self._renamed.values()]
        while linked := [pair for pair in pairs if len(pair & known_as) == 1]:
            known_as.update(*linked)
        if len(known_as) == 1 and len({_identity(each) for _, each in joinings}) <= 1:
            return {power: [(0, self.head.seq)]}
        own = self.joining(power) or next(reversed(joinings), None)
        found: dict[str, list[Stretch]] = {}
        cuts = sorted(seq - 1 for seq in (*self._rewinds, *self._renamed))
        for low, high in pairwise([0, *cuts, self.head.seq]):
            for name in known_as:
                if own and (holder := self.joining(name, high)) and _identity(holder[1]) == _identity(own[1]):
                    found.setdefault(name, []).append((low, high))
        return found

    def audiences_ever(self, viewer: str | None) -> list[str] | None:
        """Those in which `may_read` can find a power's records. The GM, None, has no such limit."""
        return None if viewer is None else [PUBLIC, *map(audience_of, self.tenures(viewer))]

    def may_read(self, viewer: str | None) -> Callable[[Record], bool]:
        """Whether a power may read a record, undone or not. The GM, None, may read all."""
        if viewer is None:
            return lambda _: True
        own = {audience_of(name): stretches for name, stretches in self.tenures(viewer).items()}
        return lambda each: (
            (each.audience == PUBLIC or lies_on(own.get(each.audience, []), each.seq)) and self.is_out(each)
        )

    def is_out(self, record: Record) -> bool:
        """False for an event of held results that a rewind undid before the players could see them."""
        if lies_on(self._shown, record.seq) or record.kind == "rewound":
            return True
        return self.system.codec.event(record.body).out_of_play

    def battles_ever_joined(self, power: str | None = None, only_out: bool = False) -> list[BattleJoined]:
        """All, even those that a rewind undid, or else a power's, each with only that power's side."""
        records = self.log.records(upto=self.head.seq, kinds=["battle_joined"])
        wanted = filter(self.is_out, records) if only_out else records
        events = ((record.seq, self.system.codec.event(record.body)) for record in wanted)
        joined = [(seq, event) for seq, event in events if isinstance(event, BattleJoined)]
        if power is None:
            return [event for _, event in joined]
        tenures = self.tenures(power)
        return [
            replace(event, sides={power: side})
            for seq, event in joined
            for name, side in event.sides.items()
            if lies_on(tenures.get(name, []), seq)
        ]

    def context(self, at: int | None = None) -> AnyContext:
        """The state just after an event, with the powers under today's names."""
        context = self.context_to_play_on(at)
        for renaming in self.renamings(at, None):
            if renaming.old in context.world.roster and renaming.new not in context.world.roster:
                context.state.rename(renaming)
        if at:
            for had in context.world.former_names.values():
                # A name that a later power has taken would otherwise be read as this one.
                had[:] = [name for name in had if not self.joining(name)]
        return context

    def shared_context(self) -> AnyContext:
        """The state now, loaded once for all who read it in one unit of work. Nobody may change it."""
        return self.read_once("state", self.context)

    def context_to_play_on(self, at: int | None) -> AnyContext:
        """The state just as an event left it: the last snapshot on the way to it, and the events since."""
        line, load = self.line(at), self.system.engine.projection.load
        start, context = self._last_snapshot(line, lambda _, data: load(data))
        evolve, state = self.system.engine.projection.evolve, context.state
        for low, high in line:
            if high > start:
                for event in self.system.codec.events(self.log.bodies(after=max(low, start), upto=high)):
                    evolve(state, event)
        return context

    def view(self, power: str) -> AnyContext:
        """The state now, as one power may know it. A name that no power has gives only what is public."""
        projection = self.system.engine.projection
        start, context = self._last_snapshot(
            self.line(), lambda seq, data: projection.load_view(self.name_at(power, seq) or "", data)
        )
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

        A viewer may not go to an undone event that was never shown, or at which its name was another power's.
        """
        if text is None or names.key(text) == "now":
            return self.head.seq
        if names.key(text) == "start":
            return self._start()
        if text.isascii() and text.isdigit() and len(text) < 19:
            if not 1 <= int(text) <= self.head.seq:
                raise Refusal(f"{self.name} has events 1 to {self.head.seq}, and no event {text}")
            if viewer is not None and not lies_on(self._shown, int(text)):
                raise Refusal(f"event {text} was undone while results were held back, and was never shown")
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
        past, today = self.context(seq), self.context()
        then, now = (names.same(viewer, each.world.roster) for each in (past, today))
        if not (then and now):
            return
        was_there = any(lies_on(stretches, seq) for stretches in self.tenures(now).values())
        if then != now or past[then].id != today[now].id or not was_there:
            raise Refusal(f"event {seq} has been undone, and the {then} of that time was another power")

    def _start(self) -> int:
        """The end of the first turn's last join or change to the map."""
        kinds = ["sheet_submitted", "secrets_moved_in", "map_adopted", "map_edited", "owners_painted"]
        steps = [entry.seq for entry in self.entries(kinds=kinds, turn=self.started.turn)]
        return self.end_of_input(steps[-1] if steps else self.beginning())

    def end_of_input(self, seq: int) -> int:
        """The last outcome of the input that an event belongs to."""
        for record in self.log.records(after=seq, upto=self.head.seq):
            if self.system.codec.event(record.body).is_input:
                return record.seq - 1
        return self.head.seq

    def _last_snapshot(
        self, line: list[Stretch], load: Callable[[int, bytes], Any]
    ) -> tuple[int, AnyContext]:
        for low, high in reversed(line):
            found = self._latest_snapshot(high)
            if found and found[0] > low:
                with suppress(msgspec.DecodeError):  # a snapshot is only a cache
                    return found[0], self.system.engine.context(load(*found))
        return 0, self.system.empty_context()

    def _latest_snapshot(self, upto: int) -> tuple[int, bytes] | None:
        read = partial(self.log.snapshot, snapshot_version(self.system), upto)
        return self.read_once("snapshot", read) if upto == self.head.seq else read()

    @cached_property
    def _rewinds(self) -> dict[int, int]:
        """The event that each rewind went back to, by the rewind's own number."""
        events = ((record.seq, self.system.codec.event(record.body)) for record in self._all_of("rewound"))
        return {seq: event.to for seq, event in events if isinstance(event, Rewound)}

    @cached_property
    def _shown(self) -> list[Stretch]:
        """The stretches of the log that have stood at some time when no results were held back."""
        holds = [record.seq for record in self._all_of("results_held")] if self._rewinds else []
        if not holds:
            return [(0, self.head.seq)]
        in_the_open = [seq - 1 for seq in self._rewinds if not self.log.hold(seq)]
        stretches = (stretch for end in (*holds, *in_the_open, self.head.seq) for stretch in self.line(end))
        return list(dict(sorted(stretches)).items())  # of those that begin together, the longest

    @cached_property
    def _renamed(self) -> dict[int, Renaming]:
        """Each change of name, by its event's number, even if a rewind undid it."""
        records = self._all_of("power_renamed")
        events = ((record.seq, self.system.codec.event(record.body)) for record in records)
        return {seq: event.renaming for seq, event in events if isinstance(event, PowerRenamed)}

    def _all_of(self, kind: str) -> list[Record]:
        """Every record of a rare kind, even if a rewind undid it."""
        return self.read_once(kind, lambda: list(self.log.records(upto=self.head.seq, kinds=[kind])))

    def _renamed_on(self, line: list[Stretch]) -> dict[int, Renaming]:
        return {seq: renaming for seq, renaming in self._renamed.items() if lies_on(line, seq)}

    def _cut_at_renamings(self, line: list[Stretch]) -> Iterator[Stretch]:
        for low, high in line:
            yield from pairwise([low, *(seq - 1 for seq in self._renamed if low < seq <= high), high])

    def _audiences_at(self, audiences: Collection[str], seq: int) -> list[str]:
        renamings = [
            Renaming(audience_of(each.old), audience_of(each.new)) for each in self.renamings(None, seq)
        ]
        return [then for audience in audiences if (then := name_after(audience, renamings))]

    def _joinings_as(self, name: str) -> list[tuple[int, Joining]]:
        if self._all_joinings is None:
            return self._joinings([audience_of(name)])
        return self._all_joinings.get(name, [])

    def _joinings(self, audiences: list[str] | None) -> list[tuple[int, Joining]]:
        records = self.log.records(
            upto=self.head.seq, kinds=["sheet_submitted", "seceded"], audiences=audiences
        )
        events = ((record.seq, self.system.codec.event(record.body)) for record in records)
        return [(seq, event) for seq, event in events if isinstance(event, Joining)]
