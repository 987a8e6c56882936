"""The relations between powers, and the offers that would change them."""

from typing import Self

from msgspec import field

from turnwright.campaign.diplomacy import events
from turnwright.campaign.diplomacy.events import Relation
from turnwright.events.succession import Renaming
from turnwright.projections.estate import Estate
from turnwright.projections.fold import Folds
from turnwright.projections.parts import PowerPart, WorldPart
from turnwright.projections.state import Power, World


class Relations(WorldPart):
    key = "relations"

    # Each relation is listed under both powers, and peace is not listed.
    by_power: dict[str, dict[str, Relation]] = field(default_factory=dict)

    def rename(self, renaming: Renaming) -> None:
        self.by_power = {renaming(power): renaming.keys(others) for power, others in self.by_power.items()}


class Talks(PowerPart):
    key = "talks"

    wishes: dict[str, Relation] = field(default_factory=dict)  # its offers, and this turn's declarations
    offers: dict[str, Relation] = field(default_factory=dict)  # those made to it

    def published(self) -> Self:
        return type(self)()

    def rename(self, renaming: Renaming) -> None:
        self.wishes, self.offers = renaming.keys(self.wishes), renaming.keys(self.offers)

    def bequeath(self, heir: Self, estate: Estate) -> None:
        """An offer is between the two that it names."""


def relations_of(world: World, power: str) -> dict[str, Relation]:
    """Its wars and alliances."""
    return Relations.of(world).by_power.get(power, {})


def relation_between(world: World, power: str, other: str) -> Relation:
    return relations_of(world, power).get(other, "peace")


def enemies_of(world: World, power: str) -> list[str]:
    """Those in play that a power is at war with."""
    others = relations_of(world, power)
    return sorted(other for other, relation in others.items() if relation == "war" and world.roster[other])


FOLDS = Folds()


@FOLDS.on
def relation_changed(world: World, event: events.RelationChanged) -> None:
    for power, other in (event.powers, reversed(event.powers)):
        relations = Relations.of(world).by_power.setdefault(power, {})
        _put(relations, other, None if event.relation == "peace" else event.relation)


@FOLDS.on
def relation_sought(power: Power, event: events.RelationSought) -> None:
    _put(Talks.of(power).wishes, event.other, event.relation)


@FOLDS.on
def offer_heard(power: Power, event: events.OfferHeard) -> None:
    _put(Talks.of(power).offers, event.other, event.relation)


@FOLDS.on
def talks_ended(power: Power, event: events.TalksEnded) -> None:
    talks = Talks.of(power)
    talks.wishes.pop(event.other, None)
    talks.offers.pop(event.other, None)


def _put(relations: dict[str, Relation], other: str, relation: Relation | None) -> None:
    if relation:
        relations[other] = relation
    else:
        relations.pop(other, None)
