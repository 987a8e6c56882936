"""The orders that raise, arrange and move forces, for players and the GM."""

from decimal import Decimal
from types import MappingProxyType

from turnwright.events.war import Stance
from turnwright.orders.counts import Count
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.orders.player import PowerOrder

_BUILD = "build|construct|make|produce|buy|purchase|recruit|raise|train|commission"
_INTO = " [into|in|for {force:destination}]"


class Build(PowerOrder):
    forms = (
        "build {count} {design:buildable} [into|in|for {force:destination}]",
        "build {design:buildable} {count:times} [into|in|for {force:destination}]",
    )
    also = (
        _BUILD + " [me|us] {count} {design:buildable}" + _INTO,
        _BUILD + " {design:buildable} {count:times}" + _INTO,
        _BUILD + " {design:buildable}" + _INTO,
        "start|begin building|constructing {count} {design:buildable}" + _INTO,
    )
    implied = MappingProxyType({"count": Count(1)})
    count: Count
    design: str
    force: str | None = None


class Cancel(PowerOrder):
    forms = ("cancel {count} {project}", "cancel all {project}")
    clerical = True
    project: str
    count: Count | None = None


class BatchOrder(PowerOrder, kw_only=True):
    """An order for some batches. It may leave out their force if only one has that design."""

    count: Count
    design: str
    force: str | None = None


class Transfer(BatchOrder, kw_only=True):
    forms = ("transfer {count} {design} [from {force}] to|into {to:destination}",)
    also = ("move {count} {design} from {force} to|into {to:destination}",)
    clerical = True
    to: str


class SendBatches(BatchOrder, kw_only=True):
    forms = (
        "send|give {count} {design} [from {force}] to {recipient}",
        "send|give {recipient} {count} {design} [from {force}]",
    )
    recipient: str


class Scrap(BatchOrder):
    forms = ("scrap {count} {design} [from|in {force}]",)
    clerical = True


class Form(PowerOrder):
    forms = ("form {name} [at {place}]",)
    also = ("form|create [a] [new] force|fleet|army called|named {name} [at {place}]",)
    clerical = True
    name: str
    place: str | None = None


class ForceOrder(PowerOrder):
    clerical = True
    force: str


class Merge(ForceOrder):
    forms = ("merge {force} into {to:force}",)
    also = ("merge|combine {force} into|with {to:force}",)
    to: str


class Rename(ForceOrder):
    forms = ("rename {force} to|as {name}",)
    name: str


class Disband(ForceOrder):
    forms = ("disband {force}",)


class TakeStance(ForceOrder):
    forms = ("stance {force} {stance}", "stance {force} to|: {stance}")
    stance: Stance


class Move(ForceOrder):
    forms = ("move {force} to {place}",)
    also = ("move|sail|march {force} [back|over] to {place}", "move|return {force} [back] {place:home}")
    place: str


class Halt(ForceOrder):
    forms = ("halt {force}",)
    also = ("stop {force}",)


class SetHome(PowerRuling):
    forms = ("home {power} at {place}" + REASON,)
    place: str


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
