"""The orders of an After Ether player."""

from dataclasses import dataclass
from decimal import Decimal

from turnwright.campaign.forces.batches import BatchOrder, ForceOrder
from turnwright.common.numbers import figure
from turnwright.orders.player import ActionOrder, PowerOrder
from turnwright.systems.after_ether.events import Blueprint


class Expand(PowerOrder):
    forms = (
        "expand {area} [by] {points:amount} [as {mark}]",
        "expand {area} [by] {points:amount} points|point [as {mark}]",
    )
    also = (
        "expand|increase|grow [my|our|the] {area} [by] {points:amount} [points|point]",
        "expand {points:amount} [points|point] [of|in] {area}",
    )
    area: str
    points: int
    mark: str | None = None


class ExpandFlat(PowerOrder):
    forms = ("expand {area} flat [as {mark}]",)
    area: str
    mark: str | None = None


class ExpandBase(PowerOrder):
    forms = ("expand logistics base at {place}", "expand logistics [by] {bases:amount} bases|base at {place}")
    place: str
    bases: int = 1


class UseToken(PowerOrder):
    forms = ("use|spend [a|1] growth token",)
    also = ("use|spend my|our|the|one growth token",)
    early = True


class BuyInfluence(PowerOrder):
    forms = ("buy {amount} influence [with|using {stock}]",)
    amount: int
    stock: str | None = None


@dataclass(frozen=True)
class Terms:
    """What a player says of a meta-action, which the GM may dispute."""

    year_long: bool = False
    minor: bool = False
    significance: int = 0
    wayward_ip: int = 0

    def __str__(self) -> str:
        terms = {
            "year": self.year_long,
            "minor": self.minor,
            f"significant {self.significance}": self.significance,
            f"wayward {figure(self.wayward_ip)} IP": self.wayward_ip,
        }
        return ", ".join(term for term, holds in terms.items() if holds)


class MetaAction(ActionOrder):
    forms = ("meta|meta-action {target} [( {terms} )] : {text}",)
    target: str
    text: str
    terms: Terms = Terms()


class Draft(PowerOrder):
    forms = ("design {name} : {blueprint}",)
    clerical = True
    name: str
    blueprint: Blueprint


class Refit(BatchOrder, kw_only=True):
    forms = ("refit {count} {design} [in|from {force}] to|as {target:buildable}",)
    target: str


class Repair(BatchOrder):
    forms = ("repair {count} {design} [in|from {force}]",)


class Enchant(BatchOrder, kw_only=True):
    forms = (
        "enchant {count} {design} [in {force}] with {aptitude} [{level:amount}]"
        " [by {caster}] [for a|1|one {term:duration}]",
    )
    aptitude: str
    level: int = 1
    caster: str | None = None
    term: str = "quarter"


class SetTempo(ForceOrder):
    forms = ("tempo {force} {tempo} [{rate:number}]", "tempo {force} to|: {tempo} [{rate:number}]")
    tempo: str
    rate: Decimal | None = None
