"""The GM's rulings: orders, answers to actions and house rules. Each takes effect at once."""

from typing import TYPE_CHECKING, TypedDict

from turnwright.campaign.actions.events import ActionRoll, AnswerGiven
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.desk.answers import Answer
from turnwright.commands.inputs import Source, checked_reason
from turnwright.commands.permissions import Permission
from turnwright.commands.play.orders import VerdictView, verdict_view
from turnwright.commands.results import Result, untitled
from turnwright.commands.rules.rulebooks import version_of_rules
from turnwright.common.calendar import Turn
from turnwright.common.problems import Problem, Refusal
from turnwright.common.text import checked
from turnwright.common.toml_writing import as_toml
from turnwright.common.versions import check_version, version_of
from turnwright.events.rolls import AnyRolled
from turnwright.events.rulings import HouseRuleGiven, RulingsGiven
from turnwright.game import InMemoryGame, in_memory, playing, reading
from turnwright.history import History
from turnwright.processors.ruling_files import sort_rulings, verdicts
from turnwright.reports.model import Bullets, Code, Item
from turnwright.reports.rules import rules_view

if TYPE_CHECKING:
    from turnwright.store import Store


class GivenRulings(TypedDict):
    rulings: list[str]
    version: str
    rules_version: str


class Ruled(TypedDict):
    turn: Turn
    orders: list[VerdictView]


@query(Permission.GM)
def listing(grant: Grant, game: str) -> Result[GivenRulings]:
    """The GM's orders of the open turn, as they were typed."""
    with reading(grant.store, game) as history:
        given, rules_version = _given(history), version_of_rules(history.view(""))
    data: GivenRulings = {"rulings": given, "version": version_of(given), "rules_version": rules_version}
    return Result(data, untitled(*map(Code, given)))


@query(Permission.GM)
def check_rulings(grant: Grant, game: str, rulings: Source) -> Result[Ruled]:
    with reading(grant.store, game) as history:
        return apply_rulings(in_memory(history), rulings, "Nothing was recorded.")


@command(Permission.GM, for_turn=True)
def rule(grant: Grant, game: str, rulings: Source, version: str | None = None) -> Result[Ruled]:
    """`version` is that of the open turn's rulings, as the GM saw them."""
    _check_rulings_seen(grant.store, game, version, rulings.text)
    with playing(grant.store, game, this_turn=True) as played:
        return apply_rulings(played, rulings, "Recorded.")


@command(Permission.GM, for_turn=True)
def answer(
    grant: Grant,
    game: str,
    power: str,
    action: str,
    approved: bool,
    reply: str,
    version: str | None = None,
    effects: str = "",
    roll: ActionRoll | None = None,
) -> Result[Ruled]:
    """Answer an action by its id, whole or not at all. `version` is that of the action as the GM read it."""
    with playing(grant.store, game, this_turn=True) as played:
        written = Answer(power, action, approved, reply, version, effects, roll)
        return _recorded(played, written.as_input(played.context))


@command(Permission.GM, for_turn=True)
def set_house_rule(
    grant: Grant, game: str, key: str, value: str, reason: str, version: str | None = None
) -> Result[Ruled]:
    """`version` is that of the rules, as the GM saw them."""
    check_rules_seen(grant.store, game, version, key)
    given = HouseRuleGiven(
        checked(key).strip(), checked(value).strip(), checked_reason(reason, "give a reason")
    )
    with playing(grant.store, game, this_turn=True) as played:
        return _recorded(played, given)


def apply_rulings(game: InMemoryGame, rulings: Source, closing: str) -> Result[Ruled]:
    with rulings.blamed():
        post = sort_rulings(rulings.text, game.context)
        if not post.orders and not post.problems:
            raise Refusal("there are no orders in it", *post.warnings)
        judged = verdicts(game.play(RulingsGiven(rulings.text)))
    items = [Item(f"Line {cause.line}: {verdict.understood}", verdict.message) for cause, verdict in judged]
    unrun = [
        Problem(f"this is {line.role}, so it was not carried out", line.number) for line in post.set_aside
    ]
    data: Ruled = {"turn": game.context.turn, "orders": [verdict_view(*pair) for pair in judged]}
    return Result(data, untitled(Bullets(items), closing), warnings=[*post.warnings, *unrun])


def _recorded(game: InMemoryGame, given: AnswerGiven | HouseRuleGiven) -> Result[Ruled]:
    events = game.play(given)
    judged = verdicts(events)
    data: Ruled = {"turn": game.context.turn, "orders": [verdict_view(*pair) for pair in judged]}
    rolls = [Item(event.tell()) for event in events if isinstance(event, AnyRolled)]
    items = [Item(verdict.understood, verdict.message) for _, verdict in judged]
    return Result(data, untitled(Bullets([*rolls, *items]), "Recorded."))


def _check_rulings_seen(store: "Store", game: str, version: str | None, text: str) -> None:
    """One draft may be open on two devices, and must not be carried out on both."""
    if version is not None:
        with reading(store, game) as history:
            given = _given(history)
        why = "other rulings have been carried out since you looked, so nothing was done"
        check_version(version, version_of(given), why, text=text, rulings=given)


def check_rules_seen(store: "Store", game: str, version: str | None, key: str) -> None:
    if version is None:
        return
    with reading(store, game) as history:
        context = history.context()
    why = "the rules have changed since you looked, so nothing was done"
    if key in (settings := rules_view(context)["settings"]):
        why += f"; {key} is now {as_toml(settings[key])}"
    check_version(version, version_of_rules(context), why)


def _given(history: History) -> list[str]:
    entries = history.entries(kinds=["rulings_given"], turn=history.place.turn)
    return [entry.event.text for entry in entries if isinstance(entry.event, RulingsGiven)]
