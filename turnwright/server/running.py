"""Listening on a port, until told to stop."""

import socket
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import uvicorn

from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.server.app import create_app
from turnwright.server.site import Site

# A request gives up the interpreter at each of its many calls to the database. Beside a thread that only
# computes, such as a preview's, it then waits this long to get it back. Python's own interval is 5 ms.
_SWITCH_SECONDS = 0.0005


def listen(host: str, port: int) -> socket.socket:
    """The port is taken first, so that no link is made for a server that cannot start."""
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0].lower()
        raise Refusal(f"cannot listen on {host}, port {port}: {cause}; try --port or --host") from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def checked_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and not any([parts.path.strip("/"), *parts[3:]])
        ):
            return f"{parts.scheme}://{parts.netloc}"
    raise Refusal(
        f"{names.quoted(url)} is no site's address: write it as https://games.example.org, with no path"
    )


def server_for(site: Site) -> uvicorn.Server:
    """Uvicorn's own log of requests would hold the key of every link that is opened."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    config = uvicorn.Config(
        create_app(site), log_config=None, access_log=False, server_header=False, ws="none", lifespan="off"
    )
    return uvicorn.Server(config)
