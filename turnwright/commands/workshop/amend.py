"""Putting a new rulebook in place of a game's own, from now on."""

from typing import TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.inputs import Source, checked_reason
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.commands.rules.editions import edition
from turnwright.commands.rules.rulebooks import version_of_rules
from turnwright.common.problems import Refusal
from turnwright.common.versions import check_version
from turnwright.common.wording import counted
from turnwright.events.revision import RulesAmended
from turnwright.game import InMemoryGame, in_memory, playing, reading
from turnwright.projections.rulebook import load_rules
from turnwright.reports.model import Table


class RuleChange(TypedDict):
    key: str
    subject: str  # the same in words
    was: str
    now: str


class Amended(TypedDict):
    changes: list[RuleChange]


@query(Permission.GM)
def check(grant: Grant, game: str, rules: Source) -> Result[Amended]:
    """What an amendment would change."""
    with reading(grant.store, game) as history:
        given = enact(in_memory(history), rules, "")
    return _as_result(given, "This is not in force yet." if given.changes else "Nothing is changed so far.")


@command(Permission.GM, for_turn=True)
def amend(
    grant: Grant, game: str, rules: Source, reason: str, replaces: str | None = None
) -> Result[Amended]:
    """`replaces` is the version of the rules that these were written from."""
    reason = checked_reason(reason, "say why the rules change, as the players will be told")
    with playing(grant.store, game, this_turn=True) as locked:
        check_version(
            replaces,
            version_of_rules(locked.context),
            "the rules have changed since this was begun, so nothing was done",
        )
        given = enact(locked, rules, reason)
        if not given.changes:
            raise Refusal("these are the rules in force already, so nothing was recorded")
    return _as_result(given, f"{counted(len(given.changes), 'change')} in force from {locked.context.turn}.")


def enact(game: InMemoryGame, rules: Source, reason: str) -> RulesAmended:
    """Play an amendment. The new rulebook is the whole of the rules, so it repeals every house rule."""
    if game.system.tools.workshop is None:
        raise Refusal(f"the rules of {game.system.name} change one setting at a time, with `set KEY = VALUE`")
    if (other := edition(rules).system) is not game.system:
        raise Refusal(f"this is a game of {game.system.name}, and that rulebook is for {other.name}")
    context = game.context
    amended = load_rules(context.rulebook, rules.text, {})
    changes = amended.changes_from(context.rules)
    given = RulesAmended(rules.text, reason, changes, tuple(context.world.house_rules))
    with rules.blamed():
        # Checked here and not as it is played, so that an amendment already in the log can be played again.
        context.engine.hooks.check_rules(amended, context)
        game.play(given)
    return given


def _as_result(given: RulesAmended, closing: str) -> Result[Amended]:
    changes: list[RuleChange] = [
        {"key": each.key, "subject": each.subject, "was": each.was, "now": each.now} for each in given.changes
    ]
    rows = [[each.subject, each.was, each.now] for each in given.changes]
    return Result({"changes": changes}, untitled(Table(["Rule", "Was", "Now"], rows), closing))
