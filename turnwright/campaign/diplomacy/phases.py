"""Relations change, and offers arrive, once every power has acted."""

from turnwright.campaign.diplomacy.events import RELATIONS, OfferHeard, Relation, RelationChanged, TalksEnded
from turnwright.campaign.diplomacy.state import Talks, relation_between
from turnwright.common import names
from turnwright.processors.context import AnyContext, Events
from turnwright.projections.state import Power


def change_relations(power: Power, context: AnyContext) -> Events:
    own = Talks.of(power).wishes
    for other in sorted(own, key=names.key):
        now = relation_between(context.world, power.name, other)
        wishes = {power.name: own[other], other: Talks.of(context[other]).wishes.get(power.name, now)}
        if (lesser := min(wishes.values(), key=rank)) != now:
            first, second = sorted(wishes, key=lambda name: (wishes[name] != lesser, names.key(name)))
            one_sided = wishes[second] != lesser
            yield from change_relation(RelationChanged((first, second), lesser, one_sided), context)


def carry_offers(power: Power, context: AnyContext) -> Events:
    """Deliver a power's new offers, and tell it of any offer to it that has been withdrawn."""
    talks = Talks.of(power)
    for other, relation in talks.wishes.items():
        if Talks.of(context[other]).offers.get(power.name) != relation:
            yield OfferHeard(other, power.name, relation)
    for other in [other for other in talks.offers if power.name not in Talks.of(context[other]).wishes]:
        yield OfferHeard(power.name, other)


def change_relation(change: RelationChanged, context: AnyContext) -> Events:
    yield change
    for name, other in (change.powers, reversed(change.powers)):
        talks = Talks.of(context[name])
        if other in talks.wishes or other in talks.offers:
            yield TalksEnded(name, other)


def rank(relation: Relation) -> int:
    return RELATIONS.index(relation)
