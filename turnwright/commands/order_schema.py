"""The orders that someone may write, each with its blanks and the names that may fill them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, TypedDict

from turnwright.battles import allies
from turnwright.battles.combat import Combat
from turnwright.battles.engine import as_known_to
from turnwright.battles.state import BattleTable
from turnwright.commands.actors import Grant
from turnwright.commands.commanders import commander_named
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.commands.war.battles import as_battle
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.game import reading
from turnwright.orders.amounts import AMOUNT, FIGURE
from turnwright.orders.forms import Blank, Form, expand, usage
from turnwright.orders.grammar import NUMBER, TEXT, Grammar, Slot
from turnwright.reports.model import Code

_NO_NAME = "qzxqzxqzx"


class BlankView(TypedDict):
    name: str
    kind: str
    choices: list[str]
    optional: bool


class Phrase(TypedDict):
    verb: str
    usage: str
    blanks: list[BlankView]
    wordings: list[str]


class OrderSchema(TypedDict):
    phrases: list[Phrase]


@query(Permission.OWN_POWER)
def for_power(grant: Grant, game: str, power: str) -> Result[OrderSchema]:
    """A power's orders, from what it may know, with those of its template first."""
    with reading(grant.store, game) as history:
        power, ally = commander_named(power, history, grant.ally)
        table = history.view(power)
    allies.narrow(table, power, ally)
    system = history.system
    if system.combat:
        return _as_result(list(_unit_phrases(power, as_battle(table), system.combat)))
    usual = re.findall(r"e\.g\. +(\w+)", system.presenter.template(table[power], table))
    rank = {verb: place for place, verb in enumerate(dict.fromkeys(usual))}
    found = _phrases(table.engine.orders.grammar, table, {"power": power})
    return _as_result(sorted(found, key=lambda phrase: rank.get(phrase["verb"], len(rank))))


@query(Permission.GM)
def for_gm(grant: Grant, game: str) -> Result[OrderSchema]:
    with reading(grant.store, game) as history:
        table = history.table()
    return _as_result(list(_phrases(table.engine.rulings.grammar, table, {})))


def _as_result(phrases: list[Phrase]) -> Result[OrderSchema]:
    return Result({"phrases": phrases}, untitled(Code("\n".join(phrase["usage"] for phrase in phrases))))


def _unit_phrases(side: str, table: BattleTable, combat: Combat[Any]) -> Iterator[Phrase]:
    round = combat.round(as_known_to(side, table, combat), blind=True)
    own = [unit.name for unit in table[side].commanded()]
    unit: BlankView = {"name": "unit", "kind": "name", "choices": own, "optional": False}
    phrases = _phrases(combat.commands.grammar, round, *({"unit": name} for name in own)) if own else ()
    hinted = {
        word for name in own for word in re.findall(r"[\w-]+", combat.hints(round[name], table).lower())
    }
    for phrase in sorted(phrases, key=lambda phrase: phrase["verb"] not in hinted):
        yield phrase | {
            "usage": f"UNIT: {phrase['usage']}",
            "blanks": [unit, *phrase["blanks"]],
            "wordings": [f"{{unit}}: {wording}" for wording in phrase["wordings"]],
        }


def _phrases(grammar: Grammar[Any], context: object, *givers: dict[str, str]) -> Iterator[Phrase]:
    @cache
    def offered(slot: str) -> list[str]:
        """What any of those who may give the order could write."""
        found = (name for given in givers for name in _choices(grammar.slots[slot], context, given))
        return list(dict.fromkeys(found))

    def blank_view(blank: Blank, barest: Form) -> BlankView:
        """A blank that takes a new name is offered the old ones, by the slot that its field is named for."""
        slot = grammar.slots[blank.slot]
        namesake = blank.field if blank.field in grammar.slots else blank.slot
        return {
            "name": blank.field,
            "kind": _kind(slot),
            "choices": [slot.show(True)] if slot.flag else offered(blank.slot) or offered(namesake),
            "optional": blank.field not in barest.fields,
        }

    for kind in grammar.kinds:
        by_blanks: dict[frozenset[str], Form] = {}
        for pattern in kind.forms:
            forms = expand(pattern)
            if forms[0].fields in by_blanks:  # only another way to say it
                continue
            fullest = {form.fields: form for form in reversed(forms)}
            by_blanks |= fullest
            yield {
                "verb": forms[-1].verbs[0],
                "usage": usage(pattern),
                "blanks": [blank_view(blank, forms[-1]) for blank in forms[0].blanks],
                "wordings": [
                    fullest[fields].fill({field: f"{{{field}}}" for field in fields})
                    for fields in sorted(fullest, key=len, reverse=True)
                ],
            }


def _kind(slot: Slot[Any]) -> str:
    if slot.flag:
        return "flag"
    return {NUMBER: "number", AMOUNT: "number", FIGURE: "number", TEXT: "text"}.get(slot.shape, "name")


def _choices(slot: Slot[Any], context: object, given: dict[str, str]) -> list[str]:
    """A slot that is given a name that does not exist says which ones do."""
    try:
        if re.fullmatch(slot.shape, _NO_NAME):
            slot.read(_NO_NAME, context, given)
    except names.UnknownName as unknown:
        return list(unknown.choices)
    except (Refusal, KeyError):  # it takes no name, or it depends on another blank
        pass
    return []
