"""Checks each revealed seed or key against its commitment, and each roll against its seed or key."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from turnwright.audit.links import Broken, Outline
from turnwright.common import limits
from turnwright.common.dice_pools import read_sum
from turnwright.common.problems import Refusal
from turnwright.events import dice
from turnwright.events.base import PUBLIC, audience_of
from turnwright.events.rolls import Roll, Throw, purpose_of_pool
from turnwright.events.succession import Renaming


@dataclass(frozen=True)
class _Promise:
    """The commitments in force from an event on, and how many story rolls the turn has had."""

    since: int = 0
    turn: str = ""
    commitments: dict[str, str] = field(default_factory=dict)  # by audience
    rolls: int = 0
    closed: bool = True

    def commitment(self, seq: int, audience: str) -> str:
        if audience not in self.commitments:
            raise Broken(seq, f"uses dice for {audience}, to which the turn did not commit")
        return self.commitments[audience]


class DiceChecker:
    def __init__(self) -> None:
        self.seeds = self.rolls = self.entered = 0
        self.redrawn: list[tuple[int, str]] = []  # where a turn's commitment was replaced in the open
        self._promises = [_Promise()]
        self._thrown_this_turn: set[Throw] = set()
        self._known: dict[str, str] = {}  # seeds and keys, by their commitments
        self._private_seed = ""  # the last, which only the GM's copy of a game has
        self._waiting: dict[str, list[tuple[int, Roll | Throw]]] = defaultdict(list)

    @property
    def unchecked(self) -> int:
        """Rolls whose seed or key has not been shown."""
        return sum(map(len, self._waiting.values()))

    def check(self, seq: int, kind: str, event: Outline, audience: str) -> None:
        public = audience == PUBLIC
        match kind:
            case "seed_drawn":
                self._learn(seq, event.seed)
                self._private_seed = event.private_seed and _checked(seq, event.private_seed)
            case "turn_opened" if public:
                self._opened(seq, event)
            case "key_committed" | "key_shown" | "keys_published":
                self._keyed(seq, kind, event, audience)
            case "power_renamed" if public:
                self._renamed(seq, event)
            case "turn_closed" if public:
                self._closed(seq, event)
            case "rewound" if public:
                self._rewound(seq, event)
            case "rolled" | "roll_hidden" if public:
                self._promise(seq, rolls=self._promises[-1].rolls + 1)
        if event.roll or kind == "roll_hidden":
            self._rolled(seq, event, audience)
        for throw in event.rolls:
            self._thrown(seq, throw)

    def _opened(self, seq: int, event: Outline) -> None:
        now, commitments = self._promises[-1], event.key_commitments | {PUBLIC: event.commitment}
        if not now.closed and (event.turn, commitments) != (now.turn, now.commitments):
            if event.turn != now.turn:
                raise Broken(seq, f"opens {event.turn}, though the seed of {now.turn} was never revealed")
            self.redrawn.append((seq, event.turn))
        self._thrown_this_turn.clear()
        rolls = 0 if now.closed else now.rolls
        self._promise(seq, turn=event.turn, commitments=commitments, rolls=rolls, closed=False)
        for audience in event.key_commitments:
            self._derive_key(seq, audience)

    def _keyed(self, seq: int, kind: str, event: Outline, audience: str) -> None:
        now = self._promises[-1]
        match kind:
            case "key_committed" if audience == PUBLIC:
                holder = audience_of(event.name)
                if holder in now.commitments:
                    raise Broken(seq, f"commits to a second key for {event.name}")
                self._promise(seq, commitments=now.commitments | {holder: event.commitment})
                self._derive_key(seq, holder)
            case "key_shown":
                if self._learn(seq, event.key) != now.commitment(seq, audience):
                    raise Broken(seq, f"reveals a key that is not the one committed to for {event.turn}")
            case "keys_published":
                for key in event.keys:
                    self._learn(seq, key)

    def _renamed(self, seq: int, event: Outline) -> None:
        commitments = self._promises[-1].commitments
        if audience_of(event.new_name) in commitments:
            raise Broken(seq, f"gives {event.new_name} a second key")
        renaming = Renaming(audience_of(event.name), audience_of(event.new_name))
        self._promise(seq, commitments=renaming.keys(commitments))

    def _derive_key(self, seq: int, audience: str) -> None:
        if self._private_seed:
            self._learn(seq, dice.key(self._private_seed, audience))

    def _closed(self, seq: int, event: Outline) -> None:
        if self._learn(seq, event.seed) != self._promises[-1].commitments.get(PUBLIC):
            raise Broken(seq, f"reveals a seed that is not the one committed to for {event.turn}")
        self.seeds += 1
        self._promise(seq, closed=True)

    def _rewound(self, seq: int, event: Outline) -> None:
        if not 0 < event.to < seq:
            raise Broken(seq, "rewinds to an event that does not come before it")
        then = self._promises[bisect_right(self._promises, event.to, key=lambda promise: promise.since) - 1]
        self._promises.append(replace(then, since=seq))

    def _rolled(self, seq: int, event: Outline, audience: str) -> None:
        now, purpose = self._promises[-1], event.roll.purpose if event.roll else event.purpose
        if purpose != f"roll {now.turn}/{now.rolls}":
            raise Broken(seq, f"is {purpose}, out of its place in the count of rolls")
        if event.roll:
            has_keys = len(now.commitments) > 1  # a turn of 0.1.0 has only its seed
            _check_notation(seq, event.roll)
            for each in event.roll.throws:
                self._await(seq, each, audience if has_keys else PUBLIC)

    def _thrown(self, seq: int, throw: Throw) -> None:
        if throw in self._thrown_this_turn:  # a battle records a roll once for each side that saw it
            return
        self._thrown_this_turn.add(throw)
        if throw.entered_for:
            self.entered += 1
        else:
            _check_notation(seq, throw)
            self._await(seq, throw, throw.dice_of)

    def _await(self, seq: int, roll: Roll | Throw, audience: str) -> None:
        commitment = self._promises[-1].commitment(seq, audience)
        self._waiting[commitment].append((seq, roll))
        self._check_rolls(commitment)

    def _learn(self, seq: int, seed: str) -> str:
        commitment = dice.commitment(_checked(seq, seed))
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


def _check_notation(seq: int, roll: Roll | Throw) -> None:
    """A roll must hold the faces that its dice call for, or an explosion could be cut short."""
    throws, bonus = (roll.throws, roll.bonus) if isinstance(roll, Roll) else ((roll,), 0)
    if not roll.notation and len(throws) == 1:
        return
    try:
        written = read_sum(roll.notation)
    except Refusal:
        raise Broken(seq, "records dice that cannot be read") from None
    called_for = [
        (purpose_of_pool(roll.purpose, number), pool.sides, pool.used(each.faces))
        for number, ((_, pool), each) in enumerate(zip(written.terms, throws, strict=False), 1)
    ]
    recorded = [(each.purpose, each.sides, each.faces) for each in throws]
    if (called_for, len(written.terms), written.bonus) != (recorded, len(throws), bonus):
        raise Broken(seq, f"records faces that do not fit {written}")


def _checked(seq: int, seed: str) -> str:
    if len(seed) != 64 or seed.strip("0123456789abcdef"):
        raise Broken(seq, "holds a seed or key that is not 64 hexadecimal digits")
    return seed
