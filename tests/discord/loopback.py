"""The library is pointed at the stand-in, and kept from every other address."""

from contextlib import contextmanager
from unittest.mock import patch

import aiohttp
import discord as library
import yarl


@contextmanager
def confined():
    """Gives the ports on loopback that may be used, and the addresses that were refused unvisited."""
    allowed, refused, connect = set(), [], aiohttp.TCPConnector.connect

    async def guarded(connector, request, *arguments, **options):
        if request.url.host != "127.0.0.1" or request.url.port not in allowed or request.proxy:
            refused.append(request.url.origin())
            raise PermissionError(f"{request.url.origin()} is not the stand-in")
        return await connect(connector, request, *arguments, **options)

    with patch.object(aiohttp.TCPConnector, "connect", guarded):
        yield allowed, refused
    assert refused == []


@contextmanager
def pointed_at(standin):
    with (
        patch.object(library.http.Route, "BASE", standin.api_url),
        patch.object(library.Asset, "BASE", standin.cdn_url),
        patch.object(library.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(standin.gateway_url)),
    ):
        yield
