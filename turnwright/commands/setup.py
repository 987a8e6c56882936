"""Starting a game, and bringing powers into it."""

import math
from decimal import Decimal
from typing import TYPE_CHECKING

from turnwright.commands.answer import Answer, Source, said
from turnwright.commands.rulebooks import Settings, edition
from turnwright.commands.state import power_answer
from turnwright.common.numbers import counted
from turnwright.common.problems import Refusal
from turnwright.common.toml import Document as Toml
from turnwright.events.game import SheetSubmitted
from turnwright.game import Game, Rehearsal, playing, reading, rehearsal_of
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
        raise Refusal(f"{chosen.system.name} is a system of battles, which `battle open` begins")
    started = chosen.start(settings, start)
    with store.create(name) as log:
        game = Game(chosen.system, chosen.system.empty_table(), log)
        game.play(started)
        game.open_first_turn(seed)
    return Answer(
        {"game": log.name, "system": started.system, "turn": started.turn},
        said(f"Started {log.name}, a game of {game.table.rules.title}. {started.turn} is open."),
    )


def check_sheet(sheet: Source, rules: str | Source, settings: Settings = (), years_late: int = 0) -> Answer:
    """Where sheets cost points, a faulty one is still priced, and its faults are the answer's problems."""
    game = edition(rules).rehearsal(settings)
    if years_late:
        calendar = game.table.calendar
        game.open_turn(calendar.turn(calendar.year(game.table.turn) + years_late))
    return _checked(game, sheet)


def try_sheet(store: "Store", name: str, sheet: Source) -> Answer:
    """As `check_sheet`, under a game's house rules and as it stands today."""
    with reading(store, name) as history:
        return _checked(rehearsal_of(history), sheet)


def sheet_entries(sheet: Source) -> Answer:
    with sheet.blamed():
        return Answer({"sheet": _as_entries(Toml(sheet.text).data)}, said())


def join(store: "Store", name: str, sheet: Source) -> Answer:
    with playing(store, name) as game:
        power = _join(game, sheet)
    turn = game.table.turn
    return Answer(
        {"game": game.log.name, "power": power, "turn": turn},
        said(f"{power} joined {game.log.name} in {turn}."),
    )


def games(store: "Store") -> Answer:
    found = []
    for name in store.games():
        with reading(store, name) as history:
            found.append(
                {
                    "game": name,
                    "system": history.system.name,
                    "turn": history.turn,
                    "events": history.head.seq,
                }
            )
    table = Table(
        ["Game", "Rules", "Open turn", "Events"],
        [list(map(str, game.values())) for game in found],
        numeric=(3,),
    )
    return Answer({"games": found}, said(table if found else f"The store holds {counted(0, 'game')}."))


def sheet_input(sheet: Source) -> SheetSubmitted:
    with sheet.blamed():
        return SheetSubmitted(read_sheet(sheet.text)[1], sheet.text)


def _as_entries(value: object) -> object:
    """JSON does not keep a table's order, and has no dates and no infinity."""
    if isinstance(value, dict):
        return {"entries": [[key, _as_entries(each)] for key, each in value.items()]}
    if isinstance(value, list):
        return [_as_entries(each) for each in value]
    is_number = isinstance(value, int) or (isinstance(value, Decimal) and math.isfinite(value))
    return value if is_number else str(value)


def _checked(game: Rehearsal, sheet: Source) -> Answer:
    if game.system.appraise is None:
        return power_answer(_join(game, sheet), game.table, game.system, subtitle="The sheet is sound.")
    with sheet.blamed():
        appraisal = game.system.appraise(Toml(sheet.text), game.table)
    problems = Refusal(*appraisal.problems).at(file=sheet.name).problems
    try:
        _join(game, sheet)
    except Refusal as refusal:  # it may add that the name is missing, or taken
        problems = list(dict.fromkeys([*refusal.problems, *problems]))
    return Answer(appraisal.data, appraisal.document, problems)


def _join(game: Rehearsal, sheet: Source) -> str:
    given = sheet_input(sheet)
    with sheet.blamed():
        game.play(given)
    return given.power
