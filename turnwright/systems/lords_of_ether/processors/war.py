"""Forces in battle."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial

from turnwright.campaign.forces.state import Batch
from turnwright.campaign.war import muster as shared
from turnwright.campaign.war.aftermath import losses
from turnwright.campaign.war.events import Party
from turnwright.campaign.war.muster import Recruit
from turnwright.campaign.war.warfare import Contingent, Muster, Toll
from turnwright.systems.lords_of_ether.processors.designs import arm_of
from turnwright.systems.lords_of_ether.processors.features import held
from turnwright.systems.lords_of_ether.state import LordsView


def muster(contingents: Sequence[Contingent], view: LordsView) -> Muster:
    return shared.muster(contingents, partial(_recruits, view), view.rules.battle, view)


def aftermath(parties: Sequence[Party], tolls: Mapping[str, Toll], view: LordsView) -> Iterator[str]:
    for party in parties:
        yield from losses(view[party.power], party, tolls)


def _recruits(view: LordsView, contingent: Contingent) -> Iterator[Recruit]:
    rules, presence = view.rules.battle, contingent.presence
    if contingent.sighted:
        for kind in Counter(presence.batches).elements():
            yield Recruit(Batch("", kind), kind, 1, (), rules.leadership)
        return
    realm = view[presence.power]
    incompetent = {feature.incompetent for _, feature in held(realm, view.rules)}
    for batch in realm.military.forces[presence.force].batches.values():
        design = realm.military.designs[batch.design]
        bonuses = [
            (rules.elite, "elite" in design.marks),
            (rules.incompetent, arm_of(design, view.rules) in incompetent),
        ]
        yield Recruit(
            batch, design.type, design.units, bonuses, rules.leadership, Fraction(design.cost, rules.price)
        )
