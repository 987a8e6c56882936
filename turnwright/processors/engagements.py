"""A battle as its campaign sees it: forces are held when it is joined, and let go when it is settled."""

from functools import partial
from typing import Any

from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.registry import Function, Registry
from turnwright.events.base import Cause, because
from turnwright.events.war import BattleJoined, BattleSettled, ForceHeld, ForceReleased, Party, Sighted
from turnwright.orders.grammar import Slot
from turnwright.orders.war import Release
from turnwright.processors.meetings import standing_at, with_an_enemy
from turnwright.processors.ruling_files import all_or_none
from turnwright.processors.slots import one_of
from turnwright.processors.table import Events, Outcome, Receipt
from turnwright.processors.warfare import Presences, WarTable
from turnwright.projections.war import Belligerent, WarBoard, war_desk

RULINGS = Registry("order")
SLOTS: dict[str, Slot[Any]] = {"held": one_of("force in a battle called", lambda power, _: power.held)}


def inputs(presences: Presences) -> list[tuple[type, Function]]:
    return [(BattleJoined, partial(_join, presences)), (BattleSettled, _settle)]


def check_not_held(power: Belligerent, *forces: str) -> None:
    for force in forces:
        if force in power.held:
            raise Refusal(f"{force} is held in the battle {power.held[force]} until that is settled")


def unsettled(name: str, board: WarBoard) -> BattleJoined:
    desk = war_desk(board)
    if settled := names.same(name, desk.settled):
        raise Refusal(f"the battle {settled} has already been settled or called off")
    return desk.battles[names.choose(name, desk.battles, "unsettled battle in this campaign called")]


def still_held(battle: BattleJoined, board: WarBoard) -> list[Party]:
    return [party for party in battle.parties if board[party.power].held.get(party.force) == battle.battle]


@RULINGS.on
def release(order: Release, table: WarTable) -> Outcome:
    yield ForceReleased(order.power, order.force, table[order.power].held[order.force])
    return Receipt("it takes orders again")


def _join(presences: Presences, given: BattleJoined, table: WarTable) -> Events:
    """All that `engage` checked is checked again, since a mend or a replay may have changed it."""
    powers = (power for power in table.state.in_play() if power.name in given.sides)
    forces = {(each.power, each.force): each for power in powers for each in presences(power)}
    for party in given.parties:
        if (party.power, party.force) not in forces:
            raise Refusal(f"{party.power} has no force {party.force} with anything in it")
        check_not_held(table[party.power], party.force)
        if not standing_at(given.place, [forces[party.power, party.force]]):
            raise Refusal(f"{party.power}'s {party.force} is not at {given.place}")
    if not with_an_enemy([forces[party.power, party.force] for party in given.parties], table.world):
        raise Refusal("no two of these forces are at war")
    yield given
    cause = _cause("engage", given.battle)
    for party in given.parties:
        yield ForceHeld(party.power, party.force, given.battle, cause=cause)
        seen = forces[party.power, party.force]
        for foe in (power for power, side in given.sides.items() if side != given.sides[party.power]):
            last = table[foe].sightings.get(party.power, {}).get(party.force)
            if last is None or last.seen != seen:
                yield Sighted(foe, seen, table.turn, cause=cause)


def _settle(given: BattleSettled, table: WarTable) -> Events:
    battle, outcomes = unsettled(given.battle, table), all_or_none(given.text, table, lenient=given.lenient)
    yield given
    yield from outcomes
    releases = [ForceReleased(party.power, party.force, given.battle) for party in still_held(battle, table)]
    yield from because(_cause("settle" if given.text else "call off", given.battle), releases)


def _cause(verb: str, battle: str) -> Cause:
    return Cause("ruling", verb, reason=f"the battle {battle}")
