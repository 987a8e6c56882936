"""Keeping ids when a changed history is played, so that later orders and losses find what they meant.

An id counts the things made in its turn, so one thing more or less would shift all that follow it. Each thing
that is made again is matched with the one in the record, and a new thing gets an id that was never used.

An event that uses ids from `Power.new_ids` has a method `new_things`, which gives what each is, and where.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from turnwright.campaign.actions.events import ActionFiled
from turnwright.campaign.deals.events import DealOffered, DealStruck
from turnwright.campaign.settlement.events import MendSettled
from turnwright.common.calendar import Turn
from turnwright.events import SHARED_EVENTS
from turnwright.events.base import Event, PowerEvent, kind_of
from turnwright.events.corrections import IdsKept, Issued, Numbering
from turnwright.events.envelope import encode
from turnwright.events.orders import Action
from turnwright.history import History, lies_on

_DEGREES_OF_LIKENESS = (3, 2, 1)

_Series = tuple[str, str]  # what is numbered together: a power's own things, or its deals with one partner


class IdKeeper:
    """Gives the things made in a replay, which starts after event `base`, the ids that they first had."""

    def __init__(self, history: History, base: int) -> None:
        self.unrecorded: list[Issued] = []  # the ids given to things that the recorded history does not have
        self._history, self._base, self._line = history, base, history.line()
        makers = (kind for kind in (*SHARED_EVENTS, *history.system.events) if hasattr(kind, "new_things"))
        self._kinds = list(map(kind_of, (*makers, DealOffered, DealStruck, ActionFiled)))
        self._settlements = list(history.entries(kinds=[kind_of(MendSettled)]))
        self._turn: Turn | None = None
        self._free: dict[_Series, dict[int, Issued]] = {}
        self._highest: dict[_Series, int] = {}
        self._standing: set[tuple[_Series, int]] = set()
        self._actions: dict[str, list[Action]] = {}

    def needed(self, turn: Turn, events: Sequence[Event]) -> list[IdsKept]:
        """The `IdsKept` to play before an input, if its `events` came out with the wrong ids."""
        made: dict[_Series, list[Issued]] = defaultdict(list)
        for thing in _issued(turn, events):
            made[_series(thing)].append(thing)
        filed = [event for event in events if isinstance(event, ActionFiled)]
        if made or filed:
            self._look_up(turn)
        wanted = {series: self._numbers(series, things) for series, things in made.items()}
        astray = [
            series[0] for series, things in made.items() if wanted[series] != [t.number for t in things]
        ]
        for each in filed:
            if (recorded := self._actions[each.power]) and each.action not in recorded:
                astray.append(each.power)
        return [self._kept(power, wanted) for power in dict.fromkeys(astray)]

    def note(self, turn: Turn, settlement: MendSettled) -> None:
        """Reserve the ids of what a settlement brought in, so that the replay does not use them."""
        self._look_up(turn)
        for thing in settlement.issued:
            if thing.turn == turn:
                self._record(thing)
                del self._free[_series(thing)][thing.number]

    def _numbers(self, series: _Series, things: list[Issued]) -> list[int]:
        """Give each thing the number of the recorded thing most like it, or else a new number."""
        free, numbers = self._free[series], dict[int, int]()
        for degree in _DEGREES_OF_LIKENESS:
            alike: dict[tuple[str, ...], deque[int]] = defaultdict(deque)
            for old in free.values():
                alike[old.likeness[:degree]].append(old.number)
            for index, thing in enumerate(things):
                if index not in numbers and (matches := alike.get(thing.likeness[:degree])):
                    numbers[index] = free.pop(matches.popleft()).number
        for index, thing in enumerate(things):
            if index not in numbers:
                numbers[index] = self._highest[series] = max(thing.number, self._next(series))
            if (series, numbers[index]) not in self._standing:
                self.unrecorded.append(replace(thing, number=numbers[index]))
        return [numbers[index] for index in range(len(things))]

    def _next(self, series: _Series) -> int:
        """The next unused number. A power's deals with a partner are all odd or all even."""
        _, partner = series
        highest = self._highest.get(series)
        return highest + (2 if partner else 1) if highest else 1

    def _kept(self, power: str, wanted: dict[_Series, list[int]]) -> IdsKept:
        partners = (partner for each, partner in self._highest if each == power)
        numbers = {
            partner: (*wanted.get((power, partner), ()), self._next((power, partner)))
            for partner in ("", *partners)
        }
        own = numbers.pop("")
        return IdsKept(power, Numbering(own, numbers), tuple(self._actions[power]))

    def _look_up(self, turn: Turn) -> None:
        """Load the ids given out in a turn. Undone ones count, so that a second mend can bring one back."""
        if turn == self._turn:
            return
        self._turn, self._free, self._highest = turn, defaultdict(dict), {}
        self._actions = defaultdict(list)
        codec, head = self._history.system.codec, self._history.head.seq
        entries = list(map(codec.entry, self._history.log.records(upto=head, kinds=self._kinds, turn=turn)))
        standing = [entry for entry in entries if lies_on(self._line, entry.seq)]
        self._standing = {(_series(t), t.number) for t in _issued(turn, (e.event for e in standing))}
        past: list[Issued] = []
        for entry in (*standing, *self._settlements):
            if isinstance(event := entry.event, ActionFiled):
                self._actions[event.power].append(event.action)
            things = event.issued if isinstance(event, MendSettled) else _issued(turn, [event])
            for thing in (thing for thing in things if thing.turn == turn):
                self._record(thing)
                if entry.seq <= self._base:
                    past.append(thing)
        for thing in _issued(turn, (entry.event for entry in reversed(entries))):
            self._record(thing)
        for thing in past:
            self._free[_series(thing)].pop(thing.number, None)

    def _record(self, thing: Issued) -> None:
        series = _series(thing)
        self._free[series].setdefault(thing.number, thing)
        self._highest[series] = max(self._highest.get(series, 0), thing.number)


def _series(thing: Issued) -> _Series:
    return thing.power, thing.partner


def _issued(turn: Turn, events: Iterable[Event]) -> Iterator[Issued]:
    for event in events:
        if not isinstance(event, PowerEvent) or event.cause is None:
            continue
        origin = event.cause.kind if event.cause.kind in ("sheet", "ruling") else "turn"
        if hasattr(event, "new_things"):
            for id, (what, where) in event.new_things().items():
                likeness = (f"{origin} {event.kind} {what}", where, event.cause.text)
                yield Issued(event.power, turn, _number(id), likeness)
        is_first = isinstance(event, DealOffered) or origin == "ruling"  # the GM strikes a deal with no offer
        if isinstance(event, DealOffered | DealStruck) and is_first and event.power == event.deal.proposer:
            # An offer on other terms is another offer, which its partner has not accepted.
            likeness = (f"{origin} {encode(event.terms).decode()}", event.deal.name, event.cause.text)
            yield Issued(event.power, turn, _number(event.deal.number), likeness, event.deal.partner)


def _number(id: str) -> int:
    return int(id.rpartition("/")[2])
