"""Opening a battle from a campaign's forces."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict

from msgspec import structs

from turnwright.battles.events import BattleOpened
from turnwright.battles.state import BattleContext, battlefield_of
from turnwright.campaign.forces.batches import check_not_held
from turnwright.campaign.forces.state import military_of
from turnwright.campaign.war import meetings
from turnwright.campaign.war.events import BattleJoined, Presence
from turnwright.campaign.war.meetings import presences
from turnwright.campaign.war.state import battles_in
from turnwright.campaign.war.warfare import Contingent, Muster
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.commands.war import battles
from turnwright.commands.war.campaign import Campaign, Named, file_for
from turnwright.commands.war.campaign_sync import follow_campaign, logged_name, numbered, shared_sides
from turnwright.common import names
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Problem, Refusal
from turnwright.common.versions import check_version, version_of
from turnwright.common.wording import listed
from turnwright.events import dice
from turnwright.game import playing, reading
from turnwright.history import History
from turnwright.reports.model import Bullets, Code, Item

if TYPE_CHECKING:
    from turnwright.store import Store


class _Plan(Frozen):
    place: str
    sides: dict[str, str]
    muster: Muster


class BattleFile(TypedDict):
    battle_file: str
    version: str


class HeldForce(TypedDict):
    power: str
    force: str


class Engaged(TypedDict):
    game: str
    battle: str
    place: str
    sides: dict[str, str]
    forces: list[HeldForce]


def meeting_places(store: "Store", game: str) -> dict[str, list[Presence]]:
    """Each place at which a battle could be opened, with the forces that would fight."""
    with reading(store, game) as history:
        warfare, context = history.system.tools.warfare, history.shared_context()
    return meetings.battlefields(context) if warfare else {}


@query(Permission.GM)
def battle_file(
    grant: Grant, game: str, place: str | None, forces: Sequence[Named] = ()
) -> Result[BattleFile]:
    """The file that `engage` would open, for the GM to edit first."""
    plan = _plan(Campaign.read(grant.store, game), place, forces)
    text = file_for(plan.muster).text
    return Result({"battle_file": text, "version": version_of(plan)}, untitled(Code(text)))


@command(Permission.GM, for_turn=True)
def engage(
    grant: Grant,
    game: str,
    place: str | None,
    forces: Sequence[Named] = (),
    name: str | None = None,
    file: Source | None = None,
    seed: str | None = None,
    version: str | None = None,
) -> Result[Engaged]:
    """With no forces named, all that have an enemy at the place take part. `version` is the file's."""
    with playing(grant.store, game, this_turn=True) as played:
        campaign = Campaign.of(played.log.name, played)
        plan = _plan(campaign, place, forces)
        why = (
            f"the forces at {plan.place} have changed since you looked, so no battle was opened; "
            "if you edited the battle file, make your changes in the new one"
        )
        check_version(version, version_of(plan), why, text=file and file.text)
        file = file or file_for(plan.muster)
        field = battles.as_battle(battles.battle_in_memory(file).context)
        warnings = _check_file(field, file, plan)
        games = grant.store.battles.games_of(campaign.name)
        name = _battle_name(grant.store, History(played.log), name and logged_name(name, games), plan, file)
        joined = BattleJoined(name, "", plan.sides, plan.place, plan.muster.parties)
        if battle := games.get(name):
            warnings.append(
                Problem(
                    f"{battle} was opened before, so it goes on from where it stopped, with the same dice"
                )
            )
        else:
            phrase = campaign.context.state.gm.phrase  # a repeatable campaign has repeatable battles
            seed = seed or (phrase and dice.derived_seed(phrase, name))
            battles.create_battle(
                grant.store, battle := name, file, seed=seed, shared=shared_sides(joined, field)
            )
            grant.store.battles.add(battle, campaign.name, name)
        with reading(grant.store, battle) as history:
            played.play(structs.replace(joined, head=history.head.hash.hex()))
    follow_campaign(grant.store, battle)
    return replace(_engaged(campaign.name, battle, joined), warnings=warnings)


def _plan(campaign: Campaign, place: str | None, named: Sequence[Named]) -> _Plan:
    forces = _named_forces(campaign, place, named) if named else _hostile_forces(campaign, place)
    sides = meetings.sides_of({each.power for each in forces}, campaign.context.world)
    if len(set(sides.values())) < 2:
        raise Refusal("no two of these forces are at war; `relation POWER to POWER is war` is a GM's order")
    contingents = [Contingent(sides[each.power], each) for each in forces]
    return _Plan(forces[0].place or "", sides, campaign.warfare.muster(contingents, campaign.context))


