"""Showing a rulebook, and pricing a design under one."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, cast

from turnwright.campaign.custom_orders.manual import own_orders
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.play.designs import Quote
from turnwright.commands.results import Result, untitled
from turnwright.commands.rules.editions import Settings, edition
from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.common.versions import version_of
from turnwright.game import reading
from turnwright.projections.view import AnyView
from turnwright.reports.model import Code
from turnwright.reports.rules import manual, rules_view
from turnwright.systems import all_systems, system_named


class RuleView(TypedDict):
    origin: str
    text: str
    settings: Sequence[str]
    changed: Any


class RulesView(TypedDict):
    system: str
    title: str
    credit: str
    rules: dict[str, RuleView]
    settings: dict[str, Any]


class RulebookFile(TypedDict):
    rulebook: str


def rules(view: AnyView) -> Result[RulesView]:
    workshop = system_named(view.world.system).tools.workshop
    document = workshop.manual(view) if workshop else manual(view, own_orders(view))
    return Result(cast(RulesView, rules_view(view)), document)


@query(Permission.MEMBER, opens=True)
def rules_in_force(grant: Grant, game: str) -> Result[RulesView]:
    """A game's rules, with its house rules."""
    with reading(grant.store, game) as history:
        return rules(history.context() if grant.viewer is None else history.view(grant.viewer))


@query(Permission.GAME_CREATOR)
def rules_of(grant: Grant, rulebook: str | Source) -> Result[RulesView]:
    return rules(edition(rulebook).in_memory(()).context)


@query(Permission.GAME_CREATOR)
def rulebook_file(grant: Grant, rules: str | Source) -> Result[RulebookFile]:
    chosen = edition(rules)
    if chosen.settings:
        changes = " and ".join(f"{key} = {value}" for key, value in chosen.settings)
        raise Refusal(f"this edition has no file of its own: it is {chosen.system.name} with {changes}")
    text = chosen.text
    return Result({"rulebook": text}, untitled(Code(text)))


@query(Permission.GAME_CREATOR)
def quote(
    grant: Grant,
    design: str,
    aptitudes: Mapping[str, str],
    traits: Sequence[str],
    settings: Settings,
    rules: str | Source | None,
) -> Result[Quote]:
    chosen = edition(rules or next((system.name for system in all_systems() if system.tools.quote), ""))
    if chosen.system.tools.quote is None:
        raise Refusal(f"{chosen.system.name} has no designs to price")
    if len(design) > limits.LINE_LENGTH:
        raise Refusal(f"a design is at most {limits.LINE_LENGTH:,} characters long", code="over_limit")
    data, document = chosen.system.tools.quote(design, aptitudes, traits, chosen.in_memory(settings).context)
    return Result(cast(Quote, data), document)


def version_of_rules(view: AnyView) -> str:
    """What tells one state of a game's rules from another."""
    return version_of(view.world.rulebook, view.world.house_rules)
