"""Checking and pricing a sheet, which records nothing."""

from typing import TypedDict, cast

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.games.setup import admit
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result
from turnwright.commands.rules.editions import Settings, edition
from turnwright.commands.views.state import power_result
from turnwright.common.problems import Refusal
from turnwright.common.toml import Document as Toml
from turnwright.game import InMemoryGame, reading


class CheckedSheet(TypedDict):
    """The power that the sheet would make, or its price. Each game system adds fields of its own."""

    name: str


@query(Permission.GAME_CREATOR)
def check_sheet(
    grant: Grant, sheet: Source, rules: str | Source, settings: Settings = (), years_late: int = 0
) -> Result[CheckedSheet]:
    """Where sheets cost points, a faulty one is still priced, and its faults are the result's problems."""
    game = edition(rules).in_memory(settings)
    if years_late:
        calendar = game.context.calendar
        game.open_turn(calendar.turn(calendar.year(game.context.turn) + years_late))
    return _checked(game, sheet)


@query(Permission.MEMBER)
def try_sheet(grant: Grant, game: str, sheet: Source) -> Result[CheckedSheet]:
    """As `check_sheet`, under a game's house rules and as it stands today.

    Anyone with a seat may try sheets, so it is judged only by what is public. `join` judges the rest.
    """
    with reading(grant.store, game) as history:
        return _checked(InMemoryGame(history.system, history.view("")), sheet)


def _checked(game: InMemoryGame, sheet: Source) -> Result[CheckedSheet]:
    if game.system.tools.appraise is None:
        return power_result(admit(game, sheet), game.context, game.system, subtitle="The sheet is sound.")
    with sheet.blamed():
        appraisal = game.system.tools.appraise(Toml(sheet.text), game.context)
    problems = Refusal(*appraisal.problems).at(file=sheet.name).problems
    try:
        admit(game, sheet)
    except Refusal as refusal:  # it may add that the name is missing, or taken
        problems = list(dict.fromkeys([*refusal.problems, *problems]))
    return Result(cast(CheckedSheet, appraisal.data), appraisal.document, problems)
