"""The orders of a Lords of Ether player."""

from typing import ClassVar, Literal

from turnwright.campaign.forces.batches import BatchOrder, ForceOrder
from turnwright.orders.counts import Count
from turnwright.orders.player import PowerOrder
from turnwright.systems.lords_of_ether.events import Design
from turnwright.systems.lords_of_ether.rulebook import Production

FUSION = "{one:category} {one_level:amount} with|and|, {other:category} {other_level:amount}"


class Research(PowerOrder):
    forms = (
        "research {category} [with|for] {amount} [RP]",
        "spend {amount} RP|research on {category}",
    )
    also = ("put|invest {amount} RP|research in|into {category}",)
    category: str
    amount: int


class Fuse(PowerOrder):
    forms = (f"fuse {FUSION}",)
    one: str
    one_level: int
    other: str
    other_level: int


class Expand(PowerOrder):
    forms = ("expand {production} [by] {amount} [at|in {area}]",)
    also = ("increase|grow {production} by {amount} [at|in {area}]",)
    production: Production
    amount: int
    area: str | None = None


class House(PowerOrder):
    forms = ("house {amount} {people} [at|in {area}]",)
    amount: int
    people: str
    area: str | None = None


class Recruit(PowerOrder):
    forms = ("recruit {amount} {people:recruits} [at|in {area}]",)
    amount: int
    people: Literal["members", "indentured"]
    area: str | None = None


class RecruitAssociates(PowerOrder):
    forms = ("recruit {amount} associates|associate in|from {host}",)
    amount: int
    host: str


class SpendOnFertility(PowerOrder):
    forms = ("spend {amount} wealth|WU on fertility",)
    amount: int


class Gestate(PowerOrder):
    forms = ("gestate {amount} [population]",)
    amount: int


class PayCivilOrder(PowerOrder):
    forms = ("spend|pay {amount} {stock} on|for|toward|towards civil order",)
    amount: int
    stock: str


class DeclineCivilOrder(PowerOrder):
    forms = ("decline|withhold civil order",)
    clerical = True
    declined: ClassVar[bool] = True


class ResumeCivilOrder(PowerOrder):
    forms = ("resume civil order",)
    clerical = True
    declined: ClassVar[bool] = False


class DeclareMartialLaw(PowerOrder):
    forms = ("declare martial law",)
    clerical = True
    declared: ClassVar[bool] = True


class LiftMartialLaw(PowerOrder):
    forms = ("lift|end martial law",)
    clerical = True
    declared: ClassVar[bool] = False


class Garrison(ForceOrder):
    forms = ("garrison {force}",)
    garrison: ClassVar[bool] = True


class Relieve(ForceOrder):
    forms = ("relieve {force}",)
    garrison: ClassVar[bool] = False


class FoundArea(PowerOrder):
    forms = ("found [a|an] area|branch|colony at {place} [in {host}]",)
    shadow: ClassVar[bool] = False
    place: str
    host: str | None = None


class FoundShadowArea(FoundArea):
    forms = ("found [a] shadow area|branch at {place} in {host}",)
    shadow = True


class Relocate(PowerOrder):
    forms = ("relocate {area} to {place} [in {host}]",)
    clerical = True
    area: str
    place: str
    host: str | None = None


class Scrounge(PowerOrder):
    forms = ("scrounge {amount} {stock}",)
    amount: int
    stock: str


class Pillage(PowerOrder):
    forms = ("pillage {amount} {production} [at|in {area}] for {stock}",)
    amount: int
    production: str
    stock: str
    area: str | None = None


class Draft(PowerOrder):
    forms = ("design {name} : {design:terms_of_design}",)
    clerical = True
    name: str
    design: Design


class Raise(PowerOrder):
    """An order for batches that are not paid for from the month's PP."""

    count: Count
    design: str
    force: str | None = None


_BATCHES = " {count} {design} [into|in|for {force:destination}]"


class Field(Raise):
    forms = ("field" + _BATCHES,)
    clerical = True


class Begin(Raise):
    forms = ("begin" + _BATCHES,)
    clerical = True


class Summon(Raise):
    forms = ("summon" + _BATCHES,)


class Hire(Raise):
    forms = ("hire" + _BATCHES,)


class Train(Raise):
    forms = ("train" + _BATCHES,)


class Promote(BatchOrder):
    forms = ("promote {count} {design} [in|from {force}]",)
