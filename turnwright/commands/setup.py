"""Starting a game, and bringing powers into it."""

import secrets
from typing import TYPE_CHECKING, Any

from turnwright.commands.answer import Answer, Source, said
from turnwright.commands.editions import Settings, edition
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.events.game import SheetSubmitted
from turnwright.game import Game, Rehearsal, atomic, playing, reading
from turnwright.processors.decide import read_sheet
from turnwright.reports.model import Table

if TYPE_CHECKING:
    from turnwright.store import Store


def new(
    store: "Store",
    name: str,
    rules: str | Source,
    start: str | None = None,
    seed: str | None = None,
    settings: Settings = (),
) -> Answer:
    chosen = edition(rules)
    if chosen.system.combat:
        raise Refusal(
            f"{chosen.system.name} is a system of battles, each of which is opened from a battle file"
        )
    started = chosen.start(settings, start)
    with store.create(name) as log:
        game = Game(chosen.system, chosen.system.empty_table(), log)
        game.play(started)
        game.open_first_turn(seed)
    return Answer(
        {"game": log.name, "system": started.system, "turn": started.turn},
        said(f"Started {log.name}, a game of {game.table.rules.title}. {started.turn} is open."),
    )


@atomic
def join(store: "Store", name: str, sheet: Source) -> Answer:
    with playing(store, name) as game:
        power = admit(game, sheet)
    return joined(game, power)


def joined(game: Game, power: str, *more: str) -> Answer:
    turn = game.table.turn
    return Answer(
        {"game": game.log.name, "power": power, "turn": turn},
        said(f"{power} joined {game.log.name} in {turn}.", *more),
    )


def games(store: "Store") -> Answer:
    found: list[dict[str, Any]] = []
    for name in store.games():
        with reading(store, name) as history:
            found.append(
                {
                    "game": name,
                    "system": history.system.name,
                    "turn": history.turn,
                    "ended": bool(history.view("").world.ended),
                    "events": history.head.seq,
                }
            )
    table = Table(
        ["Game", "Rules", "Open turn", "Events"],
        [
            [each["game"], each["system"], "over" if each["ended"] else each["turn"], str(each["events"])]
            for each in found
        ],
        numeric=(3,),
    )
    return Answer({"games": found}, said(table if found else f"The store holds {counted(0, 'game')}."))


def sheet_input(sheet: Source) -> SheetSubmitted:
    with sheet.blamed():
        return SheetSubmitted(read_sheet(sheet.text)[1], sheet.text, secrets.token_hex(8))


def admit(game: Rehearsal, sheet: Source) -> str:
    given = sheet_input(sheet)
    with sheet.blamed():
        game.play(given)
    return given.power
