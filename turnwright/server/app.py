"""The application: its routes, behind its guards."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from starlette.staticfiles import StaticFiles

from turnwright import __version__
from turnwright.server import api, pages
from turnwright.server.api.openapi import describe_replies
from turnwright.server.compression import CompressDrawings
from turnwright.server.errors import handle_errors
from turnwright.server.guards import Guards
from turnwright.server.site import Site

# Windows' registry may call a script `text/plain`, and then no browser will run it.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".ttf": "font/ttf"}


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema is None:
            describe_replies(super().openapi(), api.ROUTES)  # FastAPI keeps the schema that it has made
        return super().openapi()


def create_app(site: Site) -> FastAPI:
    # FastAPI's own viewers of the schema load scripts from other hosts, and its traces would hold links.
    app = _App(
        title="Turnwright",
        version=__version__,
        description=api.__doc__ or "",
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False},
    )
    app.state.site = site
    app.add_middleware(CompressDrawings)
    app.add_middleware(Guards)
    handle_errors(app)
    for router in api.ROUTERS:
        app.include_router(router)
    for router in pages.ROUTERS:
        app.include_router(router, include_in_schema=False)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static/fonts", StaticFiles(packages=[("turnwright.maps", "drawing/fonts")]))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    return app
