"""Each parser, with sound input for it. What a parser lets in is then played, to see that it does no harm."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from random import Random

from trials import ensure_equal, samples
from trials.fuzz import maps, mutations, prose
from trials.fuzz.bench import Bench, Case, reads_back, source
from trials.simulator import moves
from trials.simulator.players import POWERS
from trials.simulator.session import printed
from turnwright.commands.actors import Actor
from turnwright.commands.clock import deadlines
from turnwright.commands.clock.terms import TermChanges
from turnwright.commands.desk.rulings import apply_rulings
from turnwright.commands.founding import moving_in, newcomers
from turnwright.commands.games import setup
from turnwright.commands.history import export_import, ledgers, verification
from turnwright.commands.inputs import Source
from turnwright.commands.results import AnyResult
from turnwright.commands.rules.editions import edition
from turnwright.commands.views.state import power_result
from turnwright.commands.war import battles
from turnwright.commands.workshop import preview
from turnwright.common.problems import Refusal
from turnwright.common.text import decode
from turnwright.common.toml_writing import as_file
from turnwright.events.game import OrdersSubmitted
from turnwright.game import InMemoryGame

_MARKUP = (
    "{}",
    "Dawn broke.\n[orders]\n[list]\n[*]{}\n[/list]\n[/orders]\n[quote=Ash]pass[/quote]",
    "# Dawn\n> pass\n```orders\n{}\n```\n~~pass~~",
    "[b]{}[/b] (50 credits) # so there",
)
_DEAL = "offer {} 100 credits now and 5 ether a turn for 30 credits every 2 turns for 2 years as Pact: peace"
_LOAN = "borrow 100 credits from {} for 5 credits a turn and 100 credits after 8 turns for 8 turns in secret"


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
        printed(apply_rulings(game, source(data), ""))
        bench.play_on(game)

    return Case(f"because: so\n{bench.scribe(game).ruling()}".encode(), feed)


def house_rules(bench: Bench) -> Case:
    """Several at once, at the edges of what they may be, and then some turns of play under them."""
    game = bench.game()

    def feed(data: bytes) -> None:
        for line in decode(data).splitlines():
            with suppress(Refusal):
                apply_rulings(game, Source("gm", line), "")
        bench.play_on(game, 4, lines=5)

    lines = ("set {} = {}: agreed".format(*bench.scribe(game).setting()) for _ in range(8))
    return Case("\n".join(lines).encode(), feed)


def sheets(bench: Bench) -> Case:
    game = bench.game(battle=False)
    name = next(power for power in POWERS if power not in game.context.world.roster)

    def feed(data: bytes) -> None:
        given = setup.sheet_input(source(data))
        reads_back(game.system, game.play(given))
        printed(power_result(given.power, game.context, game.system))
        bench.play_on(game, 2)

    sheet = moves.sheet(bench.rng, game.system.name, game.context.rules, name)
    return Case(sheet.text.encode(), feed, mutations.as_toml)


def battle_files(bench: Bench) -> Case:
    file = moves.battle_file(bench.rng, bench.game(battle=True).system.name)
    return Case(
        file.text.encode(),
        lambda data: bench.play_on(battles.battle_in_memory(source(data)), 2),
        mutations.as_toml,
    )


def rulebooks(bench: Bench) -> Case:
    """A GM's own. The other systems' are reached through their settings."""
    text = edition("homebrew").text
    return Case(
        text.encode(),
        lambda data: printed(preview.preview(Actor.owner(), source(data), turns=4)),
        mutations.as_toml,
    )


def own_orders(bench: Bench) -> Case:
    """Some orders that a GM defined. If they are taken, a player and the computer then use them."""
    rulebook = tomllib.loads(edition("masquerade").text, parse_float=Decimal)
    chosen = bench.rng.sample(list(rulebook["orders"]), 3)
    defined = rulebook.pop("orders")

    def feed(data: bytes) -> None:
        others = {"orders": {name: order for name, order in defined.items() if name not in chosen}}
        text = "\n".join([as_file(rulebook), decode(data), as_file(others).replace("[orders]\n", "")])
        game = edition(Source("rulebook", text)).in_memory(())
        game.open_first_turn("fuzz")
        powers = [newcomers.admit_newcomer(game, bench.rng) for _ in range(2)]
        newcomers.give_to_computer(game, powers[0], newcomers.temperaments("mixed", 1, bench.rng)[0])
        bench.play_on(game, lines=12)
        bench.play_on(game)

    own = as_file({"orders": {name: defined[name] for name in chosen}})
    return Case(own.encode(), feed, mutations.as_toml)


def formulas(bench: Bench) -> Case:
    game = bench.game(system="homebrew")

    def feed(data: bytes) -> None:
        formula = decode(data).replace('"', "").replace("\n", " ")
        apply_rulings(game, Source("gm", f'set each_turn.gold = "{formula}": agreed'), "")
        bench.play_on(game)

    return Case(bench.rng.choice(samples.FORMULAS).encode(), feed)


def hand_kept_ledgers(bench: Bench) -> Case:
    text = bench.rng.choice(samples.LEDGERS)
    return Case(text.encode(), lambda data: printed(ledgers.check_ledger(Actor.owner(), source(data))))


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
    yield deadlines.set_terms, TermChanges(schedule=text, zone="Pacific/Kiritimati")
    yield deadlines.set_terms, TermChanges(reminders=text)
    yield deadlines.set_terms, TermChanges(missing=text)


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
    "own-orders": own_orders,
    "geojson": maps.geojson,
    "azgaar": maps.azgaar,
    "painted-maps": maps.painted,
    "map-names": maps.names_table,
    "pictures": prose.uploads,
    "updates": prose.markdown,
    "letters": prose.letters,
    "stories": prose.stories,
    "prose-floods": prose.floods,
}
