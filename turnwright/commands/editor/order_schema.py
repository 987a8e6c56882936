"""The orders that someone may write, each with its arguments and the names that they accept."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, TypedDict

from turnwright.battles import allies
from turnwright.battles.combat import Combat
from turnwright.battles.engine import as_known_to
from turnwright.battles.state import BattleContext
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.play.commanders import commander_named
from turnwright.commands.results import Result, untitled
from turnwright.commands.war.battles import as_battle
from turnwright.game import reading
from turnwright.orders.amounts import AMOUNT, FIGURE
from turnwright.orders.arguments import NUMBER, TEXT, ArgumentType
from turnwright.orders.forms import Argument, Form, expand, usage
from turnwright.orders.grammar import Grammar
from turnwright.reports.model import Code


class ArgumentView(TypedDict):
    name: str
    kind: str
    choices: list[str]
    optional: bool


class Phrase(TypedDict):
    verb: str
    usage: str
    blanks: list[ArgumentView]
    wordings: list[str]


class OrderSchema(TypedDict):
    phrases: list[Phrase]


@query(Permission.OWN_POWER)
def for_power(grant: Grant, game: str, power: str) -> Result[OrderSchema]:
    """A power's orders, from what it may know, with those of its template first."""
    with reading(grant.store, game) as history:
        power, ally = commander_named(power, history, grant.ally)
        context = history.view(power)
    allies.narrow(context, power, ally)
    system = history.system
    if system.combat:
        return _as_result(list(_unit_phrases(power, as_battle(context), system.combat)))
    usual = re.findall(r"e\.g\. +(\w+)", system.presenter.template(context[power], context))
    rank = {verb: place for place, verb in enumerate(dict.fromkeys(usual))}
    found = _phrases(context.orders.grammar, context, {"power": power})
    return _as_result(sorted(found, key=lambda phrase: rank.get(phrase["verb"], len(rank))))


@query(Permission.GM)
def for_gm(grant: Grant, game: str) -> Result[OrderSchema]:
    with reading(grant.store, game) as history:
        context = history.context()
    return _as_result(list(_phrases(context.engine.rulings.grammar, context, {})))


def _as_result(phrases: list[Phrase]) -> Result[OrderSchema]:
    return Result({"phrases": phrases}, untitled(Code("\n".join(phrase["usage"] for phrase in phrases))))


def _unit_phrases(side: str, context: BattleContext, combat: Combat[Any]) -> Iterator[Phrase]:
    round = combat.round(as_known_to(side, context, combat), blind=True)
    own = [unit.name for unit in context[side].commanded()]
    unit: ArgumentView = {"name": "unit", "kind": "name", "choices": own, "optional": False}
    phrases = _phrases(combat.commands.grammar, round, *({"unit": name} for name in own)) if own else ()
    hinted = {
        word for name in own for word in re.findall(r"[\w-]+", combat.hints(round[name], context).lower())
    }
    for phrase in sorted(phrases, key=lambda phrase: phrase["verb"] not in hinted):
        yield phrase | {
            "usage": f"UNIT: {phrase['usage']}",
            "blanks": [unit, *phrase["blanks"]],
            "wordings": [f"{{unit}}: {wording}" for wording in phrase["wordings"]],
        }


def _phrases(grammar: Grammar[Any], context: object, *givers: dict[str, str]) -> Iterator[Phrase]:
    @cache
    def offered(argument_type: str) -> list[str]:
        """An argument type's choices, for all who may give the order."""
        found = (
            name for given in givers for name in grammar.argument_types[argument_type].choices(context, given)
        )
        return list(dict.fromkeys(found))

    def argument_view(argument: Argument, barest: Form) -> ArgumentView:
        """An argument for an editor. One that takes any name is offered those of the type named like it."""
        argument_type = grammar.argument_types[argument.type]
        namesake = argument.field if argument.field in grammar.argument_types else argument.type
        return {
            "name": argument.field,
            "kind": _kind(argument_type),
            "choices": [argument_type.show(True)]
            if argument_type.flag
            else offered(argument.type) or offered(namesake),
            "optional": argument.field not in barest.fields,
        }

    for kind in grammar.kinds:
        by_fields: dict[frozenset[str], Form] = {}
        for pattern in kind.forms:
            forms = expand(pattern)
            if forms[0].fields in by_fields:  # only another way to say it
                continue
            fullest = {form.fields: form for form in reversed(forms)}
            by_fields |= fullest
            yield {
                "verb": forms[-1].verbs[0],
                "usage": usage(pattern),
                "blanks": [argument_view(argument, forms[-1]) for argument in forms[0].arguments],
                "wordings": [
                    fullest[fields].fill({field: f"{{{field}}}" for field in fields})
                    for fields in sorted(fullest, key=len, reverse=True)
                ],
            }


def _kind(argument_type: ArgumentType[Any]) -> str:
    if argument_type.flag:
        return "flag"
    return {NUMBER: "number", AMOUNT: "number", FIGURE: "number", TEXT: "text"}.get(
        argument_type.shape, "name"
    )
