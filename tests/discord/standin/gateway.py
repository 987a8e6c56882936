"""The gateway: sessions, heartbeats, and resuming with what was missed."""

import json
from dataclasses import dataclass, field
from uuid import uuid4

from aiohttp import WSMsgType, web

from tests.discord.standin import limits, payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse | None
    events: list = field(default_factory=list)


class Gateway:
    def __init__(self, discord):
        self.discord = discord
        self.sessions = {}
        self.intents = []  # of each sign-in
        self.resumes = 0

    @property
    def connections(self):
        return [each.socket for each in self.sessions.values() if each.socket is not None]

    async def connect(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        try:
            async for frame in socket:
                if frame.type == WSMsgType.TEXT:
                    await self._receive(socket, **json.loads(frame.data))
        finally:
            for id, session in list(self.sessions.items()):
                if session.socket is socket:
                    session.socket = None
                    if socket.close_code in (1000, 1001):
                        del self.sessions[id]
        return socket

    async def dispatch(self, name, data):
        for session in list(self.sessions.values()):
            await self._send(session, name, data)

    async def drop(self, code, *missed):
        """Close every connection. The events that are `missed` reach only a client that resumes."""
        sockets = self.connections
        for session in self.sessions.values():
            session.socket = None
        for name, data in missed:
            await self.dispatch(name, data)
        for socket in sockets:
            await socket.close(code=code)

    async def _receive(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif d["token"] != self.discord.token:
            await socket.close(code=4004)
        elif op == IDENTIFY and d["intents"] & limits.PRIVILEGED_INTENTS:
            await socket.close(code=4014)
        elif op == IDENTIFY:
            self.intents.append(d["intents"])
            await self._begin(socket)
        elif op == RESUME and (session := self.sessions.get(d["session_id"])):
            for event in session.events[d["seq"] :]:
                await socket.send_json(event)
            session.socket = socket
            self.resumes += 1
            await self._send(session, "RESUMED", {})
        else:
            await socket.send_json({"op": INVALID_SESSION, "d": False})

    async def _begin(self, socket):
        world, id, session = self.discord.world, uuid4().hex, Session(socket)
        ready = {
            "v": 10,
            "user": payloads.own_user(world),
            "guilds": [{"id": str(world.id), "unavailable": True}] if world.bot.is_member else [],
            "session_id": id,
            "resume_gateway_url": self.discord.gateway_url,
            "application": {"id": str(world.bot.id), "flags": 0},
        }
        await self._send(session, "READY", ready)
        if world.bot.is_member:
            await self._send(session, "GUILD_CREATE", self.whole_guild())
        self.sessions[id] = session

    def whole_guild(self):
        world = self.discord.world
        channels = [payloads.channel(world, each) for each in world.channels.values()]
        extras = {
            "channels": channels,
            "members": [payloads.member(world.bot)],
            "member_count": len(world.users),
        }
        return {**payloads.guild(world), **extras, "unavailable": False}

    async def _send(self, session, name, data):
        session.events.append(event := {"op": DISPATCH, "t": name, "s": len(session.events) + 1, "d": data})
        if session.socket is not None and not session.socket.closed:
            await session.socket.send_json(event)
