"""Overviews of games: only what is public, and the asker's own part in each."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypedDict

from turnwright import __version__
from turnwright.battles import allies
from turnwright.campaign.war.events import Presence
from turnwright.campaign.war.state import battles_in
from turnwright.commands.actors import Access, AccessRole, Grant
from turnwright.commands.declaring import query
from turnwright.commands.people.access import access_to, battles_joined, battles_of, roles_of
from turnwright.commands.permissions import Permission
from turnwright.commands.play.commanders import Commander
from turnwright.commands.results import Result, untitled
from turnwright.commands.rules.editions import edition
from turnwright.commands.war import aftermath
from turnwright.commands.war.engage import battle_file, meeting_places
from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.game import reading
from turnwright.history import Moment
from turnwright.processors.context import AnyContext
from turnwright.reports.model import Table
from turnwright.store import Store
from turnwright.systems import System, all_systems

GAMES_A_PAGE = 24


class GameInfo(TypedDict):
    game: str
    system: str
    title: str
    is_battle: bool
    turn: Turn
    line: int
    ended: str | None
    archived: bool
    held: Turn | None  # it has run, and only the GM sees its results yet
    powers: list[str]
    role: AccessRole
    power: str | None
    ally: str | None


class Games(TypedDict):
    games: list[GameInfo]


class Shelf(NamedTuple):
    """One page of a person's games."""

    games: list[GameInfo]
    page: int  # from 1
    pages: int
    archived: int  # how many of all their games are


class _Settled(TypedDict, total=False):
    settled: bool  # only the GM is told


class BattleInfo(GameInfo, _Settled):
    place: str


class Battles(TypedDict):
    battles: list[BattleInfo]
    meetings: dict[str, list[Presence]]


class InstalledRulebook(TypedDict):
    name: str
    title: str
    system: str
    is_battle: bool
    is_starter: bool
    about: str  # a sentence on a starter game


class InstalledRulebooks(TypedDict):
    rulebooks: list[InstalledRulebook]


class Health(TypedDict):
    status: Literal["ok"]
    version: str


@dataclass(frozen=True)
class Overview:
    access: Access
    system: System
    context: AnyContext  # as the asker may know it, and not to be changed
    place: Moment
    first_turn: Turn
    is_archived: bool
    held: Turn | None

    @property
    def power(self) -> str | None:
        """The asker's power, unless a rewind has undone its joining."""
        return self.access.power if self.access.power in self.context.world.roster else None

    def commander(self, power: str) -> Commander:
        """Whose orders the asker writes for a power or side. On a shared side, a player's are an ally's."""
        ally = self.access.ally
        return Commander(power, ally if ally in allies.senders(power, self.context) else None)

    @property
    def commanders(self) -> list[Commander]:
        """Each power or side that the asker knows, and after a shared side each of its allies."""
        return [
            Commander(power, ally)
            for power in self.context.world.roster
            for ally in (None, *allies.senders(power, self.context))
        ]

    @cached_property
    def turns_run(self) -> list[Turn]:
        calendar = self.context.calendar
        count = calendar.ordinal(self.place.turn) - calendar.ordinal(self.first_turn)
        return [calendar.add(self.first_turn, n) for n in range(count)]

    def view(self) -> GameInfo:
        world = self.context.world
        return {
            "game": self.access.game,
            "system": self.system.name,
            "title": self.context.rules.title,
            "is_battle": self.system.combat is not None,
            "turn": self.place.turn,
            "line": self.place.line,
            "ended": world.ended or None,
            "archived": self.is_archived,
            "held": self.held,
            "powers": [name for name, in_play in world.roster.items() if in_play],
            "role": self.access.role,
            "power": self.power,
            "ally": self.power and self.commander(self.power).ally,
        }


def _overview(store: Store, access: Access) -> Overview:
    with reading(store, access.game) as history:
        context = history.shared_context() if access.sees_all else history.view(access.power or "")
        hold = history.log.hold()
        return Overview(
            access,
            history.system,
            context,
            history.place,
            history.started.turn,
            history.log.is_archived,
            hold.turn if hold else None,
        )


