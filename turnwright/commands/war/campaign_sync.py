"""A battle belongs to one campaign, and takes orders only while that campaign waits for its result."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import TYPE_CHECKING

from turnwright.battles.events import BattleClosed, BattleReopened, SideShared
from turnwright.battles.state import BattleContext, battlefield_of
from turnwright.campaign.war.events import BattleJoined, BattleSettled
from turnwright.commands.war.battles import as_battle
from turnwright.common import limits, names
from turnwright.events.base import Event
from turnwright.game import atomic, playing, reading
from turnwright.history import History

if TYPE_CHECKING:
    from turnwright.store import Store


@atomic
def follow_campaign(store: "Store", game: str) -> None:
    """Bring a campaign's battles, or one battle, into line with the campaign's history as it now stands.

    Call it after any change to the past of either. It writes nothing where all is in line already.
    """
    origin = store.battles.origin_of(game)
    games = {origin.name: game} if origin else store.battles.games_of(game)
    if not games:
        return
    with reading(store, origin.campaign if origin else game) as history:
        awaited = _awaited(history)
    for name, battle in games.items():
        with reading(store, battle) as history:
            changes = list(_changes(as_battle(history.context()), awaited.get(name)))
        if changes:
            with playing(store, battle) as played:
                for change in changes:
                    played.play(change)


def follow_own_campaign(store: "Store", game: str) -> None:
    """`follow_campaign`, if the game is a battle. One from an older store or export may be out of line."""
    if store.battles.origin_of(game):
        follow_campaign(store.in_full(), game)


def name_for_copy(campaign: str, battle: str, taken: list[str]) -> str:
    """What to call the game of a battle in a copy of its campaign."""
    return next(name for name in numbered(f"{campaign}-{battle}") if not names.same(name, taken))


def numbered(name: str) -> Iterator[str]:
    """The name, cut to leave room for a number, and then the same with -2, -3 and so on."""
    name = name[: limits.NAME_LENGTH - 5].rstrip()
    yield name
    yield from (f"{name}-{number}" for number in count(2))


def logged_name(text: str, games: Mapping[str, str]) -> str:
    """A battle's name in its campaign's log, given either that or the name of its game."""
    by_game = {game: name for name, game in games.items()}
    game = names.same(text, by_game)
    return by_game[game] if game else text


def shared_sides(joined: BattleJoined, battle: BattleContext) -> Iterator[SideShared]:
    """Who commands which units where allies share a side. The first ally gets any that the GM added."""
    owners = {unit: party.power for party in joined.parties for unit in party.batches}
    for side in battle.world.roster:
        allies = [power for power, its_side in joined.sides.items() if its_side == side]
        if len(allies) > 1:
            units = [unit.name for unit in battlefield_of(battle).units.values() if unit.side == side]
            yield SideShared(
                side,
                {ally: tuple(u for u in units if owners.get(u, allies[0]) == ally) for ally in allies},
            )


def _awaited(campaign: History) -> dict[str, BattleJoined]:
    awaited = {}
    for entry in campaign.entries(kinds=["battle_joined", "battle_settled"]):
        if isinstance(entry.event, BattleJoined):
            awaited[entry.event.battle] = entry.event
        elif isinstance(entry.event, BattleSettled):
            del awaited[entry.event.battle]
    return awaited


def _changes(battle: BattleContext, awaited: BattleJoined | None) -> Iterator[Event]:
    if awaited is None:
        if not battle.world.ended:
            yield BattleClosed()
        return
    if battle.world.closed:
        yield BattleReopened()
    yield from (each for each in shared_sides(awaited, battle) if battle[each.power].allies != each.allies)
