"""What a battle costs a nation, as the GM's orders that take it."""

from collections.abc import Iterator, Mapping, Sequence

from turnwright.campaign.war.aftermath import losses
from turnwright.campaign.war.events import Party
from turnwright.campaign.war.warfare import Toll, Warfare
from turnwright.systems.after_ether.processors.muster import battle_rules, muster
from turnwright.systems.after_ether.processors.upkeep import ether_for, ether_load
from turnwright.systems.after_ether.rulebook import Rules
from turnwright.systems.after_ether.state import EtherView, Force, Nation


def aftermath(parties: Sequence[Party], tolls: Mapping[str, Toll], view: EtherView) -> Iterator[str]:
    nation = view[parties[0].power]
    forces = [
        nation.military.forces[party.force] for party in parties if party.force in nation.military.forces
    ]
    owed = sum(_ether_owed(force, nation, view.rules) for force in forces)
    if (burnt := min(owed, int(nation["stock.ether"]))) > 0:
        yield f"take {nation.name} {burnt} ether  # {owed} for fighting above its forces' tempo"
    for force in forces:
        if any(batch.enchantments for batch in force.batches.values()):
            yield f"expend {nation.name} {force.name}"
    for party in parties:
        yield from losses(nation, party, tolls, keeps_damage=True)


def _ether_owed(force: Force, nation: Nation, rules: Rules) -> int:
    """Upkeep pays for a force's own tempo, and the battle for the rest."""
    load, rate = ether_load(force, nation), battle_rules(rules).rate
    return max(ether_for(load, rate, rules) - ether_for(load, force.rate, rules), 0)


WARFARE = Warfare(muster, aftermath)
