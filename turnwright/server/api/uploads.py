"""Routes that take a large file."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute

from turnwright.commands.permissions import Permission
from turnwright.common import limits
from turnwright.server.context import is_allowed


def upload_route(permission: Permission) -> type[APIRoute]:
    """Those with the permission may send a large request. Anyone else has the usual limit."""

    class UploadRoute(APIRoute):
        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            handle = super().get_route_handler()

            async def handle_upload(request: Request) -> Response:
                if await is_allowed(request, permission):
                    request.state.body_limit = limits.MAP_REQUEST_BYTES
                return await handle(request)

            return handle_upload

    return UploadRoute
