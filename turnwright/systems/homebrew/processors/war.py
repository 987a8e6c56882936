"""Items that fight: each is one mob in a battle."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from turnwright.campaign.forces.state import Batch
from turnwright.campaign.war import muster as shared
from turnwright.campaign.war.aftermath import losses
from turnwright.campaign.war.events import Party
from turnwright.campaign.war.muster import Recruit
from turnwright.campaign.war.rules import Bonus, MobRow, MusterRules
from turnwright.campaign.war.warfare import Contingent, Muster, Toll, Warfare
from turnwright.formulas import Formula
from turnwright.projections.settings import Path
from turnwright.systems.homebrew.geography import BATTLES
from turnwright.systems.homebrew.processors.evaluation import evaluate_rule
from turnwright.systems.homebrew.processors.formula_battles import FORMULAS
from turnwright.systems.homebrew.state import HomeView

_USUAL_LEADERSHIP = 6  # of an enemy that has only been sighted


def muster(contingents: Sequence[Contingent], view: HomeView) -> Muster:
    mobs = {
        name: MobRow(type=item.mob.type.replace("_", " "), power=item.mob.power)
        for name, item in view.rules.items.items()
        if item.mob
    }
    rules = MusterRules(
        system=BATTLES, gap=view.rules.battle.gap, leadership=_USUAL_LEADERSHIP, elite=Bonus(), mobs=mobs
    )
    return shared.muster(contingents, partial(_recruits, view), rules, view)


def _recruits(view: HomeView, contingent: Contingent) -> Iterator[Recruit]:
    presence = contingent.presence
    if contingent.sighted:
        kinds = Counter(presence.batches).elements()
        yield from (Recruit(Batch("", kind), kind, 1, (), _USUAL_LEADERSHIP) for kind in kinds)
        return
    realm = view[presence.power]

    def whole(formula: Formula | None, rule: Path) -> int:
        return int(evaluate_rule(formula, rule, realm, view).value) if formula else 0

    leadership = max(whole(view.rules.battle.leadership, ("battle", "leadership")), 0)
    for batch in realm.military.forces[presence.force].batches.values():
        mob, rule = view.rules.items[batch.design].mob, ("items", batch.design, "mob")
        assert mob is not None
        bonus = Bonus(damage=whole(mob.damage, (*rule, "damage")), armor=whole(mob.armor, (*rule, "armor")))
        yield Recruit(batch, batch.design, 1, [(bonus, 1)], leadership)


def aftermath(parties: Sequence[Party], tolls: Mapping[str, Toll], view: HomeView) -> Iterator[str]:
    """An item is lost whole or comes home whole."""
    realm = view[parties[0].power]
    share = evaluate_rule(view.rules.battle.lost_at, ("battle", "lost_at"), realm, view).value
    lost = {
        name: replace(toll, is_written_off=True)
        for name, toll in tolls.items()
        if toll.after <= toll.before * share
    }
    for party in parties:
        yield from losses(realm, party, lost)


WARFARE = Warfare(muster, aftermath, FORMULAS)
