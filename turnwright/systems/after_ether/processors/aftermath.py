"""What a battle costs a nation, as the GM's orders that take it."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from turnwright.common.numbers import counted
from turnwright.events.war import Fighter, Party
from turnwright.processors.warfare import Toll
from turnwright.systems.after_ether.processors.muster import battle_rules
from turnwright.systems.after_ether.processors.upkeep import ether_for, ether_load
from turnwright.systems.after_ether.rulebook import Rules
from turnwright.systems.after_ether.state import Batch, EtherBoard, Force, Nation


def aftermath(parties: Sequence[Party], tolls: Mapping[str, Toll], board: EtherBoard) -> Iterator[str]:
    nation = board[parties[0].power]
    forces = [nation.forces[party.force] for party in parties if party.force in nation.forces]
    owed = sum(_ether_owed(force, nation, board.rules) for force in forces)
    if (burnt := min(owed, int(nation["stock.ether"]))) > 0:
        yield f"take {nation.name} {burnt} ether  # {owed} for fighting above its forces' tempo"
    for force in forces:
        if any(batch.enchantments for batch in force.batches.values()):
            yield f"expend {nation.name} {force.name}"
    for party in parties:
        yield from _losses(nation, party, tolls)


def _ether_owed(force: Force, nation: Nation, rules: Rules) -> int:
    """Upkeep pays for a force's own tempo, and the battle for the rest."""
    load, rate = ether_load(force, nation), battle_rules(rules).rate
    return max(ether_for(load, rate, rules) - ether_for(load, force.rate, rules), 0)


def _losses(nation: Nation, party: Party, tolls: Mapping[str, Toll]) -> Iterator[str]:
    """The share is of the units that fought, and not of any that a repair has added since."""
    found = _batches_today(nation, party)
    for mob, fighter in party.batches.items():
        toll = tolls.get(mob)
        if toll and (lost := fighter.units * (toll.before - toll.after) // toll.before) > 0:
            note = f"{mob}, {toll.before} → {toll.after}"
            if mob not in found:
                yield f"# {note}: {nation.name} no longer has that batch of {fighter.design}"
                continue
            force, batch = found[mob]
            what = f"{counted(min(lost, nation.units([batch])), 'unit')} of {batch.design}"
            yield f"lose {nation.name} {what} from {force.name} batch {batch.id}  # {note}"


def _batches_today(nation: Nation, party: Party) -> dict[str, tuple[Force, Batch]]:
    """Each mob's batch. It may have changed force or been refitted, and a mend may have renumbered it."""

    def kind(design: str) -> str | None:
        return nation.designs[design].blueprint.type if design in nation.designs else None

    likenesses: list[Callable[[Fighter, Force, Batch], bool]] = [
        lambda fighter, _, batch: (batch.id, batch.design) == (fighter.id, fighter.design),
        lambda fighter, force, batch: (force.name, batch.design) == (party.force, fighter.design),
        lambda fighter, _, batch: (batch.id, kind(batch.design)) == (fighter.id, kind(fighter.design)),
    ]
    left = {batch.id: (force, batch) for force in nation.forces.values() for batch in force.batches.values()}
    found: dict[str, tuple[Force, Batch]] = {}
    for alike in likenesses:
        for mob, fighter in party.batches.items():
            ids = (id for id, pair in left.items() if alike(fighter, *pair))
            if mob not in found and (id := next(ids, None)):
                found[mob] = left.pop(id)
    return found
