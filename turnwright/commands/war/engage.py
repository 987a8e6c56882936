"""Opening a battle from a campaign's forces.

The battle and the campaign are two games, written one after the other. If the second write fails, the same
command finds the battle that the first one made, and takes it up.
"""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, cast

from turnwright.battles.events import BattleOpened
from turnwright.battles.state import field_of
from turnwright.commands.answer import Answer, Source, said
from turnwright.commands.war import battles
from turnwright.commands.war.campaign import Campaign, Named, file_for
from turnwright.common import limits, names
from turnwright.common.problems import Problem, Refusal
from turnwright.common.wording import listed
from turnwright.events import dice
from turnwright.events.war import BattleJoined, Presence
from turnwright.game import playing, reading
from turnwright.processors import meetings
from turnwright.processors.engagements import check_not_held
from turnwright.processors.warfare import Contingent, Muster, WarTable
from turnwright.projections.war import war_desk
from turnwright.reports.model import Bullets, Code, Item
from turnwright.store.battles import Origin, add_battle

if TYPE_CHECKING:
    from turnwright.store import Store


@dataclass(frozen=True)
class _Plan:
    place: str
    sides: dict[str, str]
    muster: Muster


def meeting_places(store: "Store", game: str) -> dict[str, list[Presence]]:
    """Each place at which a battle could be opened, with the forces that would fight."""
    with reading(store, game) as history:
        warfare, table = history.system.warfare, cast(WarTable, history.table())
    if warfare is None:
        return {}
    free = meetings.free(
        (each for power in table.state.in_play() for each in warfare.presences(power)), table
    )
    places = {names.key(each.place): each.place for each in free if each.place}.values()
    hostile = {
        place: meetings.with_an_enemy(meetings.standing_at(place, free), table.world) for place in places
    }
    return {place: forces for place, forces in hostile.items() if forces}


def battle_file(store: "Store", game: str, place: str | None, forces: Sequence[Named] = ()) -> Answer:
    """The file that `engage` would open, for the GM to edit first."""
    text = file_for(_plan(Campaign.read(store, game), place, forces).muster).text
    return Answer({"battle_file": text}, said(Code(text)))


def engage(
    store: "Store",
    game: str,
    place: str | None,
    forces: Sequence[Named] = (),
    name: str | None = None,
    file: Source | None = None,
    seed: str | None = None,
) -> Answer:
    """With no forces named, all that have an enemy at the place take part."""
    campaign = Campaign.read(store, game)
    plan = _plan(campaign, place, forces)
    file = file or file_for(plan.muster)
    warnings = _check_file(file, plan)
    name = _battle_name(store, campaign, name, plan, file)
    if not names.same(name, store.games()):
        phrase = campaign.table.state.desk.phrase  # a repeatable campaign has repeatable battles
        seed = seed or (phrase and dice.derived_seed(phrase, name))
        battles.open_battle(store, name, file, seed=seed)
        add_battle(store, name, Origin(campaign.name, name))
    else:
        warnings.append(Problem(f"{name} was opened before, and is taken up as it stands, with its own dice"))
    with reading(store, name) as history:
        joined = BattleJoined(
            history.name, history.head.hash.hex(), plan.sides, plan.place, plan.muster.parties
        )
    with playing(store, game) as locked:
        if _plan(Campaign.of(campaign.name, locked), place, forces) != plan:
            raise Refusal(f"the forces at {plan.place} changed meanwhile, so none is held; try again")
        locked.play(joined)
    return replace(_engaged(campaign.name, joined), warnings=warnings)


def _plan(campaign: Campaign, place: str | None, named: Sequence[Named]) -> _Plan:
    forces = _named_forces(campaign, place, named) if named else _hostile_forces(campaign, place)
    sides = meetings.sides_of({each.power for each in forces}, campaign.table.world)
    if len(set(sides.values())) < 2:
        raise Refusal("no two of these forces are at war; `relation POWER to POWER is war` is a GM's order")
    contingents = [Contingent(sides[each.power], each) for each in forces]
    return _Plan(forces[0].place or "", sides, campaign.warfare.muster(contingents, campaign.table))


