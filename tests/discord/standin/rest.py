"""The routes of the REST API that the bot uses. Each is given the ids in its path, a body and any files."""

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from tests.discord.standin import limits, payloads
from tests.discord.standin.world import (
    ATTACH,
    CATEGORY,
    DIRECT,
    MANAGE_CHANNELS,
    MANAGE_ROLES,
    MEMBER,
    SEND,
    VIEW,
    ApiError,
    Channel,
    Message,
    as_shown,
)

EPHEMERAL = 1 << 6
ROUTES = []

_MESSAGE, _DEFERRED, _CHOICES, _MODAL = 4, 5, 8, 9
_CALLBACKS = {
    2: {_MESSAGE, _DEFERRED, _MODAL},
    3: {_MESSAGE, _DEFERRED, _MODAL},
    4: {_CHOICES},
    5: {_MESSAGE, _DEFERRED},
}
_NONCES_KEPT = timedelta(minutes=2)


@dataclass
class Interaction:
    """One that has been sent to the bot, with what the bot has made of it."""

    payload: dict
    at: datetime
    is_acknowledged: bool = False
    messages: list[Message] = field(default_factory=list)
    form: dict | None = None
    choices: list[str] | None = None

    @property
    def text(self):
        return as_shown(self.messages)


def route(method, path):
    def register(handler):
        ROUTES.append((method, path, handler))
        return handler

    return register


