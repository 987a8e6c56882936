"""Putting a new rulebook in place of a game's own, from now on."""

from collections.abc import Iterator, Mapping
from typing import Any, TypedDict

from msgspec import Struct, structs

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.editions import edition
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, Source, checked_reason, untitled
from turnwright.common import versions
from turnwright.common.problems import Refusal
from turnwright.common.toml_writing import as_key
from turnwright.common.wording import counted
from turnwright.events.revision import Amendment, RulesAmended
from turnwright.game import InMemoryGame, in_memory, playing, reading
from turnwright.projections.rulebook import load_rules
from turnwright.projections.settings import Path
from turnwright.projections.view import AnyView
from turnwright.reports.model import Table

_PROSE = 120  # characters, past which words are not quoted


class RuleChange(TypedDict):
    key: str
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
        versions.check_version(
            replaces,
            version_of(locked.context),
            "the rules have changed since this was begun, so nothing was done",
        )
        given = enact(locked, rules, reason)
        if not given.changes:
            raise Refusal("these are the rules in force already, so nothing was recorded")
    return _as_result(given, f"{counted(len(given.changes), 'change')} in force from {locked.context.turn}.")


def version_of(view: AnyView) -> str:
    """What tells one state of a game's rules from another."""
    return versions.version_of(view.world.rulebook, view.world.house_rules)


def enact(game: InMemoryGame, rules: Source, reason: str) -> RulesAmended:
    """Play an amendment. The new rulebook is the whole of the rules, so it repeals every house rule."""
    if game.system.tools.workshop is None:
        raise Refusal(f"the rules of {game.system.name} change one setting at a time, with `set KEY = VALUE`")
    if (other := edition(rules).system) is not game.system:
        raise Refusal(f"this is a game of {game.system.name}, and that rulebook is for {other.name}")
    context = game.context
    amended = load_rules(context.rulebook, rules.text, {})
    changes = tuple(_changes(context.rules, amended, ()))
    given = RulesAmended(rules.text, reason, changes, tuple(context.world.house_rules))
    with rules.blamed():
        # Checked here and not as it is played, so that an amendment already in the log can be played again.
        context.engine.hooks.check_rules(amended, context)
        game.play(given)
    return given


def _as_result(given: RulesAmended, closing: str) -> Result[Amended]:
    rows = [[change.key, change.was, change.now] for change in given.changes]
    changes: list[RuleChange] = [{"key": key, "was": was, "now": now} for key, was, now in rows]
    return Result({"changes": changes}, untitled(Table(["Rule", "Was", "Now"], rows), closing))


def _changes(before: Any, after: Any, path: Path) -> Iterator[Amendment]:
    """How two rulebooks differ. They are compared as parsed, so spelling and layout are no change."""
    old, new = _entries(before), _entries(after)
    if old is None or new is None:
        if (was := _shown(before)) != (now := _shown(after)):
            is_prose = isinstance(after, str) and max(len(was), len(now)) > _PROSE
            yield Amendment(as_key(path), *(("", "reworded") if is_prose else (was, now)))
        return
    for key in {**old, **new}:
        yield from _changes(old.get(key), new.get(key), (*path, key))
    if [key for key in old if key in new] != [key for key in new if key in old]:
        yield Amendment(as_key(path), *(f"in the order {', '.join(keys)}" for keys in (old, new)))


def _entries(value: Any) -> Mapping[str, Any] | None:
    if isinstance(value, Struct):
        return {field.encode_name: getattr(value, field.name) for field in structs.fields(value)}
    return value if isinstance(value, dict) else None


def _shown(value: Any, within: bool = False) -> str:
    if isinstance(value, Struct):
        fields = structs.fields(value)
        value = {f.encode_name: getattr(value, f.name) for f in fields if getattr(value, f.name) != f.default}
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case tuple():
            return ", ".join(map(str, value))
        case dict():
            parts = ((key, _shown(item, within=True)) for key, item in value.items())
            text = "; ".join(f"{key} = {shown}" for key, shown in parts if shown)
            return text and f"({text})" if within else text or "with no terms"
    return str(value).strip()