def _hostile_forces(campaign: Campaign, place: str | None) -> list[Presence]:
    if place is None:
        raise Refusal("name a place, or the forces that are to fight")
    table = campaign.table
    everywhere = [each for power in table.state.in_play() for each in campaign.warfare.presences(power)]
    place = names.choose(place, dict.fromkeys(each.place for each in everywhere if each.place), "force at")
    there = meetings.standing_at(place, everywhere)
    if hostile := meetings.with_an_enemy(meetings.free(there, table), table.world):
        return hostile
    for each in meetings.with_an_enemy(there, table.world):
        check_not_held(table[each.power], each.force)
    raise Refusal(f"no forces at {place} are at war with each other")


def _named_forces(campaign: Campaign, place: str | None, named: Sequence[Named]) -> list[Presence]:
    forces = list({(each.power, each.force): each for each in map(campaign.force, named)}.values())
    for each in forces:
        check_not_held(campaign.table[each.power], each.force)
        if not campaign.table.world.roster[each.power]:
            raise Refusal(f"{each.power} is retired")
        if each.place is None:
            raise Refusal(f"{each.force} is between places")
        place = place or each.place
        if names.key(each.place) != names.key(place):
            raise Refusal(f"{each.force} is at {each.place}, and not at {place}")
    return forces


def _check_file(file: Source, plan: _Plan) -> list[Problem]:
    """An edited file may leave a batch out, which is worth a warning, but not put it on another side."""
    units = field_of(battles.as_battle(battles.rehearse_battle(file).table)).units
    if missing := [
        side
        for side in dict.fromkeys(plan.sides.values())
        if all(unit.side != side for unit in units.values())
    ]:
        raise Refusal(f"{file.name} has no units on the side {listed(missing)}")
    sides = {name: plan.sides[party.power] for party in plan.muster.parties for name in party.batches}
    if turned := [name for name, side in sides.items() if name in units and units[name].side != side]:
        raise Refusal(f"{file.name} has {listed(turned)} on another side than its nation's")
    absent = (name for name in sides if name not in units)
    return [
        Problem(f"there is no unit {name}, so its batch will lose nothing", file=file.name) for name in absent
    ]


def _battle_name(store: "Store", campaign: Campaign, wanted: str | None, plan: _Plan, file: Source) -> str:
    """A name that no game has, or that of this very battle, opened before and not yet in the campaign."""
    desk, games = war_desk(campaign.table), store.games()

    def serves(name: str) -> bool:
        if names.same(name, [*desk.battles, *desk.settled]):
            return False
        return not names.same(name, games) or _was_opened_from(store, name, file)

    if wanted is None:
        usual = f"{campaign.name}-{plan.place}-{campaign.table.turn}"[: limits.NAME_LENGTH - 5]
        return next(filter(serves, (f"{usual}-{n}" if n > 1 else usual for n in count(1))))
    if not serves(wanted := names.checked(wanted, "battle")):
        raise Refusal(f"there is already a game {names.quoted(wanted)}")
    return wanted


def _was_opened_from(store: "Store", name: str, file: Source) -> bool:
    with reading(store, name) as history:
        return BattleOpened(file.text) in (entry.event for entry in history.entries(kinds=["battle.opened"]))


def _engaged(game: str, joined: BattleJoined) -> Answer:
    held = [Item(f"{party.force} ({party.power})") for party in joined.parties]
    battle = shlex.quote(joined.battle)
    document = said(
        f"Opened the battle {joined.battle}. Until it is settled, it holds these forces at {joined.place}:",
        Bullets(held),
    )
    advice = f"turnwright battle run {battle} --to-end\nturnwright battle result {shlex.quote(game)} {battle}"
    forces = [{"power": party.power, "force": party.force} for party in joined.parties]
    data = {"game": game, "battle": joined.battle, "place": joined.place, "sides": joined.sides}
    return Answer(data | {"forces": forces}, document, advice=advice)
