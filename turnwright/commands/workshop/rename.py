"""Renaming a figure throughout a rulebook's file. Nothing is recorded: a game takes it as an amendment."""

from typing import TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.commands.rules.editions import named_system
from turnwright.commands.workshop.forms import workshop_of
from turnwright.common.problems import Problem, Refusal
from turnwright.common.toml_comments import with_comments
from turnwright.game import reading
from turnwright.projections.rulebook import Rulebook, load_rules
from turnwright.projections.settings import parsed
from turnwright.reports.model import Code

_MOST_NAMED = 8


class Renamed(TypedDict):
    rulebook: str
    old: str
    new: str


@query(Permission.GAME_CREATOR)
def rename_figure(grant: Grant, rules: Source, old: str, new: str) -> Result[Renamed]:
    return _renamed(rules, old, new, None)


@query(Permission.GM)
def rename_for_game(grant: Grant, game: str, rules: Source, old: str, new: str) -> Result[Renamed]:
    """The new rulebook also says what the figure was called, so that the game can be amended with it."""
    with reading(grant.store, game) as history:
        in_force = history.view("").rules
    if in_force.system != (system := named_system(rules, "a rulebook").name):
        raise Refusal(f"this is a game of {in_force.system}, and that rulebook is for {system}")
    return _renamed(rules, old, new, in_force)


def _renamed(rules: Source, old: str, new: str, in_force: Rulebook | None) -> Result[Renamed]:
    system = named_system(rules, "a rulebook")
    workshop, kind = workshop_of(system), system.engine.rulebook
    with rules.blamed():
        load_rules(kind, rules.text, {})
    renamed = workshop.rename(parsed(rules.text).data, old, new, in_force)
    try:
        load_rules(kind, renamed.text, {})
    except Refusal as refusal:  # its lines are those of a file that nobody has seen
        raise Refusal(f"{renamed.old} cannot be called that: {refusal.problems[0].message}") from None
    warnings = []
    if renamed.mentions:
        places = [workshop.subject(path) for path in renamed.mentions[:_MOST_NAMED]]
        if len(renamed.mentions) > _MOST_NAMED:
            places.append("more")
        warnings.append(Problem(f"your own words still say {renamed.old}, in: {'; '.join(places)}"))
    text = with_comments(renamed.text, rules.text, renamed.old, renamed.new)
    data: Renamed = {"rulebook": text, "old": renamed.old, "new": renamed.new}
    return Result(data, untitled(Code(text)), warnings=warnings)
