"""Who is asking: by a bearer token, by a browser's session, or nobody."""

import hmac
from collections.abc import AsyncIterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, HTTPException, Request, Response
from fastapi.security import APIKeyCookie, HTTPAuthorizationCredentials, HTTPBearer

from turnwright.commands.people import keys
from turnwright.server.queueing import heavy_worker
from turnwright.server.site import HEAVY, Site
from turnwright.store import Store
from turnwright.store.people import Person

COOKIE = "turnwright"

_bearer = HTTPBearer(auto_error=False, description="The key at the end of a person's link.")
_cookie = APIKeyCookie(name=COOKIE, auto_error=False, description="A browser's session.")


@dataclass(frozen=True)
class Visit:
    request: Request
    site: Site
    person: Person | None
    session: str | None

    @property
    def store(self) -> Store:
        """The store, which records this person as the maker of any input."""
        return self.site.store.signed(self.person.name) if self.person else self.site.store

    @property
    def someone(self) -> Person:
        if self.person is None:
            raise HTTPException(401, "open the link that your GM sent you", {"WWW-Authenticate": "Bearer"})
        return self.person

    @property
    def base_url(self) -> str:
        return self.site.base_url or str(self.request.base_url).rstrip("/")

    @property
    def csrf_token(self) -> str:
        return hmac.new(self.session.encode(), b"csrf", sha256).hexdigest() if self.session else ""

    @property
    def caller(self) -> str:
        client = self.request.client
        return f"person {self.person.id}" if self.person else f"address {client.host if client else ''}"

    def set_cookie(self, response: Response, session: str) -> None:
        response.set_cookie(
            COOKIE,
            session,
            max_age=keys.LIFETIMES["session"],
            secure=self.base_url.startswith("https:"),
            httponly=True,
            samesite="lax",
        )


def _visit(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
    session: Annotated[str | None, Depends(_cookie)],
) -> Visit:
    site: Site = request.app.state.site
    if bearer:
        visit = Visit(request, site, keys.holder(site.store, bearer.credentials, ("link", "pass")), None)
    else:
        person = keys.holder(site.store, session, ["session"]) if session else None
        visit = Visit(request, site, person, session if person else None)
    request.state.visit = visit
    site.count(visit.caller)
    if visit.session and request.method not in ("GET", "HEAD"):
        _check_not_forged(visit)
    return visit


def _check_not_forged(visit: Visit) -> None:
    headers = visit.request.headers
    own = {urlsplit(visit.base_url).netloc, headers.get("host")}
    from_here = "origin" not in headers or headers["origin"].partition("://")[2] in own
    if not (
        from_here and hmac.compare_digest(headers.get("x-csrf-token", "").encode(), visit.csrf_token.encode())
    ):
        raise HTTPException(
            403, "this page is from another sign-in, or another site; reload it and try again"
        )


AnyVisit = Annotated[Visit, Depends(_visit)]


def _signed_in(visit: AnyVisit) -> Visit:
    visit.someone  # noqa: B018  asking for the person refuses a visit that has none
    return visit


SignedIn = Annotated[Visit, Depends(_signed_in)]


async def _as_heavy(visit: AnyVisit) -> AsyncIterator[None]:
    """Heavy work gives up its place in the queue, so that neither other acts nor a deadline wait for it."""
    visit.site.count(visit.caller, HEAVY - 1)
    if ticket := getattr(visit.request.state, "ticket", None):
        visit.site.queue.leave(ticket)
    async with heavy_worker():
        yield


async def _as_writer(request: Request) -> AsyncIterator[None]:
    async with request.app.state.site.queue.writer():
        yield


# Each is let go as the route returns, so a slow reader of its answer holds nothing.
HEAVY_WORK = [Depends(_as_heavy, scope="function")]
WRITING = [Depends(_as_writer, scope="function")]  # for a route that writes, and is no act