def _hostile_forces(campaign: Campaign, place: str | None) -> list[Presence]:
    if place is None:
        raise Refusal("name a place, or the forces that are to fight")
    context = campaign.context
    everywhere = [each for power in context.state.in_play() for each in presences(power)]
    place = names.choose(place, dict.fromkeys(each.place for each in everywhere if each.place), "force at")
    there = meetings.standing_at(place, everywhere)
    if hostile := meetings.with_an_enemy(meetings.free(there, context), context.world):
        return hostile
    for each in meetings.with_an_enemy(there, context.world):
        check_not_held(military_of(context[each.power]), each.force)
    raise Refusal(f"no forces at {place} are at war with each other")


def _named_forces(campaign: Campaign, place: str | None, named: Sequence[Named]) -> list[Presence]:
    forces = list({(each.power, each.force): each for each in map(campaign.force, named)}.values())
    for each in forces:
        check_not_held(military_of(campaign.context[each.power]), each.force)
        if not campaign.context.world.roster[each.power]:
            raise Refusal(f"{each.power} is retired")
        if each.place is None:
            raise Refusal(f"{each.force} is between places")
        place = place or each.place
        if names.key(each.place) != names.key(place):
            raise Refusal(f"{each.force} is at {each.place}, and not at {place}")
    return forces


def _check_file(field: BattleContext, file: Source, plan: _Plan) -> list[Problem]:
    """An edited file may leave a batch out, which is worth a warning, but not put it on another side."""
    units = battlefield_of(field).units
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
        Problem(f"there is no unit {name}, so what it stands for will lose nothing", file=file.name)
        for name in absent
    ]


def _battle_name(store: "Store", campaign: History, wanted: str | None, plan: _Plan, file: Source) -> str:
    """A name that is new to the store and the campaign, or that of this very battle, if it was undone."""
    used = [*store.games(), *(each.battle for each in campaign.battles_ever_joined())]
    undone = list(_undone_alike(store, campaign, plan, file))
    if wanted is None:
        usual = numbered(f"{campaign.name}-{plan.place}-{campaign.turn}")
        wanted = next(name for name in usual if names.same(name, undone) or not names.same(name, used))
    name = names.checked(wanted, "battle")
    if taken_up := names.same(name, undone):
        return taken_up
    if names.same(name, used):
        raise Refusal(f"there is already a game {names.quoted(name)}; give another name")
    return name


def _undone_alike(store: "Store", campaign: History, plan: _Plan, file: Source) -> Iterator[str]:
    """The battles whose opening was undone, and which the same powers fought from the same file."""
    known, games = battles_in(campaign.context()), store.battles.games_of(campaign.name)
    for joined in campaign.battles_ever_joined():
        name = joined.battle
        if (
            name in games
            and name not in (*known.under_way, *known.settled)
            and joined.sides == plan.sides
            and all(  # and not a namesake
                structs.replace(joined, sides={power: side}) in campaign.battles_ever_joined(power)
                for power, side in plan.sides.items()
            )
            and _was_opened_from(store, games[name], file)
        ):
            yield name


def _was_opened_from(store: "Store", battle: str, file: Source) -> bool:
    with reading(store, battle) as history:
        return BattleOpened(file.text) in (entry.event for entry in history.entries(kinds=["battle.opened"]))


def _engaged(game: str, battle: str, joined: BattleJoined) -> Result[Engaged]:
    held = [Item(f"{party.force} ({party.power})") for party in joined.parties]
    document = untitled(
        f"Opened the battle {battle}. Until it is settled, it holds these forces at {joined.place}:",
        Bullets(held),
    )
    advice = "\n".join(
        shlex.join(["turnwright", "battle", *words])
        for words in (["run", battle, "--to-end"], ["result", game, battle])
    )
    forces: list[HeldForce] = [{"power": party.power, "force": party.force} for party in joined.parties]
    data: Engaged = {
        "game": game,
        "battle": battle,
        "place": joined.place,
        "sides": joined.sides,
        "forces": forces,
    }
    return Result(data, document, advice=advice)
