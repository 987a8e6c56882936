"""A battle as its campaign sees it: forces are held when it is joined, and let go when it is settled."""

from typing import Any

from turnwright.campaign.forces.batches import check_not_held
from turnwright.campaign.forces.events import ForceHeld, ForceReleased
from turnwright.campaign.forces.state import military_of
from turnwright.campaign.war.accounts import BattleFought
from turnwright.campaign.war.events import BattleJoined, BattlesCalled, BattleSettled, Party, Sighted
from turnwright.campaign.war.meetings import presences, standing_at, with_an_enemy
from turnwright.campaign.war.state import Sightings, battles_in
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.events.base import Cause, because
from turnwright.orders.arguments import ArgumentType
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.processors.arguments import one_of
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Inputs, Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.processors.ruling_files import all_or_none
from turnwright.processors.turn import check_turn
from turnwright.projections.view import AnyView

INPUTS = Inputs()
RULINGS = Orders()
ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "held": one_of("force in a battle called", lambda power, _: military_of(power).held)
}


def unsettled(name: str, view: AnyView) -> BattleJoined:
    battles = battles_in(view)
    if settled := names.same(name, battles.settled):
        raise Refusal(f"the battle {settled} has already been settled or called off")
    return battles.under_way[
        names.choose(name, battles.under_way, "unsettled battle in this campaign called")
    ]


def still_held(battle: BattleJoined, view: AnyView) -> list[Party]:
    return [
        party
        for party in battle.parties
        if military_of(view[party.power]).held.get(party.force) == battle.battle
    ]


class Release(PowerRuling):
    forms = ("release {power} {force:held}" + REASON,)
    force: str


@RULINGS.on
def release(order: Release, context: AnyContext) -> Outcome:
    yield ForceReleased(order.power, order.force, military_of(context[order.power]).held[order.force])
    return Receipt("it takes orders again")


@INPUTS.on
def join(given: BattleJoined, context: AnyContext) -> Events:
    """Hold the forces that go into a battle. `engage`'s checks are repeated, for mends and replays."""
    powers = (power for power in context.state.in_play() if power.name in given.sides)
    forces = {(each.power, each.force): each for power in powers for each in presences(power)}
    for party in given.parties:
        if (party.power, party.force) not in forces:
            raise Refusal(f"{party.power} has no force {party.force} with anything in it")
        check_not_held(military_of(context[party.power]), party.force)
        if not standing_at(given.place, [forces[party.power, party.force]]):
            raise Refusal(f"{party.power}'s {party.force} is not at {given.place}")
    if not with_an_enemy([forces[party.power, party.force] for party in given.parties], context.world):
        raise Refusal("no two of these forces are at war")
    yield given
    cause = _cause("engage", given.battle)
    for party in given.parties:
        yield ForceHeld(party.power, party.force, given.battle, cause=cause)
        seen = forces[party.power, party.force]
        for foe in (power for power, side in given.sides.items() if side != given.sides[party.power]):
            last = Sightings.of(context[foe]).last.get(party.power, {}).get(party.force)
            if last is None or last.seen != seen:
                yield Sighted(foe, seen, context.turn, cause=cause)


@INPUTS.on
def settle(given: BattleSettled, context: AnyContext) -> Events:
    battle, outcomes = (
        unsettled(given.battle, context),
        all_or_none(given.text, context, lenient=given.lenient),
    )
    yield given
    if ending := given.ending:
        yield BattleFought(battle.place, battle.sides, ending.winner, battle.battle, ending.is_broken_off)
    yield from outcomes
    releases = [
        ForceReleased(party.power, party.force, given.battle) for party in still_held(battle, context)
    ]
    yield from because(_cause("settle" if given.text else "call off", given.battle), releases)


@INPUTS.on
def call(given: BattlesCalled, context: AnyContext) -> Events:
    check_turn(given.turn, context)
    yield given


def _cause(verb: str, battle: str) -> Cause:
    return Cause("ruling", verb, reason=f"the battle {battle}")
