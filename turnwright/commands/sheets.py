"""Checking and pricing a sheet, which records nothing."""

from typing import TYPE_CHECKING

from turnwright.commands.answer import Answer, Source
from turnwright.commands.editions import Settings, edition
from turnwright.commands.setup import admit
from turnwright.commands.state import power_answer
from turnwright.common.problems import Refusal
from turnwright.common.toml import Document as Toml
from turnwright.game import Rehearsal, reading

if TYPE_CHECKING:
    from turnwright.store import Store


def check_sheet(sheet: Source, rules: str | Source, settings: Settings = (), years_late: int = 0) -> Answer:
    """Where sheets cost points, a faulty one is still priced, and its faults are the answer's problems."""
    game = edition(rules).rehearsal(settings)
    if years_late:
        calendar = game.table.calendar
        game.open_turn(calendar.turn(calendar.year(game.table.turn) + years_late))
    return _checked(game, sheet)


def try_sheet(store: "Store", name: str, sheet: Source) -> Answer:
    """As `check_sheet`, under a game's house rules and as it stands today.

    Anyone with a seat may try sheets, so it is judged only by what is public. `join` judges the rest.
    """
    with reading(store, name) as history:
        return _checked(Rehearsal(history.system, history.view("")), sheet)


def _checked(game: Rehearsal, sheet: Source) -> Answer:
    if game.system.appraise is None:
        return power_answer(admit(game, sheet), game.table, game.system, subtitle="The sheet is sound.")
    with sheet.blamed():
        appraisal = game.system.appraise(Toml(sheet.text), game.table)
    problems = Refusal(*appraisal.problems).at(file=sheet.name).problems
    try:
        admit(game, sheet)
    except Refusal as refusal:  # it may add that the name is missing, or taken
        problems = list(dict.fromkeys([*refusal.problems, *problems]))
    return Answer(appraisal.data, appraisal.document, problems)
