"""What a target is made of, and the games that it plays on."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from random import Random

from trials import ensure
from trials.fuzz import mutations
from trials.simulator import moves
from trials.simulator.players import PLAYERS, POWERS
from trials.simulator.scribe import Scribe
from trials.simulator.session import printed
from turnwright.commands.actors import Actor
from turnwright.commands.desk import rolls
from turnwright.commands.games import setup
from turnwright.commands.inputs import Source
from turnwright.commands.play import turns
from turnwright.commands.results import Result
from turnwright.commands.rules.editions import edition
from turnwright.commands.war import battles
from turnwright.common.problems import Refusal
from turnwright.common.text import decode
from turnwright.events.base import Event
from turnwright.events.chain import GENESIS
from turnwright.events.envelope import Entry
from turnwright.events.game import OrdersSubmitted, SeedDrawn
from turnwright.game import InMemoryGame
from turnwright.reports.presenter import TurnRecord
from turnwright.store import Store
from turnwright.systems import System, all_systems

_TRIES = 200  # at a sound sheet or battle file


@dataclass(frozen=True)
class Case:
    sound: bytes
    feed: Callable[[bytes], object]
    damage: Callable[[Random, bytes], bytes] = mutations.as_text


class Bench:
    """A game of each system in memory, and a store with a game of After Ether."""

    def __init__(self, store: Store, rng: Random) -> None:
        self.store, self.rng, self.gm = store, rng, Actor.owner(store)
        self._games: dict[str, InMemoryGame] = {}

    def game(self, battle: bool | None = None, system: str = "") -> InMemoryGame:
        """A copy to play on. Now and then the game itself is replaced."""
        systems = [each for each in all_systems() if battle in (None, bool(each.combat))]
        chosen = self.rng.choice([each for each in systems if system in ("", each.name)])
        if chosen.name not in self._games or self.rng.random() < 0.02:
            self._games[chosen.name] = self._begin(chosen)
        return InMemoryGame(chosen, self._games[chosen.name].context.copy())

    def scribe(self, game: InMemoryGame) -> Scribe:
        return Scribe(self.rng, game.system, PLAYERS[game.system.name], game.context)

    def play_on(self, game: InMemoryGame, turns: int = 1, lines: int = 0) -> None:
        """No turn may fail, and all that it records must read back and be reported."""
        for _ in range(turns):
            if game.context.world.ended:
                return
            for power in game.context.state.in_play() if lines else ():
                orders = "\n".join(self.scribe(game).orders(power.name, lines))
                game.play(OrdersSubmitted(power.name, game.context.turn, orders))
            game.play(SeedDrawn(game.context.turn, self.rng.randbytes(32).hex()))
            before = game.context.copy()
            try:
                events = game.run_turn()
            except Refusal as refusal:
                raise AssertionError(f"a turn was refused: {refusal}") from refusal
            reads_back(game.system, events)
        power, presenter = self.rng.choice(list(game.context.world.roster)), game.system.presenter
        printed(
            Result({}, presenter.report(power, TurnRecord("g", before.turn, before, events, game.context)))
        )

    def new_game(self) -> str:
        """In the store, under the bundled homebrew rules, with the powers Ash and Birch."""
        name = f"game {len(self.store.games())}"
        setup.new(self.gm, name, "homebrew", seed="fuzz")
        for power in ("Ash", "Birch"):
            setup.join(self.gm, name, Source("sheet", f'name = "{power}"'))
        return name

    @cached_property
    def stored(self) -> str:
        setup.new(self.gm, "g", "after-ether", seed="fuzz")
        setup.join(self.gm, "g", Source("sheet", 'name = "Ash"\nratings = { economy = 100 }'))
        rolls.roll(self.gm, "g", "2d6", "omens")
        turns.run(self.gm, "g")
        return "g"

    def _begin(self, system: System) -> InMemoryGame:
        for _ in range(_TRIES if system.combat else 0):
            with suppress(Refusal):
                return battles.battle_in_memory(moves.battle_file(self.rng, system.name))
        ensure(not system.combat, "the player wrote no sound battle file")
        game = edition(system.name).in_memory(())
        for _ in range(_TRIES):
            if len(game.context.world.roster) < 2:
                with suppress(Refusal):
                    sheet = moves.sheet(self.rng, system.name, game.context.rules, self.rng.choice(POWERS))
                    game.play(setup.sheet_input(sheet))
        ensure(len(game.context.world.roster) == 2, "the player wrote too few sound sheets")
        self.play_on(game, 2, lines=8)
        return game


def reads_back(system: System, events: list[Event]) -> None:
    """Sealing an event fails if it would not be read as it was written."""
    list(system.codec.seal((Entry(1, "", datetime.now(UTC), event) for event in events), GENESIS))


def source(data: bytes) -> Source:
    return Source("file", decode(data))
