"""People: their seats, links and sheets."""

from typing import Annotated

from fastapi import Path, Response
from pydantic import Field

from turnwright.commands.actors import Actor
from turnwright.commands.founding import sheets
from turnwright.commands.people import applications, keys, retiring, seating
from turnwright.commands.results import AnyResult
from turnwright.server.api.bodies import Body, GameName, Line, Placed, Text, Version, source
from turnwright.server.api.replies import reply
from turnwright.server.api.routing import Routes
from turnwright.server.context import COOKIE, AnyRequest
from turnwright.store.people import Role

routes = Routes("people", "/api")

_Person = Annotated[int, Path(description="As the list of seats numbers them.")]


class Invitation(Body):
    name: Line | None = Field(None, description="A new person, who gets a link.")
    person: int | None = Field(None, description="In place of `name`, someone from one of your games.")
    role: Role = "player"
    power: Line | None = Field(
        None, description="Left out, a seated player keeps theirs. With null, they are asked for a sheet."
    )
    alone: bool = Field(False, description="Hand the power over: its other players lose their seats.")
    version: Version = None

    @property
    def guest(self) -> str | int:
        return self.name or "" if self.person is None else self.person


class Retirement(Placed):
    power: Line
    retired: bool = Field(description="False restores a power that was retired.")
    reason: Line


class Publicity(Body):
    public: bool


class Sheet(Text):
    version: Version = None


class Note(Body):
    note: str
    version: Version = None


@routes.get("/me", keys.identity)
def me(actor: Actor) -> AnyResult:
    return keys.identity(actor)


@routes.post("/me/link", seating.renew_own)
def renew_own_link(actor: Actor, context: AnyRequest) -> Response:
    """Ends your link and every session. A browser that asks is signed in again."""
    response = reply(context.request, seating.renew_own(actor, context.base_url))
    if context.session and context.person:
        context.set_cookie(response, keys.new_session(context.site.store, context.person))
    return response


@routes.delete("/me/session", keys.sign_out)
def sign_out(actor: Actor, context: AnyRequest) -> Response:
    response = reply(context.request, keys.sign_out(actor, context.session or ""))
    response.delete_cookie(COOKIE)
    return response


@routes.get("/games/{game}/seats", seating.seats)
def list_seats(actor: Actor, game: GameName) -> AnyResult:
    return seating.seats(actor, game)


@routes.post("/games/{game}/seats", seating.invite)
def invite(actor: Actor, game: GameName, context: AnyRequest, body: Invitation) -> AnyResult:
    """Seats someone, or changes their seat. A new person's `link` is shown only in this answer."""
    return seating.invite(
        actor,
        game,
        body.guest,
        body.role,
        body.power,
        context.base_url,
        body.alone,
        body.version,
        keep_power="power" not in body.model_fields_set,
    )


@routes.delete("/games/{game}/seats/{person}", seating.dismiss)
def dismiss(actor: Actor, game: GameName, person: _Person, version: str | None = None) -> AnyResult:
    """A link dies with its holder's last seat."""
    return seating.dismiss(actor, game, person, version)


@routes.post("/games/{game}/seats/{person}/link", seating.renew)
def renew_link(actor: Actor, game: GameName, context: AnyRequest, person: _Person) -> AnyResult:
    return seating.renew(actor, game, person, context.base_url)


@routes.post("/games/{game}/retirements", retiring.set_retired)
def retire_power(actor: Actor, game: GameName, body: Retirement) -> AnyResult:
    """Gives the GM's order `retire` or `restore`. Its players keep their seats."""
    return retiring.set_retired(actor, game, body.power, body.retired, body.reason)


@routes.put("/games/{game}/public", seating.publish)
def publish(actor: Actor, game: GameName, body: Publicity) -> AnyResult:
    return seating.publish(actor, game, body.public)


@routes.post("/games/{game}/sheets/check", sheets.try_sheet)
def check_sheet(actor: Actor, game: GameName, body: Text) -> AnyResult:
    """Checks and prices a sheet under this game's rules. Records nothing."""
    return sheets.try_sheet(actor, game, source("the sheet", body.text))


@routes.post("/games/{game}/sheets", applications.apply)
def send_sheet(actor: Actor, game: GameName, body: Sheet) -> AnyResult:
    """Sends a sheet to the GM, for approval. `version` is that of the one it replaces, or empty if none."""
    return applications.apply(actor, game, source("the sheet", body.text), body.version)


@routes.get("/games/{game}/sheets", applications.listing)
def list_sheets(actor: Actor, game: GameName) -> AnyResult:
    """Those that wait, and with a `note` those that were sent back."""
    return applications.listing(actor, game)


@routes.post("/games/{game}/sheets/{person}/approval", applications.approve)
def approve_sheet(actor: Actor, game: GameName, person: _Person, body: Sheet) -> AnyResult:
    """The power joins from this text, which the GM may have changed, and that person plays it."""
    return applications.approve(actor, game, person, source("the sheet", body.text), body.version)


@routes.post("/games/{game}/sheets/{person}/return", applications.send_back)
def return_sheet(actor: Actor, game: GameName, person: _Person, body: Note) -> AnyResult:
    return applications.send_back(actor, game, person, body.note, body.version)
