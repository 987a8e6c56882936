"""What a GM can do between the rounds of any battle."""

import dataclasses
import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial
from typing import Any

from msgspec.structs import replace

from turnwright.battles.arguments import BATTLE_ARGUMENTS
from turnwright.battles.combat import Combat
from turnwright.battles.events import BattleEnded, DiceEntered, Point, StanceTaken, Unit, spot
from turnwright.battles.sight import witnessed
from turnwright.battles.state import BattleContext, battlefield_of
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.stances import STANCES, Stance
from turnwright.orders.arguments import ArgumentType, choice_of
from turnwright.orders.gm import REASON, PowerRuling, Ruling
from turnwright.processors.arguments import RULING_ARGUMENTS
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import OrderBook, Outcome, Receipt
from turnwright.processors.rulings import RULINGS


class UnitRuling(Ruling):
    unit: str


class AdjustUnit(UnitRuling):
    forms = (
        "adjust {unit} {measure} to|= {to:number}" + REASON,
        "adjust {unit} {measure} by {by:number}" + REASON,
    )
    measure: str
    to: Decimal | None = None
    by: Decimal = Decimal(0)


class PlaceUnit(UnitRuling):
    forms = ("place {unit} at {point}" + REASON,)
    point: Point


class Withdraw(UnitRuling):
    forms = ("withdraw {unit}" + REASON,)


class Clear(UnitRuling):
    forms = ("clear {unit} of {condition:name}" + REASON,)
    condition: str


class EnterDice(UnitRuling):
    forms = ("dice {unit} = {faces}" + REASON,)
    faces: tuple[int, ...]


class SetStance(PowerRuling):
    forms = ("stance {power} {stance}" + REASON,)
    stance: Stance


class End(Ruling):
    forms = ("end in a draw" + REASON, "end in victory for {winner:power}" + REASON)
    winner: str | None = None


def ruling_book(*handlers: Callable[[Any, Any], Outcome], **argument_types: ArgumentType[Any]) -> OrderBook:
    """A system's own orders for the GM. Each handler takes an `order` and the round."""
    return OrderBook([Registry("order", handlers)], argument_types)


def battle_rulings(combat: Combat[Any]) -> OrderBook:
    rulings = Orders()

    def changed(text: str, unit: Unit, context: BattleContext, secret: bool = False) -> Outcome:
        round = combat.round(context)
        yield from witnessed([round.happened(text, unit, secret=secret)], round)
        return Receipt(text)

    @rulings.on
    def adjust(order: AdjustUnit, context: BattleContext) -> Outcome:
        unit = battlefield_of(context).units[order.unit]
        measures = combat.measures(unit)
        measure = names.choose(order.measure, measures, "number called")
        value = measures[measure] + order.by if order.to is None else order.to
        if value != int(value):
            raise Refusal(f"{measure} is a whole number")
        text = f"{unit.name}: {measure} {measures[measure]} → {value}."
        secret = measure not in combat.measures(unit.as_seen())
        return changed(text, combat.adjust(unit, measure, int(value)), context, secret)

    @rulings.on
    def place(order: PlaceUnit, context: BattleContext) -> Outcome:
        unit = replace(_standing(order.unit, context), at=order.point)
        return changed(f"{unit.name} is placed at {spot(unit.at)}.", unit, context)

    @rulings.on
    def withdraw(order: Withdraw, context: BattleContext) -> Outcome:
        unit = replace(_standing(order.unit, context), out="retreated")
        return changed(f"{unit.name} is withdrawn.", unit, context)

    @rulings.on
    def clear(order: Clear, context: BattleContext) -> Outcome:
        unit = combat.cure(_standing(order.unit, context), order.condition)
        return changed(f"{unit.name} is no longer {order.condition}.", unit, context, secret=True)

    @rulings.on
    def end(order: End, context: BattleContext) -> Outcome:
        if context.world.ended:
            raise Refusal("the battle is already over")
        round = combat.round(context)
        yield from witnessed(combat.close(round), round)
        yield BattleEnded(order.winner, "the GM ruled")
        return Receipt()

    rulings.on(_enter_dice)
    rulings.on(_set_stance)
    own = combat.rulings or OrderBook([], {})
    rulings += ((kind, partial(_witnessed_ruling, combat, own)) for kind in own.handlers)
    return OrderBook([rulings, RULINGS], {**_ARGUMENTS, **own.argument_types})


def _witnessed_ruling(combat: Combat[Any], book: OrderBook, order: Ruling, context: BattleContext) -> Outcome:
    round = combat.round(context)
    if isinstance(order, UnitRuling):
        _standing(order.unit, context)
    receipt: Receipt = yield from witnessed(book.carry_out(order, round), round)
    return receipt


def _enter_dice(order: EnterDice, context: BattleContext) -> Outcome:
    yield DiceEntered(order.unit, order.faces)
    return Receipt("its next rolls use these in order, if the die can show them" if order.faces else "")


def _set_stance(order: SetStance, context: BattleContext) -> Outcome:
    yield StanceTaken(order.power, order.stance)
    return Receipt()


def _standing(name: str, context: BattleContext) -> Any:
    unit = battlefield_of(context).units[name]
    unit.check_standing()
    return unit


def _faces(text: str, *_: object) -> tuple[int, ...]:
    faces = tuple(map(int, re.findall(r"\d+", text)))
    if 0 in faces or len(faces) > limits.DICE:
        raise Refusal(f"enter at most {limits.DICE} dice, each of 1 or more", code="over_limit")
    return faces


def _units(context: BattleContext, _: object) -> Iterable[str]:
    return battlefield_of(context).units


def _show_faces(faces: Iterable[int]) -> str:
    return ", ".join(map(str, faces)) or "none"


_ARGUMENTS: dict[str, ArgumentType[Any]] = RULING_ARGUMENTS | {
    "unit": dataclasses.replace(choice_of("unit", _units), first=True),
    "measure": ArgumentType(lambda text, *_: text.casefold(), r"[^\W\d]+"),
    "point": BATTLE_ARGUMENTS["point"],
    "faces": ArgumentType(_faces, r"none|\d{1,7}(?:(?:, ?| )\d{1,7})*", show=_show_faces),
    "stance": choice_of("stance", lambda *_: STANCES, r"\w+"),
}