@query(Permission.ONLOOKER, opens=True)
def of_game(grant: Grant, game: str) -> Overview:
    return _overview(grant.store, grant.access)


@query(Permission.ONLOOKER)
def game_info(grant: Grant, game: str) -> Result[GameInfo]:
    return Result(of_game.using(grant, game).view(), untitled())


@query(Permission.ANYONE)
def roles(grant: Grant) -> dict[str, AccessRole]:
    """What the actor is at each game that they may know of."""
    if grant.is_owner:
        return dict.fromkeys(grant.store.games(), "gm")
    return roles_of(grant.store, grant.person)


def _listed(grant: Grant) -> dict[str, AccessRole]:
    """A campaign's battles are found through it, and are left out for its GM."""
    known, campaigns = roles.using(grant), grant.store.battles.campaigns()
    return {game: role for game, role in known.items() if known.get(campaigns.get(game, "")) != "gm"}


def _infos(grant: Grant, games: Iterable[str]) -> list[GameInfo]:
    accesses = (
        Access(game, "gm") if grant.is_owner else access_to(grant.store, game, grant.person) for game in games
    )
    return [_overview(grant.store, access).view() for access in accesses if access]


@query(Permission.ANYONE)
def shelf(grant: Grant, archived: bool = False, page: int = 1, find: str = "") -> Shelf:
    """The games in play or the archived ones, whose names hold `find`. One's own come first, newest first."""
    listed, put_away = _listed(grant), grant.store.archived_games()
    found = [game for game in reversed(listed) if (game in put_away) == archived]
    found.sort(key=lambda game: listed[game] == "onlooker")
    if part := names.key(find):
        found = [game for game in found if part in names.key(game)]
    pages = max(1, math.ceil(len(found) / GAMES_A_PAGE))
    page = min(max(page, 1), pages)
    shown = found[(page - 1) * GAMES_A_PAGE : page * GAMES_A_PAGE]
    return Shelf(_infos(grant, shown), page, pages, len(put_away.intersection(listed)))


@query(Permission.ANYONE)
def games(grant: Grant) -> Result[Games]:
    found = _infos(grant, _listed(grant))
    rows = [[each["game"], each["title"], each["turn"], each["power"] or each["role"]] for each in found]
    return Result({"games": found}, untitled(Table(["Game", "Rules", "Open turn", "You"], rows)))


@query(Permission.PLAYER_OR_GM, opens=True)
def battles(grant: Grant, game: str) -> Result[Battles]:
    """The asker's battles, the latest first. The GM also learns which are settled, and where foes meet."""
    campaign = grant.access
    seen = _overview(grant.store, campaign)
    under_way, games = battles_in(seen.context).under_way, grant.store.battles.games_of(campaign.game)
    joined = {games.get(each.battle): each for each in battles_joined(grant.store, campaign.game)}
    found: list[BattleInfo] = []
    for battle in reversed(list(battles_of(grant.store, campaign))):
        opened, settled = joined[battle.game], _Settled()
        if campaign.role == "gm":
            settled["settled"] = opened.battle not in under_way
        found.append({**_overview(grant.store, battle).view(), "place": opened.place, **settled})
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


@query(Permission.ANYONE)
def health(grant: Grant) -> Result[Health]:
    """Raises `Unavailable` if the store cannot be read."""
    grant.store.games()
    return Result({"status": "ok", "version": __version__}, untitled())


@query(Permission.GAME_CREATOR)
def rulebooks(grant: Grant) -> Result[InstalledRulebooks]:
    found = [_installed(name, system) for system in all_systems() for name in system.rulebook_names]
    return Result({"rulebooks": found}, untitled())


def _installed(name: str, system: System) -> InstalledRulebook:
    rules, workshop = edition(name).rules(), system.tools.workshop
    return {
        "name": name,
        "title": rules.title,
        "system": system.name,
        "is_battle": system.combat is not None,
        "is_starter": workshop is not None,
        "about": workshop.about(rules) if workshop else "",
    }
