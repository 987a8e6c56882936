"""The context of one request, and who is asking: by a bearer token, by a browser's session, or nobody."""

import hmac
from collections.abc import AsyncIterator
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.security import APIKeyCookie, HTTPAuthorizationCredentials, HTTPBearer

from turnwright.commands.actors import Actor
from turnwright.commands.people import keys
from turnwright.commands.permissions import Permission
from turnwright.common.frozen import Frozen
from turnwright.common.urls import named_by
from turnwright.server.queueing import heavy_worker
from turnwright.server.site import HEAVY, Site
from turnwright.store.people import Person

COOKIE = "turnwright"

_bearer = HTTPBearer(auto_error=False, description="The key at the end of a person's link.")
_cookie = APIKeyCookie(name=COOKIE, auto_error=False, description="A browser's session.")


class RequestContext(Frozen, dict=True):
    request: Request
    site: Site
    person: Person | None
    session: str | None

    @cached_property
    def actor(self) -> Actor:
        return replace(Actor.of(self.site.store, self.person), seat_cache={})

    @property
    def base_url(self) -> str:
        return self.site.base_url or str(self.request.base_url).rstrip("/")

    @property
    def csrf_token(self) -> str:
        return hmac.new(self.session.encode(), b"csrf", sha256).hexdigest() if self.session else ""

    @property
    def game_and_power(self) -> tuple[str, str]:
        """Those that the path names. Each is empty if it names none."""
        parts = self.request.path_params
        return named_by(parts.get("game", "")), named_by(parts.get("power", ""))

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


def _identified(
    request: Request, bearer: HTTPAuthorizationCredentials | None, session: str | None
) -> RequestContext:
    site: Site = request.app.state.site
    if bearer:
        return RequestContext(
            request, site, keys.holder(site.store, bearer.credentials, ("link", "pass")), None
        )
    person = keys.holder(site.store, session, ["session"]) if session else None
    return RequestContext(request, site, person, session if person else None)


def _context(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
    session: Annotated[str | None, Depends(_cookie)],
) -> RequestContext:
    context = _identified(request, bearer, session)
    request.state.context = context
    context.site.count(context.caller)
    if context.session and request.method not in ("GET", "HEAD"):
        _check_not_forged(context)
    return context


async def is_allowed(request: Request, permission: Permission) -> bool:
    """For use before a request's body is read, which FastAPI does before it runs any dependency."""
    bearer, session = await _bearer(request), await _cookie(request)
    game = named_by(request.path_params.get("game", ""))
    return await run_in_threadpool(
        lambda: permission.allows(_identified(request, bearer, session).actor, game)
    )


def _check_not_forged(context: RequestContext) -> None:
    headers = context.request.headers
    own = {urlsplit(context.base_url).netloc, headers.get("host")}
    from_here = "origin" not in headers or headers["origin"].partition("://")[2] in own
    if not (
        from_here
        and hmac.compare_digest(headers.get("x-csrf-token", "").encode(), context.csrf_token.encode())
    ):
        raise HTTPException(
            403, "this page is from another sign-in, or another site; reload it and try again"
        )


AnyRequest = Annotated[RequestContext, Depends(_context)]


async def _as_heavy(context: AnyRequest) -> AsyncIterator[None]:
    """Heavy work gives up its place in the queue, so that neither other writes nor a deadline wait for it."""
    context.site.count(context.caller, HEAVY - 1)
    if ticket := getattr(context.request.state, "ticket", None):
        context.site.queue.leave(ticket)
    async with heavy_worker():
        yield


async def _as_writer(request: Request) -> AsyncIterator[None]:
    async with request.app.state.site.queue.writer():
        yield


# Each is released as the route returns, so a client that reads its reply slowly holds up nobody.
HEAVY_WORK = [Depends(_as_heavy, scope="function")]
WRITING = [Depends(_as_writer, scope="function")]
