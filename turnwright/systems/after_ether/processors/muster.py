"""A nation's batches, as recruits for a battle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from turnwright.campaign.war import muster as shared
from turnwright.campaign.war.muster import Recruit
from turnwright.campaign.war.warfare import Contingent, Muster
from turnwright.common.problems import Refusal
from turnwright.systems.after_ether.events import Blueprint
from turnwright.systems.after_ether.processors.designs import unit_named
from turnwright.systems.after_ether.processors.fighting import FightingDesign
from turnwright.systems.after_ether.processors.pricing import Maker, Unit
from turnwright.systems.after_ether.rulebook import Battles, Rules
from turnwright.systems.after_ether.state import Batch, EtherView


def battle_rules(rules: Rules) -> Battles:
    if rules.battle is None:
        raise Refusal("this game's rulebook has no [battle] table, so its batches cannot become mobs")
    return rules.battle


def muster(contingents: Sequence[Contingent], view: EtherView) -> Muster:
    return shared.muster(contingents, partial(_recruits, view), battle_rules(view.rules), view)


def _recruits(view: EtherView, contingent: Contingent) -> Iterator[Recruit]:
    rules = battle_rules(view.rules)
    for unit, batch in _batches(contingent, view):
        design = FightingDesign(unit, rules, [(each.aptitude, each.level) for each in batch.enchantments])
        leadership = rules.leadership + rules.per_multiplier * (unit.type.multiplier - 1)
        bonuses = [(bonus, 1) for bonus in design.bonuses]
        yield Recruit(
            batch, unit.blueprint.type, unit.type.batch, bonuses, leadership, design.weight, design.make
        )


def _batches(contingent: Contingent, view: EtherView) -> list[tuple[Unit, Batch]]:
    presence = contingent.presence
    if contingent.sighted:
        plain = Maker(view.rules, (), {})
        return [
            (plain.make(Blueprint(kind)), Batch("", kind)) for kind in Counter(presence.batches).elements()
        ]
    nation = view[presence.power]
    batches = nation.military.forces[presence.force].batches.values()
    return [(unit_named(batch.design, nation, view.rules), batch) for batch in batches]