class Rest:
    def __init__(self, discord):
        self.discord, self.world = discord, discord.world
        self.commands, self.interactions = [], {}

    @route("GET", "/users/@me")
    async def own_user(self):
        return payloads.own_user(self.world)

    @route("GET", "/oauth2/applications/@me")
    async def application(self):
        return payloads.application(self.world)

    @route("PUT", "/applications/{application}/commands")
    async def set_commands(self, application, body):
        limits.check_commands(body)
        self.commands = body
        return [payloads.command(self.world, each) for each in body]

    @route("GET", "/users/{user}")
    async def user(self, user):
        return payloads.user(self.world.users[int(user)])

    @route("POST", "/users/@me/channels")
    async def direct_channel(self, body):
        direct = self.world.direct.setdefault(
            int(body["recipient_id"]), Channel(self.world.new_id(), "", DIRECT)
        )
        return payloads.channel(self.world, direct)

    @route("GET", "/guilds/{guild}")
    async def guild(self, guild):
        self._check_guild(guild)
        return payloads.guild(self.world)

    @route("GET", "/guilds/{guild}/roles/member-counts")
    async def role_counts(self, guild):
        self._check_guild(guild)
        members = [each for each in self.world.users.values() if each.is_member]
        roles = self.world.roles.keys() - {self.world.id}
        return {str(role): sum(role in each.roles for each in members) for role in roles}

    @route("GET", "/guilds/{guild}/members/{user}")
    async def member(self, guild, user):
        self._check_guild(guild)
        return payloads.member(self._member(user))

    @route("GET", "/guilds/{guild}/channels")
    async def channels(self, guild):
        self._check_guild(guild)
        return [payloads.channel(self.world, each) for each in self.world.channels.values()]

    @route("POST", "/guilds/{guild}/channels")
    async def create_channel(self, guild, body):
        self._check_guild(guild)
        self._check_may(MANAGE_CHANNELS)
        limits.sized(body["name"], 1, 100, "name")
        limits.sized(body.get("topic"), 0, 1024, "topic")
        parent, channels = body.get("parent_id") and int(body["parent_id"]), self.world.channels
        if len(channels) >= limits.GUILD_CHANNELS:
            raise ApiError(400, 30013, "Maximum number of guild channels reached (500)")
        if parent:
            limits.require(channels[parent].type == CATEGORY, "parent_id is no category")
            size = sum(each.parent == parent for each in channels.values())
            limits.require(
                size < limits.CATEGORY_CHANNELS, "Maximum number of channels in category reached (50)"
            )
        overwrites = self._overwrites(body.get("permission_overwrites") or [])
        made = self.world.add_channel(
            body["name"], type=body["type"], parent=parent, topic=body.get("topic"), overwrites=overwrites
        )
        return 201, await self._changed("CHANNEL_CREATE", made)

    @route("GET", "/channels/{channel}")
    async def channel(self, channel):
        return payloads.channel(self.world, self._channel(channel))

    @route("PATCH", "/channels/{channel}")
    async def edit_channel(self, channel, body):
        channel = self._channel(channel, MANAGE_CHANNELS)
        if "permission_overwrites" in body:
            self._check_may(MANAGE_ROLES, channel)
            channel.overwrites = self._overwrites(body["permission_overwrites"])
        channel.name, channel.topic = body.get("name", channel.name), body.get("topic", channel.topic)
        return await self._changed("CHANNEL_UPDATE", channel)

    @route("PUT", "/channels/{channel}/permissions/{target}")
    async def set_overwrite(self, channel, target, body):
        channel = self._channel(channel, MANAGE_ROLES)
        if body["type"] == MEMBER:
            self._member(target)
        channel.overwrites |= self._overwrites([{**body, "id": target}])
        await self._changed("CHANNEL_UPDATE", channel)

    @route("DELETE", "/channels/{channel}/permissions/{target}")
    async def delete_overwrite(self, channel, target):
        channel = self._channel(channel, MANAGE_ROLES)
        channel.overwrites.pop(int(target), None)
        await self._changed("CHANNEL_UPDATE", channel)

    @route("POST", "/channels/{channel}/messages")
    async def post(self, channel, body, files):
        world = self.world
        to = next((id for id, direct in world.direct.items() if direct.id == int(channel)), None)
        if to and not world.users[to].takes_direct_messages:
            raise ApiError(403, 50007, "Cannot send messages to this user")
        channel = world.direct[to] if to else self._channel(channel, SEND | ATTACH if files else SEND)
        message = self._written(
            world.new_message(channel.id, world.bot, nonce=body.get("nonce")), body, files
        )
        recent = (
            each for each in channel.messages if world.now() - datetime.fromisoformat(each.at) < _NONCES_KEPT
        )
        same = next(
            (each for each in recent if body.get("enforce_nonce") and each.nonce == message.nonce), None
        )
        if same is None:
            channel.messages.append(message)
        return self._shown(same or message)

    @route("POST", "/interactions/{id}/{token}/callback")
    async def acknowledge(self, id, token, body, files):
        asked = self.interactions[token]
        if asked.is_acknowledged:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if (self.world.now() - asked.at).total_seconds() > limits.ANSWER_SECONDS:
            raise ApiError(404, 10062, "Unknown interaction")
        kind, data = body["type"], body.get("data") or {}
        limits.require(kind in _CALLBACKS[asked.payload["type"]], "this interaction cannot be answered so")
        reply = {"interaction": {"id": id, "type": asked.payload["type"]}}
        if kind == _MODAL:
            limits.check_modal(data)
            asked.form = data
        elif kind == _CHOICES:
            limits.check_choices(data["choices"])
            asked.choices = [each["value"] for each in data["choices"]]
        else:
            message = self._answer(asked, data)
            asked.messages.append(self._written(message, data, files) if kind == _MESSAGE else message)
        asked.is_acknowledged = True
        return reply

    @route("PATCH", "/webhooks/{application}/{token}/messages/@original")
    async def edit_answer(self, application, token, body, files):
        return self._shown(self._written(self._answered(token).messages[0], body, files))

    @route("POST", "/webhooks/{application}/{token}")
    async def follow_up(self, application, token, body, files):
        asked = self._answered(token)
        asked.messages.append(self._written(self._answer(asked, body), body, files))
        return self._shown(asked.messages[-1])

    def _answered(self, token):
        asked = self.interactions[token]
        if not asked.messages:
            raise ApiError(404, 10015, "Unknown Webhook")
        if (self.world.now() - asked.at).total_seconds() > limits.TOKEN_SECONDS:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        return asked

    def _answer(self, asked, body):
        """An answer that is not ephemeral is in its channel, for all to read."""
        channel = int(asked.payload["channel_id"])
        message = self.world.new_message(channel, self.world.bot, flags=body.get("flags") or 0)
        if not message.flags & EPHEMERAL:
            self.world.channels[channel].messages.append(message)
        return message

    def _written(self, message, body, files):
        limits.check_message(body, files)
        message.content, message.files = (body.get("content") or "").strip(), files
        message.components = body.get("components") or []
        allowed = body.get("allowed_mentions", {"parse": ["users", "roles", "everyone"]})
        kinds, listed = allowed.get("parse", ()), set(map(int, allowed.get("users", ())))
        named = map(int, re.findall(r"(?<!\\)<@!?(\d+)>", message.content))
        message.pinged = {self.world.users[id].name for id in named if "users" in kinds or id in listed}
        if "everyone" in kinds and re.search("@everyone|@here", message.content):
            message.pinged.add("everyone")
        if ("roles" in kinds or allowed.get("roles")) and "<@&" in message.content:
            message.pinged.add("a role")
        return message

    def _shown(self, message):
        return payloads.message(self.world, self.discord.cdn_url, message)

    def _overwrites(self, sent):
        """A bot can allow or deny only what it has itself."""
        read = {int(each["id"]): (each["type"], int(each["allow"]), int(each["deny"])) for each in sent}
        for _, allow, deny in read.values():
            self._check_may(allow | deny)
            if (allow | deny) & MANAGE_ROLES:
                raise ApiError(403, 50013, "Missing Permissions")
        return read

    def _check_guild(self, guild):
        if int(guild) != self.world.id or not self.world.bot.is_member:
            raise ApiError(404, 10004, "Unknown Guild")

    def _member(self, id):
        user = self.world.users.get(int(id))
        if not (user and user.is_member):
            raise ApiError(404, 10007, "Unknown Member")
        return user

    def _channel(self, id, needed=0):
        channel = self.world.channels.get(int(id))
        if channel is None:
            raise ApiError(404, 10003, "Unknown Channel")
        if not self.world.may(self.world.bot, VIEW, channel):
            raise ApiError(403, 50001, "Missing Access")
        self._check_may(needed, channel)
        return channel

    def _check_may(self, needed, channel=None):
        if not self.world.may(self.world.bot, needed, channel):
            raise ApiError(403, 50013, "Missing Permissions")

    async def _changed(self, event, channel):
        payload = payloads.channel(self.world, channel)
        await self.discord.gateway.dispatch(event, payload)
        return payload
