"""Compresses the replies that hold a whole map as SVG, which may run to megabytes.

Pages are left alone, since compression could give away the token that each holds.
"""

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from turnwright.common.patterns import regex

_DRAWINGS = regex(r"/api/games/[^/]+/map/(scene|(import|generate)/preview)")


class CompressDrawings:
    def __init__(self, app: ASGIApp) -> None:
        self._plain, self._compressing = app, GZipMiddleware(app, compresslevel=3)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._compressing if _DRAWINGS.fullmatch(scope.get("path", "")) else self._plain
        await app(scope, receive, send)
