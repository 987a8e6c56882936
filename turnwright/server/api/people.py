"""People: their seats, links and sheets."""

from typing import Annotated

from fastapi import Path, Response
from pydantic import Field

from turnwright.commands import sheets
from turnwright.commands.answer import Answer, said
from turnwright.commands.people import applications, keys, seating
from turnwright.common.problems import Refusal
from turnwright.server.api.acting import Act
from turnwright.server.api.bodies import Body, Line, Text, Version, source
from turnwright.server.api.replies import reply, routes
from turnwright.server.seats import GM, Member
from turnwright.server.visits import COOKIE, WRITING, SignedIn, Visit
from turnwright.store.people import Person, Role

router = routes("people", "/api")

_Person = Annotated[int, Path(description="As the list of seats numbers them.")]


class Invitation(Body):
    name: Line | None = Field(None, description="A new person, who gets a link.")
    person: int | None = Field(None, description="In place of `name`, someone from one of your games.")
    role: Role = "player"
    power: Line | None = Field(None, description="With none, the player is asked for a sheet.")
    alone: bool = Field(False, description="Hand the power over: its other players lose their seats.")
    version: Version = None

    def guest(self, visit: Visit) -> str | Person:
        if self.person is None:
            return self.name or ""
        for person in seating.acquaintances(visit.store, visit.someone):
            if person.id == self.person:
                return person
        raise Refusal(f"nobody with the number {self.person} has a seat at a game of yours")


class Publicity(Body):
    public: bool


class Sheet(Text):
    version: Version = None


class Note(Body):
    note: str
    version: Version = None


@router.get("/me")
def me(visit: SignedIn) -> Response:
    person = visit.someone
    data = {"person": person.id, "name": person.name, "is_host": person.is_host}
    return reply(visit.request, Answer(data, said(person.name)))


@router.post("/me/link")
def renew_own_link(visit: SignedIn, act: Act) -> Response:
    """Ends your link and every session. A browser that asks is signed in again."""
    response = act(lambda store: seating.renew_own(store, visit.someone, visit.base_url))
    if visit.session:
        visit.set_cookie(response, keys.new_session(visit.store, visit.someone))
    return response


@router.delete("/me/session", dependencies=WRITING)
def sign_out(visit: SignedIn) -> Response:
    keys.sign_out(visit.store, visit.session or "")
    response = reply(visit.request, Answer({}, said("Signed out.")))
    response.delete_cookie(COOKIE)
    return response


@router.get("/games/{game}/seats")
def list_seats(seat: GM) -> Response:
    return reply(seat.visit.request, seating.seats(seat.store, seat.game))


@router.post("/games/{game}/seats")
def invite(body: Invitation, seat: GM, act: Act) -> Response:
    """Seats someone, or changes their seat. A new person's `link` is shown only in this answer."""
    guest, url = body.guest(seat.visit), seat.visit.base_url
    terms = body.role, body.power, url, body.alone, body.version
    return act(lambda store: seating.invite(store, seat.game, guest, *terms))


@router.delete("/games/{game}/seats/{person}")
def dismiss(person: _Person, seat: GM, act: Act, version: str | None = None) -> Response:
    """A link dies with its holder's last seat."""
    return act(lambda store: seating.dismiss(store, seat.game, person, version))


@router.post("/games/{game}/seats/{person}/link")
def renew_link(person: _Person, seat: GM, act: Act) -> Response:
    return act(lambda store: seating.renew(store, seat.game, person, seat.visit.someone, seat.visit.base_url))


@router.put("/games/{game}/public", dependencies=WRITING)
def publish(body: Publicity, seat: GM) -> Response:
    return reply(seat.visit.request, seating.publish(seat.store, seat.game, body.public))


@router.post("/games/{game}/sheets/check")
def check_sheet(body: Text, seat: Member) -> Response:
    """Checks and prices a sheet under this game's rules. Records nothing."""
    return reply(seat.visit.request, sheets.try_sheet(seat.store, seat.game, source("the sheet", body.text)))


@router.post("/games/{game}/sheets")
def send_sheet(body: Sheet, seat: Member, act: Act) -> Response:
    """Sends a sheet to the GM, for approval. `version` is that of the one it replaces, or empty if none."""
    if seat.is_gm:
        raise Refusal("a GM needs no approval, and adds a power directly")
    sheet = source("the sheet", body.text)
    return act(lambda store: applications.apply(store, seat.game, seat.visit.someone, sheet, body.version))


@router.get("/games/{game}/sheets")
def list_sheets(seat: GM) -> Response:
    """Those that wait, and with a `note` those that were sent back."""
    sheets = [
        {
            "person": person.id,
            "name": person.name,
            "text": sent.text,
            "note": sent.note or None,
            "version": sent.version,
        }
        for person, sent in applications.applications(seat.store, seat.game).items()
    ]
    return reply(seat.visit.request, Answer({"sheets": sheets}, said()))


@router.post("/games/{game}/sheets/{person}/approval")
def approve_sheet(person: _Person, body: Sheet, seat: GM, act: Act) -> Response:
    """The power joins from this text, which the GM may have changed, and that person plays it."""
    sheet = source("the sheet", body.text)
    return act(lambda store: applications.approve(store, seat.game, person, sheet, body.version))


@router.post("/games/{game}/sheets/{person}/return")
def return_sheet(person: _Person, body: Note, seat: GM, act: Act) -> Response:
    return act(lambda store: applications.send_back(store, seat.game, person, body.note, body.version))
