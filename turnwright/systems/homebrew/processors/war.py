"""Items that fight: each is one mob in a battle."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from turnwright.events.war import Party
from turnwright.processors.forces import muster as shared
from turnwright.processors.forces.aftermath import losses
from turnwright.processors.forces.muster import Recruit
from turnwright.processors.warfare import Contingent, Muster, Toll
from turnwright.projections.forces import Batch
from turnwright.projections.muster import Bonus, MobRow, MusterRules
from turnwright.projections.settings import Path
from turnwright.systems.homebrew.faults import BATTLES
from turnwright.systems.homebrew.formulas import Formula
from turnwright.systems.homebrew.processors.reckoning import reckon
from turnwright.systems.homebrew.state import HomeBoard

_USUAL_LEADERSHIP = 6  # of an enemy that has only been sighted


def muster(contingents: Sequence[Contingent], board: HomeBoard) -> Muster:
    mobs = {
        name: MobRow(type=item.mob.type.replace("_", " "), power=item.mob.power)
        for name, item in board.rules.items.items()
        if item.mob
    }
    rules = MusterRules(
        system=BATTLES, gap=board.rules.battle.gap, leadership=_USUAL_LEADERSHIP, elite=Bonus(), mobs=mobs
    )
    return shared.muster(contingents, partial(_recruits, board), rules, board)


def _recruits(board: HomeBoard, contingent: Contingent) -> Iterator[Recruit]:
    presence = contingent.presence
    if contingent.sighted:
        kinds = Counter(presence.batches).elements()
        yield from (Recruit(Batch("", kind), kind, 1, (), _USUAL_LEADERSHIP) for kind in kinds)
        return
    realm = board[presence.power]

    def whole(formula: Formula | None, rule: Path) -> int:
        return int(reckon(formula, rule, realm, board).value) if formula else 0

    leadership = max(whole(board.rules.battle.leadership, ("battle", "leadership")), 0)
    for batch in realm.forces[presence.force].batches.values():
        mob, rule = board.rules.items[batch.design].mob, ("items", batch.design, "mob")
        assert mob is not None
        bonus = Bonus(damage=whole(mob.damage, (*rule, "damage")), armor=whole(mob.armor, (*rule, "armor")))
        yield Recruit(batch, batch.design, 1, [(bonus, 1)], leadership)


def aftermath(parties: Sequence[Party], tolls: Mapping[str, Toll], board: HomeBoard) -> Iterator[str]:
    """An item is lost whole or comes home whole."""
    realm = board[parties[0].power]
    share = reckon(board.rules.battle.lost_at, ("battle", "lost_at"), realm, board).value
    lost = {
        name: replace(toll, is_written_off=True)
        for name, toll in tolls.items()
        if toll.after <= toll.before * share
    }
    for party in parties:
        yield from losses(realm, party, lost)
