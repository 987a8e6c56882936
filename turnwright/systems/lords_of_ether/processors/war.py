"""Forces in battle."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from turnwright.campaign.forces.state import Batch
from turnwright.campaign.war import muster as shared
from turnwright.campaign.war.aftermath import losses
from turnwright.campaign.war.events import Party
from turnwright.campaign.war.muster import Recruit
from turnwright.campaign.war.warfare import Contingent, Make, Muster, Toll, Warfare
from turnwright.systems.lords_of_ether.processors.designs import arm_of, has_flawed_clones
from turnwright.systems.lords_of_ether.processors.features import held
from turnwright.systems.lords_of_ether.rulebook import LEVEL, MAGIC, TECHNOLOGY, Rules
from turnwright.systems.lords_of_ether.state import LordsView, Realm


def muster(contingents: Sequence[Contingent], view: LordsView) -> Muster:
    return shared.muster(contingents, partial(_recruits, view), view.rules.battle, view)


def aftermath(parties: Sequence[Party], tolls: Mapping[str, Toll], view: LordsView) -> Iterator[str]:
    for party in parties:
        yield from losses(view[party.power], party, tolls, keeps_damage=True)


def _recruits(view: LordsView, contingent: Contingent) -> Iterator[Recruit]:
    rules, presence = view.rules.battle, contingent.presence
    if contingent.sighted:
        for kind in Counter(presence.batches).elements():
            yield Recruit(Batch("", kind), kind, 1, (), rules.leadership, make=_make(kind, 100, view.rules))
        return
    realm = view[presence.power]
    incompetent = {feature.incompetent for _, feature in held(realm, view.rules)}
    for batch in realm.military.forces[presence.force].batches.values():
        design = realm.military.designs[batch.design]
        bonuses = [
            (rules.elite, "elite" in design.marks),
            (rules.incompetent, arm_of(design, view.rules) in incompetent),
            (rules.flawed_clones, has_flawed_clones(design, realm, view.rules)),
        ]
        make = _make(design.type, _firepower(design.type, realm, view.rules), view.rules)
        weight = Fraction(design.cost, rules.price)
        yield Recruit(batch, design.type, design.units, bonuses, rules.leadership, weight, make)


def _firepower(kind: str, realm: Realm, rules: Rules) -> int:
    """As a percentage of what a power with the starting advancement would have."""
    fields = [MAGIC] if rules.units[kind].arm == "mages" else [TECHNOLOGY, MAGIC]
    points = max(sum(realm[f"advancement.{name}"] for name in each) / len(each) for each in fields)
    return max(round(100 + rules.battle.per_level * (points - rules.advancement.start) / LEVEL), 1)


def _make(kind: str, firepower: int, rules: Rules) -> Make:
    make = Make(firepower, immobile=kind in rules.units and rules.units[kind].fixed)
    if (role := rules.battle.roles.get(kind)) is None:
        return make
    if not (targets := {str(target): effect for target, effect in role.targets.items() if effect}):
        return replace(make, speed=role.speed, unarmed=True)
    return replace(make, speed=role.speed, range=role.range, ordnance=role.ordnance, targets=targets)


WARFARE = Warfare(muster, aftermath)
