"""The orders of an After Ether GM."""

from decimal import Decimal
from typing import ClassVar

from turnwright.orders.gm import REASON, PowerRuling, Ruling
from turnwright.systems.after_ether.events import Blueprint


class ListCaster(PowerRuling):
    forms = ("caster {power} {name} level {level:whole}" + REASON,)
    name: str
    level: int


_EXPANSION = "expansion {power} {area} {points:whole} points|point for {paid:whole} credits|credit"


class SetExpansion(PowerRuling):
    forms = (_EXPANSION + REASON,)
    flat: ClassVar[bool] = False
    area: str
    points: int
    paid: int


class SetFlatExpansion(SetExpansion):
    forms = (_EXPANSION + " flat" + REASON,)
    flat = True


class DraftFor(PowerRuling):
    forms = ("design {power} {name} = {blueprint}" + REASON,)
    name: str
    blueprint: Blueprint


class Expend(PowerRuling):
    forms = ("expend {power} {force}" + REASON,)
    force: str


class ListNpc(Ruling):
    forms = ("npc {name} is {status}" + REASON,)
    name: str
    status: str


class SetStance(Ruling):
    forms = ("npc {npc} is {stance} to {toward:power}" + REASON,)
    npc: str
    stance: str
    toward: str


class Chart(Ruling):
    forms = ("starway {here:place} to {there:place} [is] {length:quantity} GL" + REASON,)
    here: str
    there: str
    length: Decimal | None = None


class CloseStarway(Chart):
    forms = ("starway {here:place} to {there:place} [is] closed" + REASON,)
