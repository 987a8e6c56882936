"""The orders of an After Ether GM."""

from decimal import Decimal
from typing import ClassVar

from turnwright.orders.gm import REASON, PowerRuling, Ruling
from turnwright.systems.after_ether.events import Blueprint
from turnwright.systems.after_ether.orders.counts import Count


class GrantTrait(PowerRuling):
    forms = ("grant {power} {trait}" + REASON,)
    trait: str


class RevokeTrait(PowerRuling):
    forms = ("revoke {power} {trait}" + REASON,)
    trait: str


class ListCaster(PowerRuling):
    forms = ("caster {power} {name} level {level:whole}" + REASON,)
    name: str
    level: int


class SetHome(PowerRuling):
    forms = ("home {power} at {place}" + REASON,)
    place: str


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


class GiveBatches(PowerRuling):
    forms = (
        "give {power} {count} {design:buildable} [into|in {force:destination}]" + REASON,
        "give {count} {design:buildable} to {power} [into|in {force:destination}]" + REASON,
    )
    count: Count
    design: str
    force: str | None = None


class Lose(PowerRuling):
    forms = (
        "lose|take {power} {count} {design} [from|in {force}] [batch {batch}]" + REASON,
        "take {count} {design} from {power} [in {force}]" + REASON,
    )
    count: Count
    design: str
    force: str | None = None
    batch: str | None = None


class Heal(PowerRuling):
    forms = ("repair {power} {force}" + REASON,)
    force: str


class StartProjects(PowerRuling):
    forms = (
        "project {power} {count} {design:buildable} [paid {paid:number}] [into|in {force:destination}]"
        + REASON,
    )
    count: Count
    design: str
    paid: Decimal = Decimal(0)
    force: str | None = None


class Complete(PowerRuling):
    forms = ("complete {power} {count} {project}" + REASON,)
    count: Count
    project: str


class Place(PowerRuling):
    forms = ("place {power} {name} at {place}" + REASON,)
    name: str
    place: str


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
