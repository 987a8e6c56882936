"""What holds for every request: a limit on its size, safe headers on its answer, and a line in the log."""

import logging
import time

from fastapi import HTTPException
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from turnwright.common import limits

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; font-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
# For a picture that a forum may show. No cookie comes with such a request, so only a public game's will load.
EMBEDDABLE = {"Cross-Origin-Resource-Policy": "cross-origin"}

_log = logging.getLogger("turnwright.requests")


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status = time.monotonic(), 500

        async def send_safely(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                headers["Cache-Control"] = (
                    "max-age=300" if scope["path"].startswith("/static/") else "no-store"
                )
            await send(message)

        try:
            await self._app(scope, _limited(scope, receive), send_safely)
        finally:
            _note(scope, status, time.monotonic() - began)
        return None


def _limited(scope: Scope, receive: Receive) -> Receive:
    declared, received = Headers(scope=scope).get("content-length", ""), 0

    async def receive_within_limit() -> Message:
        nonlocal received
        limit = scope.get("state", {}).get("body_limit", limits.REQUEST_BYTES)  # a route may have raised it
        if not (declared.isdecimal() and int(declared[:20]) > limit):
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise HTTPException(413, f"the request is larger than the limit of {limit:,} bytes")

    return receive_within_limit


def _note(scope: Scope, status: int, seconds: float) -> None:
    """The route is logged and not the path, which may hold a key."""
    context = scope.get("state", {}).get("context")
    fields = {
        "method": scope["method"],
        "route": getattr(scope.get("route"), "path", None),
        "game": scope.get("path_params", {}).get("game"),
        "person": context.person.id if context and context.person else None,
        "status": status,
        "ms": round(seconds * 1000),
    }
    _log.info("request", extra=fields)
