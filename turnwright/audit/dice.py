"""Checks each revealed seed against its commitment, and each roll against its seed."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from turnwright.audit.links import Broken, Outline
from turnwright.common import limits
from turnwright.events import dice
from turnwright.events.rolls import Roll, Throw


@dataclass(frozen=True)
class _Promise:
    """The commitment in force from an event on, and how many story rolls it has had."""

    since: int = 0
    turn: str = ""
    commitment: str = ""
    rolls: int = 0
    closed: bool = True


class DiceChecker:
    def __init__(self) -> None:
        self.seeds = self.rolls = self.entered = 0
        self.redrawn: list[tuple[int, str]] = []  # where a turn's commitment was replaced in the open
        self._promises = [_Promise()]
        self._thrown_this_turn: set[Throw] = set()
        self._known: dict[str, str] = {}  # seeds by their commitments
        self._waiting: dict[str, list[tuple[int, Roll | Throw]]] = defaultdict(list)

    @property
    def unchecked(self) -> int:
        """Rolls whose seed has not been shown."""
        return sum(map(len, self._waiting.values()))

    def check(self, seq: int, kind: str, event: Outline, public: bool) -> None:
        match kind:
            case "seed_drawn":
                self._learn(seq, event.seed)
            case "turn_opened" if public:
                self._opened(seq, event)
            case "turn_closed" if public:
                self._closed(seq, event)
            case "rewound" if public:
                self._rewound(seq, event)
            case "rolled" | "roll_hidden" if public:
                self._promise(seq, rolls=self._promises[-1].rolls + 1)
        if event.roll or kind == "roll_hidden":
            self._rolled(seq, event)
        for throw in event.rolls:
            self._thrown(seq, throw)

    def _opened(self, seq: int, event: Outline) -> None:
        now = self._promises[-1]
        if not now.closed and (event.turn, event.commitment) != (now.turn, now.commitment):
            if event.turn != now.turn:
                raise Broken(seq, f"opens {event.turn}, though the seed of {now.turn} was never revealed")
            self.redrawn.append((seq, event.turn))
        self._thrown_this_turn.clear()
        rolls = 0 if now.closed else now.rolls
        self._promise(seq, turn=event.turn, commitment=event.commitment, rolls=rolls, closed=False)

    def _closed(self, seq: int, event: Outline) -> None:
        if self._learn(seq, event.seed) != self._promises[-1].commitment:
            raise Broken(seq, f"reveals a seed that is not the one committed to for {event.turn}")
        self.seeds += 1
        self._promise(seq, closed=True)

    def _rewound(self, seq: int, event: Outline) -> None:
        if not 0 < event.to < seq:
            raise Broken(seq, "rewinds to an event that does not come before it")
        then = self._promises[bisect_right(self._promises, event.to, key=lambda promise: promise.since) - 1]
        self._promises.append(replace(then, since=seq))

    def _rolled(self, seq: int, event: Outline) -> None:
        now, purpose = self._promises[-1], event.roll.purpose if event.roll else event.purpose
        if purpose != f"roll {now.turn}/{now.rolls}":
            raise Broken(seq, f"is {purpose}, out of its place in the count of rolls")
        if event.roll:
            self._waiting[now.commitment].append((seq, event.roll))
            self._check_rolls(now.commitment)

    def _thrown(self, seq: int, throw: Throw) -> None:
        if throw in self._thrown_this_turn:  # each side that saw it has a copy
            return
        self._thrown_this_turn.add(throw)
        if throw.entered_for:
            self.entered += 1
        else:
            self._waiting[self._promises[-1].commitment].append((seq, throw))
            self._check_rolls(self._promises[-1].commitment)

    def _learn(self, seq: int, seed: str) -> str:
        if len(seed) != 64 or seed.strip("0123456789abcdef"):
            raise Broken(seq, "holds a seed that is not 64 hexadecimal digits")
        commitment = dice.commitment(seed)
        self._known[commitment] = seed
        self._check_rolls(commitment)
        return commitment

    def _check_rolls(self, commitment: str) -> None:
        if seed := self._known.get(commitment):
            for seq, roll in self._waiting.pop(commitment, ()):
                fair = 0 < roll.sides <= limits.SIDES and dice.roll(
                    seed, roll.purpose, len(roll.faces), roll.sides
                )
                if roll.faces != fair:
                    raise Broken(seq, "records a roll that its seed does not give")
                self.rolls += 1

    def _promise(self, seq: int, **changes: Any) -> None:
        self._promises.append(replace(self._promises[-1], since=seq, **changes))
