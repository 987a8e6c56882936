"""A visit to one game, and the dependencies by which a route says who may use it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from fastapi import Depends, HTTPException, Path

from turnwright.commands.people.access import Access, access_to, may_create
from turnwright.commands.people.overview import Glance, glance
from turnwright.common import names
from turnwright.server.addresses import game_path, named_by
from turnwright.server.visits import AnyVisit, SignedIn, Visit
from turnwright.store import Store

_Name = Annotated[str, Path(description="A name, in any letter case, with `:` for any `/` in it.")]


@dataclass(frozen=True)
class Seated:
    visit: Visit
    access: Access
    subject: str = ""  # the power that the route names, if it names one

    @property
    def store(self) -> Store:
        return self.visit.store

    @property
    def game(self) -> str:
        return self.access.game

    @property
    def is_gm(self) -> bool:
        return self.access.role == "gm"

    @property
    def ally(self) -> str | None:
        """In a battle, the campaign's power that the player commands, which may share its side."""
        return self.access.ally

    @property
    def path(self) -> str:
        return game_path(self.game)

    @property
    def viewer(self) -> str | None:
        """As commands take it, where None is the GM. So anyone else without a power is refused."""
        if not (self.is_gm or self.access.power):
            raise self.refusal("that is for the GM and the players who have a power")
        return self.access.power

    @cached_property
    def glance(self) -> Glance:
        """The game as it stood when this request first asked."""
        return glance(self.store, self.access)

    def refusal(self, message: str) -> HTTPException:
        self.visit.someone  # noqa: B018  whoever has not signed in is asked to
        return HTTPException(403, message)


def _onlooker(game: _Name, visit: AnyVisit) -> Seated:
    access = access_to(visit.store, named_by(game), visit.person)
    if access is None:
        visit.someone  # noqa: B018  whoever has not signed in is asked to
        raise HTTPException(404, f"you have no seat at a game called {names.quoted(named_by(game))}")
    return Seated(visit, access)


Onlooker = Annotated[Seated, Depends(_onlooker)]


def _member(seat: Onlooker) -> Seated:
    if seat.access.role == "onlooker":
        raise seat.refusal("that is for those who have a seat at this game")
    return seat


def _reader(seat: Onlooker) -> Seated:
    seat.viewer  # noqa: B018  it refuses whoever may know nothing but the bulletin
    return seat


def _gm(seat: Onlooker) -> Seated:
    if not seat.is_gm:
        raise seat.refusal("that is for the GM")
    return seat


Member = Annotated[Seated, Depends(_member)]
Reader = Annotated[Seated, Depends(_reader)]
GM = Annotated[Seated, Depends(_gm)]


def _neighbour(power: _Name, seat: Reader) -> Seated:
    return replace(seat, subject=named_by(power))


Neighbour = Annotated[Seated, Depends(_neighbour)]  # the route must pass `viewer` on, since books may be shut


def _owner(seat: Neighbour) -> Seated:
    if seat.viewer and not names.same(seat.subject, [seat.viewer]):
        raise seat.refusal("that is for the GM and that power's own player")
    return seat


Owner = Annotated[Seated, Depends(_owner)]


def _founder(visit: SignedIn) -> Visit:
    if not may_create(visit.store, visit.person):
        raise HTTPException(403, "that is for the host, and for those who are already the GM of a game")
    return visit


Founder = Annotated[Visit, Depends(_founder)]
