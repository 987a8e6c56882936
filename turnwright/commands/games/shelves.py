"""The games that someone may know of, all at once or a page at a time."""

import math
from collections.abc import Iterable
from typing import NamedTuple, TypedDict

from turnwright.commands.actors import Access, AccessRole, Grant
from turnwright.commands.declaring import query
from turnwright.commands.people.access import access_to, roles_of
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.commands.views.overview import GameInfo, overview_of
from turnwright.common import names
from turnwright.reports.model import Table

GAMES_A_PAGE = 24


class Games(TypedDict):
    games: list[GameInfo]


class Shelf(NamedTuple):
    """One page of a person's games."""

    games: list[GameInfo]
    page: int  # from 1
    pages: int
    archived: int  # how many of all their games are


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
    return [overview_of(grant.store, access).view() for access in accesses if access]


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
