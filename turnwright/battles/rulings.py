"""What a GM can do between the rounds of any battle."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial
from typing import Any

from msgspec.structs import replace

from turnwright.battles.combat import Combat
from turnwright.battles.events import BattleEnded, DiceEntered, Point, Stance, StanceTaken, Unit, spot
from turnwright.battles.orders import read_stance
from turnwright.battles.sight import witnessed
from turnwright.battles.slots import BATTLE_SLOTS
from turnwright.battles.state import BattleTable, field_of
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.orders.gm import REASON, PowerRuling, Ruling
from turnwright.orders.grammar import Slot
from turnwright.processors.rulings import ANY_GAME_RULINGS
from turnwright.processors.slots import GM_SLOTS
from turnwright.processors.table import OrderBook, Outcome, Receipt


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


def ruling_book(*handlers: Callable[[Any, Any], Outcome], **slots: Slot[Any]) -> OrderBook:
    """A system's own orders for the GM. Each handler takes an `order` and the round."""
    return OrderBook([Registry("order", handlers)], slots)


def battle_rulings(combat: Combat[Any]) -> OrderBook:
    rulings = Registry("order")

    def changed(text: str, unit: Unit, table: BattleTable, secret: bool = False) -> Outcome:
        round = combat.round(table)
        yield from witnessed([round.happened(text, unit, secret=secret)], round)
        return Receipt(text)

    @rulings.on
    def adjust(order: AdjustUnit, table: BattleTable) -> Outcome:
        unit = field_of(table).units[order.unit]
        measures = combat.measures(unit)
        measure = names.choose(order.measure, measures, "number called")
        value = measures[measure] + order.by if order.to is None else order.to
        if value != int(value):
            raise Refusal(f"{measure} is a whole number")
        text = f"{unit.name}: {measure} {measures[measure]} → {value}."
        secret = measure not in combat.measures(unit.as_seen())
        return changed(text, combat.adjust(unit, measure, int(value)), table, secret)

    @rulings.on
    def place(order: PlaceUnit, table: BattleTable) -> Outcome:
        unit = replace(_standing(order.unit, table), at=order.point)
        return changed(f"{unit.name} is placed at {spot(unit.at)}.", unit, table)

    @rulings.on
    def withdraw(order: Withdraw, table: BattleTable) -> Outcome:
        unit = replace(_standing(order.unit, table), out="retreated")
        return changed(f"{unit.name} is withdrawn.", unit, table)

    @rulings.on
    def clear(order: Clear, table: BattleTable) -> Outcome:
        unit = combat.cure(_standing(order.unit, table), order.condition)
        return changed(f"{unit.name} is no longer {order.condition}.", unit, table, secret=True)

    @rulings.on
    def end(order: End, table: BattleTable) -> Outcome:
        if table.world.ended:
            raise Refusal("the battle is already over")
        round = combat.round(table)
        yield from witnessed(combat.close(round), round)
        yield BattleEnded(order.winner, "the GM ruled")
        return Receipt()

    rulings.on(_enter_dice)
    rulings.on(_set_stance)
    own = combat.rulings or OrderBook([], {})
    rulings += ((kind, partial(_witnessed_ruling, combat, own)) for kind in own.handlers)
    return OrderBook([rulings, ANY_GAME_RULINGS], {**_SLOTS, **own.slots})


def _witnessed_ruling(combat: Combat[Any], book: OrderBook, order: Ruling, table: BattleTable) -> Outcome:
    round = combat.round(table)
    if isinstance(order, UnitRuling):
        _standing(order.unit, table)
    receipt: Receipt = yield from witnessed(book.carry_out(order, round), round)
    return receipt


def _enter_dice(order: EnterDice, table: BattleTable) -> Outcome:
    yield DiceEntered(order.unit, order.faces)
    return Receipt("its next rolls use these, in order, where they fit the die" if order.faces else "")


def _set_stance(order: SetStance, table: BattleTable) -> Outcome:
    yield StanceTaken(order.power, order.stance)
    return Receipt()


def _standing(name: str, table: BattleTable) -> Any:
    unit = field_of(table).units[name]
    unit.check_standing()
    return unit


def _faces(text: str, *_: object) -> tuple[int, ...]:
    faces = tuple(map(int, re.findall(r"\d+", text)))
    if 0 in faces or len(faces) > limits.DICE:
        raise Refusal(f"enter at most {limits.DICE} dice, each of 1 or more")
    return faces


def _show_faces(faces: Iterable[int]) -> str:
    return ", ".join(map(str, faces)) or "none"


_SLOTS: dict[str, Slot[Any]] = GM_SLOTS | {
    "unit": Slot(lambda text, table, _: names.choose(text, field_of(table).units, "unit"), first=True),
    "measure": Slot(lambda text, *_: text.casefold(), r"[^\W\d]+"),
    "point": BATTLE_SLOTS["point"],
    "faces": Slot(_faces, r"none|\d{1,7}(?:(?:, ?| )\d{1,7})*", show=_show_faces),
    "stance": Slot(lambda text, *_: read_stance(text), r"\w+"),
}
