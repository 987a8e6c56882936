"""Each parser, with sound input for it. What a parser lets in is then played, to see that it does no harm."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from random import Random

from trials import ensure, ensure_equal, samples
from trials.fuzz import mutations
from trials.simulator import moves
from trials.simulator.players import PLAYERS, POWERS
from trials.simulator.scribe import Scribe
from trials.simulator.session import printed
from turnwright.commands import deadlines, gm, setup, turns
from turnwright.commands.actors import Actor
from turnwright.commands.editions import edition
from turnwright.commands.founding import moving_in
from turnwright.commands.history import export_import, ledgers, verification
from turnwright.commands.results import AnyResult, Result, Source
from turnwright.commands.state import power_result
from turnwright.commands.war import battles
from turnwright.commands.workshop import preview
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


_MARKUP = (
    "{}",
    "Dawn broke.\n[orders]\n[list]\n[*]{}\n[/list]\n[/orders]\n[quote=Ash]pass[/quote]",
    "# Dawn\n> pass\n```orders\n{}\n```\n~~pass~~",
    "[b]{}[/b] (50 credits) # so there",
)
_DEAL = "offer {} 100 credits now and 5 ether a turn for 30 credits every 2 turns for 2 years as Pact: peace"
_LOAN = "borrow 100 credits from {} for 5 credits a turn and 100 credits after 8 turns for 8 turns in secret"


@dataclass(frozen=True)
class Case:
    sound: bytes
    feed: Callable[[bytes], object]
    damage: Callable[[Random, bytes], bytes] = mutations.as_text


class Bench:
    """A game of each system in memory, and a store with a game of After Ether."""

    def __init__(self, store: Store, rng: Random) -> None:
        self.store, self.rng = store, rng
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
            _reads_back(game.system, events)
        power, presenter = self.rng.choice(list(game.context.world.roster)), game.system.presenter
        printed(
            Result({}, presenter.report(power, TurnRecord("g", before.turn, before, events, game.context)))
        )

    @cached_property
    def stored(self) -> str:
        setup.new(Actor.owner(self.store), "g", "after-ether", seed="fuzz")
        setup.join(Actor.owner(self.store), "g", Source("sheet", 'name = "Ash"\nratings = { economy = 100 }'))
        gm.roll(Actor.owner(self.store), "g", "2d6", "omens")
        turns.run(Actor.owner(self.store), "g")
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


def _reads_back(system: System, events: list[Event]) -> None:
    """Sealing an event fails if it would not be read as it was written."""
    list(system.codec.seal((Entry(1, "", datetime.now(UTC), event) for event in events), GENESIS))


def _source(data: bytes) -> Source:
    return Source("file", decode(data))


def _posting(bench: Bench, game: InMemoryGame, power: str, text: str) -> Case:
    def feed(data: bytes) -> None:
        game.play(OrdersSubmitted(power, game.context.turn, decode(data)))
        bench.play_on(game)

    return Case(text.encode(), feed)


def orders(bench: Bench) -> Case:
    game = bench.game()
    power = bench.rng.choice(list(game.context.world.roster))
    lines = "\n".join(bench.scribe(game).orders(power, 4))
    return _posting(bench, game, power, bench.rng.choice(_MARKUP).format(lines))


def terms(bench: Bench) -> Case:
    game = bench.game(system="after-ether")
    power, other = game.context.world.roster
    return _posting(bench, game, power, bench.rng.choice([_DEAL, _LOAN]).format(other))


def rulings(bench: Bench) -> Case:
    game = bench.game()

    def feed(data: bytes) -> None:
        printed(gm.apply_rulings(game, _source(data), ""))
        bench.play_on(game)

    return Case(f"because: so\n{bench.scribe(game).ruling()}".encode(), feed)


def house_rules(bench: Bench) -> Case:
    """Several at once, at the edges of what they may be, and then some turns of play under them."""
    game = bench.game()

    def feed(data: bytes) -> None:
        for line in decode(data).splitlines():
            with suppress(Refusal):
                gm.apply_rulings(game, Source("gm", line), "")
        bench.play_on(game, 4, lines=5)

    lines = ("set {} = {}: agreed".format(*bench.scribe(game).setting()) for _ in range(8))
    return Case("\n".join(lines).encode(), feed)


def sheets(bench: Bench) -> Case:
    game = bench.game(battle=False)
    name = next(power for power in POWERS if power not in game.context.world.roster)

    def feed(data: bytes) -> None:
        given = setup.sheet_input(_source(data))
        _reads_back(game.system, game.play(given))
        printed(power_result(given.power, game.context, game.system))
        bench.play_on(game, 2)

    sheet = moves.sheet(bench.rng, game.system.name, game.context.rules, name)
    return Case(sheet.text.encode(), feed, mutations.as_toml)


def battle_files(bench: Bench) -> Case:
    file = moves.battle_file(bench.rng, bench.game(battle=True).system.name)
    return Case(
        file.text.encode(),
        lambda data: bench.play_on(battles.battle_in_memory(_source(data)), 2),
        mutations.as_toml,
    )


def rulebooks(bench: Bench) -> Case:
    """A GM's own. The other systems' are reached through their settings."""
    text = edition("homebrew").text
    return Case(
        text.encode(),
        lambda data: printed(preview.preview(Actor.owner(), _source(data), turns=4)),
        mutations.as_toml,
    )


def formulas(bench: Bench) -> Case:
    game = bench.game(system="homebrew")

    def feed(data: bytes) -> None:
        formula = decode(data).replace('"', "").replace("\n", " ")
        gm.apply_rulings(game, Source("gm", f'set each_turn.gold = "{formula}": agreed'), "")
        bench.play_on(game)

    return Case(bench.rng.choice(samples.FORMULAS).encode(), feed)


def hand_kept_ledgers(bench: Bench) -> Case:
    text = bench.rng.choice(samples.LEDGERS)
    return Case(text.encode(), lambda data: printed(ledgers.check_ledger(Actor.owner(), _source(data))))


def spreadsheets(bench: Bench) -> Case:
    def feed(data: bytes) -> None:
        printed(moving_in.preview(Actor.owner(bench.store), bench.stored, "file", data))

    if bench.rng.random() < 0.3:
        return Case(samples.workbook(samples.NATIONS), feed, mutations.as_workbook)
    return Case(samples.NATIONS.encode(), feed)


def schedules(bench: Bench) -> Case:
    store, game = bench.store, bench.stored

    def feed(data: bytes) -> None:
        text, taken = decode(data), False
        for command, given in _uses_of(text):
            with suppress(Refusal), store.atomically() as trial:
                taken |= bool(printed(command(Actor.owner(trial), game, given)))
                raise Refusal("it is not kept")
        if not taken:
            raise Refusal("it is no time")

    return Case(bench.rng.choice(samples.SCHEDULES).encode(), feed)


def _uses_of(text: str) -> Iterator[tuple[Callable[..., AnyResult], object]]:
    yield from ((deadlines.set_deadline, text), (deadlines.extend, text))
    yield deadlines.set_terms, deadlines.TermChanges(schedule=text, zone="Pacific/Kiritimati")
    yield deadlines.set_terms, deadlines.TermChanges(reminders=text)
    yield deadlines.set_terms, deadlines.TermChanges(missing=text)


def exports(bench: Bench) -> Case:
    """One that verifies must hold the very events that were exported."""
    lines: list[bytes] = []
    actor = Actor.owner(bench.store, bench.rng.choice([None, "Ash"]))
    head = export_import.export(actor, bench.stored, lines.extend).data["head"]

    def feed(data: bytes) -> None:
        verdict = verification.verify_file(Actor.owner(), data.splitlines(keepends=True), "file")
        if verdict.problems:
            raise Refusal(*verdict.problems)
        ensure_equal(verdict.data["head"], head, "a damaged export verifies")

    def damage(rng: Random, data: bytes) -> bytes:
        at = rng.randrange(len(lines))
        return b"".join([*lines[:at], mutations.as_text(rng, lines[at]), *lines[at + 1 :]])

    return Case(b"".join(lines), feed, damage)


def floods(bench: Bench) -> Case:
    target = bench.rng.choice(
        [orders, orders, terms, rulings, sheets, battle_files, hand_kept_ledgers, _table]
    )
    return replace(target(bench), damage=mutations.as_flood)


def _table(bench: Bench) -> Case:
    return replace(spreadsheets(bench), sound=samples.NATIONS.encode())


TARGETS: dict[str, Callable[[Bench], Case]] = {
    "orders": orders,
    "terms": terms,
    "rulings": rulings,
    "house-rules": house_rules,
    "sheets": sheets,
    "battle-files": battle_files,
    "rulebooks": rulebooks,
    "formulas": formulas,
    "ledgers": hand_kept_ledgers,
    "spreadsheets": spreadsheets,
    "schedules": schedules,
    "exports": exports,
    "floods": floods,
}
