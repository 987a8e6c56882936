"""A campaign's battles, as far as the asker has a part in them, and the campaign of a battle."""

from dataclasses import replace
from typing import TypedDict

from turnwright.campaign.war.events import Presence
from turnwright.campaign.war.state import battles_in
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.people.access import access_to, battles_joined, battles_of
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.commands.views.overview import GameInfo, overview_of
from turnwright.commands.war import aftermath
from turnwright.commands.war.engage import battle_file, meeting_places
from turnwright.reports.model import Table
from turnwright.store import Store


class _Settled(TypedDict, total=False):
    settled: bool  # only the GM is told


class BattleInfo(GameInfo, _Settled):
    place: str


class Battles(TypedDict):
    battles: list[BattleInfo]
    meetings: dict[str, list[Presence]]


@query(Permission.PLAYER_OR_GM, opens=True)
def battles(grant: Grant, game: str) -> Result[Battles]:
    """The asker's battles, the latest first. The GM also learns which are settled, and where foes meet."""
    campaign = grant.access
    seen = overview_of(grant.store, campaign)
    under_way, games = battles_in(seen.context).under_way, grant.store.battles.games_of(campaign.game)
    joined = {games.get(each.battle): each for each in battles_joined(grant.store, campaign.game)}
    found: list[BattleInfo] = []
    for battle in reversed(list(battles_of(grant.store, campaign))):
        opened, settled = joined[battle.game], _Settled()
        if campaign.role == "gm":
            settled["settled"] = opened.battle not in under_way
        found.append({**overview_of(grant.store, battle).view(), "place": opened.place, **settled})
    rows = [[each["game"], each["place"], each["ended"] or f"{each['turn']} is open"] for each in found]
    data: Battles = {
        "battles": found,
        "meetings": meeting_places(grant.store, campaign.game) if campaign.role == "gm" else {},
    }
    return Result(data, untitled(Table(["Battle", "Moment", "State"], rows)))


@query(Permission.PLAYER_OR_GM, opens=True)
def battles_with_papers(grant: Grant, game: str) -> dict[str, object]:
    """`battles`, and for the GM each meeting's battle file and each unsettled result, all at one moment."""

    def read(store: Store) -> dict[str, object]:
        now = replace(grant, open_store=lambda: store)
        war = battles.using(now, game).data
        unsettled = (each["game"] for each in war["battles"] if each.get("settled") is False)
        return {
            **war,
            "files": {place: battle_file.using(now, game, place).data for place in war["meetings"]},
            "results": {name: aftermath.result.using(now, game, name).data for name in unsettled},
        }

    return grant.store.transact(read)


@query(Permission.PLAYER_OR_GM, opens=True)
def battle_games(grant: Grant, game: str) -> dict[str, str]:
    """The game of each of the actor's battles, by the name that the campaign's log gives it."""
    games = grant.store.battles.games_of(game)
    own = {battle.game for battle in battles_of(grant.store, grant.access)} if games else set()
    return {name: each for name, each in games.items() if each in own}


@query(Permission.ONLOOKER)
def campaign_of(grant: Grant, game: str) -> str | None:
    """The campaign that a battle belongs to, if the actor has a seat there."""
    origin = grant.store.battles.origin_of(game)
    access = origin and access_to(grant.store, origin.campaign, grant.person)
    return access.game if access and access.role != "onlooker" else None
