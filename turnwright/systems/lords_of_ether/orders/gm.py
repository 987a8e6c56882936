"""The orders of a Lords of Ether GM."""

from decimal import Decimal
from typing import ClassVar

from turnwright.orders.gm import REASON, PowerRuling
from turnwright.systems.lords_of_ether.events import Design, Held
from turnwright.systems.lords_of_ether.orders.player import FUSION


class Grant(PowerRuling):
    forms = ("grant {power} {feature}" + REASON,)
    feature: Held


class Revoke(PowerRuling):
    forms = ("revoke {power} {feature}" + REASON,)
    feature: Held


class GrantFusion(PowerRuling):
    forms = (f"fuse {{power}} {FUSION}" + REASON,)
    one: str
    one_level: int
    other: str
    other_level: int


class RevokeFusion(PowerRuling):
    forms = ("unfuse {power} {one:category} with|and|from {other:category}" + REASON,)
    one: str
    other: str


class DraftFor(PowerRuling):
    forms = ("design {power} {name} = {design:terms_of_design}" + REASON,)
    name: str
    design: Design


class SetArea(PowerRuling):
    forms = ("area {power} {place} is {risk} [in {host}]" + REASON,)
    shadow: ClassVar[bool] = False
    place: str
    risk: str
    host: str | None = None


class SetShadowArea(SetArea):
    forms = ("area {power} {place} is {risk} [,] hidden in {host}" + REASON,)
    shadow = True


class SetHolding(PowerRuling):
    forms = ("area {power} {area} holds {amount:number} {what:share}" + REASON,)
    area: str
    amount: Decimal
    what: str


class LoseArea(PowerRuling):
    forms = ("area {power} {area} is lost" + REASON,)
    area: str


class SetAssociates(PowerRuling):
    forms = ("associates {power} {amount:number} in {host}" + REASON,)
    amount: Decimal
    host: str
