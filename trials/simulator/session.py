"""One store under random play, and what must hold of every command that is given to it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from trials import Fault, ensure_equal
from trials.simulator.players import PLAYERS
from trials.simulator.scribe import Scribe
from turnwright.commands.actors import Actor
from turnwright.commands.results import AnyResult, as_json
from turnwright.common.problems import Refusal
from turnwright.game import reading
from turnwright.orders.grammar import Order
from turnwright.processors.context import AnyContext
from turnwright.reports.formats import FORMATS, render
from turnwright.store import Store
from turnwright.systems import System

Command = Callable[..., AnyResult]

GM_SECRET = "qzgmplot"


def intent(power: str) -> str:
    """A word in a power's orders that nobody else may ever see. Allies in a battle share theirs."""
    return f"qzintent{crc32(power.encode()):010}"


def holding(power: str) -> str:
    """A word in a power's books, which only open books may show."""
    return f"qzholding{crc32(power.encode()):010}"


class Letter(NamedTuple):
    game: str
    word: str  # its first, which is in no other text
    parties: set[str]  # the ids of its sender and its recipients


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    carried_out: set[type[Order]] = field(default_factory=set)


@dataclass
class Session:
    store: Store
    rng: Random
    tally: Tally
    game: str = "game 1"  # the one being played, which a fork or an import may change
    transcript: list[str] = field(default_factory=list)
    kinds: dict[str, type[Order]] = field(default_factory=dict)
    letters: list[Letter] = field(default_factory=list)
    pasts: dict[tuple[str, int], Any] = field(default_factory=dict)  # states, by their game and event

    @property
    def context(self) -> AnyContext:
        with reading(self.store, self.game) as history:
            return history.context()

    @property
    def system(self) -> System:
        with reading(self.store, self.game) as history:
            return history.system

    def first_name(self, power: str) -> str:
        """The name from which a power's secret words are made, so that they outlast a change of name."""
        return self.context.world.first_name(power)

    def scribe(self) -> Scribe:
        system = self.system
        scribe = Scribe(self.rng, system, PLAYERS[system.name], self.context)
        scribe.kinds = self.kinds
        return scribe

    def new_name(self) -> str:
        return f"game {len(self.store.games()) + 1}"

    def attempt(self, command: Command, *arguments: Any, **options: Any) -> AnyResult | None:
        """A command on the game, which may be refused, and must then have changed nothing."""
        before = self.heads()
        try:
            return self._give(command, *arguments, **options)
        except Refusal as refusal:
            self.transcript.append(f"  refused: {refusal}")
            self.tally.counts["refusals"] += 1
            ensure_equal(self.heads(), before, "a refusal changed the store")
            return None

    def must(self, command: Command, *arguments: Any, **options: Any) -> AnyResult:
        try:
            return self._give(command, *arguments, **options)
        except Refusal as refusal:
            raise Fault(f"{command.__name__} was refused: {refusal}") from refusal

    def heads(self) -> dict[str, int]:
        heads = {}
        for game in self.store.games():
            with self.store.read(game) as log:
                heads[game] = head.seq if (head := log.head()) else 0
        return heads

    def _give(self, command: Command, *arguments: Any, **options: Any) -> AnyResult:
        shown = [repr(each) for each in (self.game, *arguments, *options.items()) if not callable(each)]
        self.transcript.append(f"{command.__name__} {' '.join(shown)}")
        self.tally.counts["commands"] += 1
        actor = Actor.owner(self.store, acting_as=options.pop("viewer", None))
        answer = command(actor, self.game, *arguments, **options)
        printed(answer)
        return answer


def printed(answer: AnyResult) -> str:
    """An answer as JSON and in every format."""
    data = as_json(answer.data, answer.problems, answer.warnings).decode()
    return "\n".join([data, *(render(answer.document, style) for style in FORMATS)])
