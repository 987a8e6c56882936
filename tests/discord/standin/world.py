"""One guild, with its users, roles, channels and messages, and the rules of who may do what there."""

import re
import threading
from dataclasses import dataclass, field

ADMINISTRATOR, MANAGE_CHANNELS, VIEW, SEND = 1 << 3, 1 << 4, 1 << 10, 1 << 11
ATTACH, HISTORY, MANAGE_ROLES = 1 << 15, 1 << 16, 1 << 28
ALL = (1 << 53) - 1
TEXT, DIRECT, CATEGORY = 0, 1, 4
ROLE, MEMBER = 0, 1

_COUNTING = threading.Lock()
_EPOCH_MS = 1_420_070_400_000


class ApiError(Exception):
    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code, self.message = status, code, message


@dataclass(eq=False)
class User:
    id: int
    name: str
    is_bot: bool = False
    roles: set[int] = field(default_factory=set)
    is_member: bool = True
    takes_direct_messages: bool = True


@dataclass(eq=False)
class Role:
    id: int
    name: str
    permissions: int


@dataclass(eq=False)
class Message:
    id: int
    channel: int
    author: User
    at: str
    content: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    components: list = field(default_factory=list)
    flags: int = 0
    pinged: set[str] = field(default_factory=set)  # names of users, or "everyone", or "a role"
    nonce: str | None = None

    @property
    def buttons(self):
        return {each["label"]: each["custom_id"] for row in self.components for each in row["components"]}


@dataclass(eq=False)
class Channel:
    id: int
    name: str
    type: int = TEXT
    parent: int | None = None
    topic: str | None = None
    overwrites: dict[int, tuple[int, int, int]] = field(default_factory=dict)  # each type, allow and deny
    messages: list[Message] = field(default_factory=list)

    @property
    def text(self):
        return as_shown(self.messages)


def as_shown(messages):
    """Their text with its escapes taken out, as a client shows it."""
    return re.sub(r"\\([^\w\s]|_)", r"\1", "\n".join(each.content for each in messages))


class World:
    def __init__(self, now):
        self.now, self._made = now, 0
        self.id = self.new_id()
        self.users, self.channels, self.direct, self.files = {}, {}, {}, {}
        self.roles = {self.id: Role(self.id, "@everyone", VIEW | SEND | ATTACH | HISTORY)}
        self.bot = self.add_user("Turnwright", is_bot=True)
        self.bot.is_member = False
        self.owner = None
        self.general = self.add_channel("general")

    def new_id(self):
        with _COUNTING:
            self._made += 1
            return (int(self.now().timestamp() * 1000) - _EPOCH_MS << 22) + self._made

    def add_user(self, name, is_bot=False):
        user = User(self.new_id(), name, is_bot)
        self.users[user.id] = user
        return user

    def add_role(self, name, permissions, *members):
        role = Role(self.new_id(), name, permissions)
        self.roles[role.id] = role
        for member in members:
            member.roles.add(role.id)
        return role

    def add_channel(self, name, **more):
        channel = Channel(self.new_id(), name, **more)
        self.channels[channel.id] = channel
        return channel

    def new_message(self, channel, author, **more):
        return Message(self.new_id(), channel, author, self.now().isoformat(), **more)

    def channel(self, name):
        (found,) = (each for each in self.channels.values() if each.name == name and each.type == TEXT)
        return found

    def readers(self, channel):
        return {
            each.name for each in self.users.values() if not each.is_bot and self.may(each, VIEW, channel)
        }

    def may(self, user, wanted, channel=None):
        return self.permissions(user, channel) & wanted == wanted

    def permissions(self, user, channel=None):
        if not user.is_member:
            return 0
        held = 0
        for role in (self.id, *user.roles):
            held |= self.roles[role].permissions
        if user is self.owner or held & ADMINISTRATOR:
            return ALL
        if channel is None:
            return held
        for targets in ([self.id], user.roles, [user.id]):
            overwrites = [channel.overwrites[each] for each in targets if each in channel.overwrites]
            for _, _, deny in overwrites:
                held &= ~deny
            for _, allow, _ in overwrites:
                held |= allow
        return held if held & VIEW else 0
