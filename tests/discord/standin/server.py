"""The stand-in's server: its token, rate limits, faults on demand, and a record of its traffic."""

import asyncio
import inspect
import json
import re
import socket
import threading
import time
from base64 import urlsafe_b64encode
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import parse_qs, urlsplit

from aiohttp import web

from tests.discord.standin import limits, payloads
from tests.discord.standin.gateway import Gateway
from tests.discord.standin.rest import ROUTES, Rest
from tests.discord.standin.world import ApiError, World

POSTS_A_WINDOW, WINDOW_SECONDS = 5, 0.05  # for each channel; Discord's windows last seconds


@dataclass
class Fault:
    """What befalls the requests whose method and path match, in place of an answer or after they are done."""

    pattern: str
    status: int = 503
    times: float = float("inf")
    retry_after: float = 0
    is_done_first: bool = False
    stall: asyncio.Event | None = None  # it is answered as usual, once this is set
    met: int = 0


@dataclass
class Exchange:
    method: str
    path: str
    query: dict
    request: object
    files: list = field(default_factory=list)
    status: int = 0
    reply: object = None
    is_fault: bool = False


class Discord:
    def __init__(self, now):
        self.world = World(now)
        self.gateway, self.rest = Gateway(self), Rest(self)
        self.token = self.new_token("first")
        self.faults, self.traffic, self.crashes = [], [], []
        self._posts = defaultdict(list)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.api_url, self.cdn_url = (f"http://127.0.0.1:{self.port}/{each}" for each in ("api/v10", "cdn"))
        self.gateway_url = f"ws://127.0.0.1:{self.port}/gateway"
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="stand-in")

    def __enter__(self):
        self._thread.start()
        self.run(self._start())
        return self

    def __exit__(self, *_):
        self.run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(60)

    def new_token(self, word):
        return (
            f"{urlsafe_b64encode(str(self.world.bot.id).encode()).decode().rstrip('=')}.standin.{word:x<27}"
        )

    def authorize(self, invitation):
        """Someone opens the invitation link, and the bot joins with just what that asks for."""
        asked, world = parse_qs(urlsplit(invitation).query), self.world
        assert asked["client_id"] == [str(world.bot.id)]
        assert set(asked["scope"][0].split()) == {"bot", "applications.commands"}
        world.bot.is_member, world.bot.roles = True, set()
        role = world.add_role(world.bot.name, int(asked["permissions"][0]), world.bot)
        self.run(self.gateway.dispatch("GUILD_CREATE", self.gateway.whole_guild()))
        return role

    def announce(self, channel):
        """Tell the bot of a change that was made by hand."""
        self.run(self.gateway.dispatch("CHANNEL_UPDATE", payloads.channel(self.world, channel)))

    def fail(self, pattern, **how):
        self.faults.append(fault := Fault(pattern, **how))
        return fault

    def recover(self):
        faults, self.faults = self.faults, []
        for fault in (each for each in faults if each.stall):
            self._loop.call_soon_threadsafe(fault.stall.set)

    async def _start(self):
        app = web.Application(client_max_size=limits.REQUEST_BYTES)
        app.router.add_get("/gateway", self.gateway.connect)
        app.router.add_get("/cdn/attachments/{id}", self._download)
        for method, path, handler in ROUTES:
            app.router.add_route(method, f"/api/v10{path}", partial(self._serve, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.SockSite(self._runner, self._listener).start()

    async def _download(self, request):
        fault = self._fault_for(request)
        return web.Response(
            body=self.world.files[int(request.match_info["id"])], status=fault.status if fault else 200
        )

    async def _serve(self, handler, request):
        body, files = await _read(request)
        path, headers = request.path.removeprefix("/api/v10"), {"Via": "1.1 stand-in"}
        seen = Exchange(request.method, path, dict(request.query), body, list(files))
        fault = self._fault_for(request)
        if fault and fault.stall:
            await fault.stall.wait()
            fault = None
        if wait := (fault.retry_after if fault else self._rate_limit(seen, headers)):
            seen.status = 429
            seen.reply = {
                "message": "You are being rate limited.",
                "retry_after": wait,
                "global": False,
                "code": 0,
            }
        else:
            if fault is None or fault.is_done_first:
                seen.status, seen.reply = await self._answer(handler, request, body=body, files=files)
            if fault:
                seen.status, seen.reply = fault.status, {"message": "As the test asked", "code": 0}
        seen.is_fault = fault is not None
        self.traffic.append(seen)
        if seen.reply is None:
            return web.Response(status=204, headers=headers)
        headers["Content-Type"] = "application/json"
        return web.Response(body=json.dumps(seen.reply).encode(), status=seen.status, headers=headers)

    async def _answer(self, handler, request, **given):
        wanted = {
            name: value for name, value in given.items() if name in inspect.signature(handler).parameters
        }
        try:
            if (
                "token" not in request.match_info
                and request.headers.get("Authorization") != f"Bot {self.token}"
            ):
                raise ApiError(401, 0, "401: Unauthorized")
            reply = await handler(self.rest, **request.match_info, **wanted)
        except ApiError as error:
            return error.status, {"code": error.code, "message": error.message}
        except Exception as error:
            self.crashes.append(error)
            raise
        return reply if isinstance(reply, tuple) else (204 if reply is None else 200, reply)

    def _fault_for(self, request):
        for fault in self.faults:
            if fault.met < fault.times and re.search(fault.pattern, f"{request.method} {request.path}"):
                fault.met += 1
                return fault
        return None

    def _rate_limit(self, seen, headers):
        """How long a post must wait. The headers say what is left of its channel's allowance."""
        if not re.fullmatch(r"/channels/\d+/messages", seen.path):
            return 0
        now, window = time.monotonic(), self._posts[seen.path]
        if window and now - window[0] >= WINDOW_SECONDS:
            window.clear()
        window.append(now)
        left = round(window[0] + WINDOW_SECONDS - now, 3) + 0.001
        headers["X-RateLimit-Bucket"], headers["X-RateLimit-Limit"] = "posts", str(POSTS_A_WINDOW)
        headers["X-RateLimit-Remaining"] = str(max(0, POSTS_A_WINDOW - len(window)))
        headers["X-RateLimit-Reset-After"], headers["X-RateLimit-Reset"] = str(left), str(time.time() + left)
        return left if len(window) > POSTS_A_WINDOW else 0


async def _read(request):
    if request.content_type != "multipart/form-data":
        return (await request.json() if request.can_read_body else None), {}
    body, files = None, {}
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = json.loads(await part.read())
        else:
            files[part.filename] = bytes(await part.read())
    return body, files
