"""People at their Discord clients. They can use only the commands and options that the bot has registered."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import uuid4

from tests.discord.standin import limits, payloads
from tests.discord.standin.rest import Interaction
from tests.discord.standin.world import VIEW, Role

COMMAND, BUTTON, AUTOCOMPLETE, FORM = 2, 3, 4, 5

_TEXT, _FLAG, _USER, _MENTIONABLE, _ATTACHMENT = 3, 5, 6, 9, 11


class File(NamedTuple):
    name: str
    data: bytes


@dataclass
class Person:
    """`deliver` sends an interaction to the bot, and by default waits until it has been answered."""

    discord: object
    user: object
    deliver: object
    channel: object = None

    def __call__(self, command, **options):
        return self.deliver(self.command(command, **options))

    def at(self, channel):
        found = self.discord.world.channel(channel)
        assert self.discord.world.may(self.user, VIEW, found)
        return Person(self.discord, self.user, self.deliver, found)

    def in_a_thread(self, command, **options):
        asked, thread = self.command(command, **options), payloads.thread(self.discord.world, self.channel)
        asked.payload.update(channel=thread, channel_id=thread["id"])
        return self.deliver(asked)

    def command(self, command, **options):
        return self._interaction(COMMAND, self._invocation(command, options))

    def suggestions(self, command, **options):
        """For the last of the options."""
        data = self._invocation(command, options, focused=list(options)[-1])
        return self.deliver(self._interaction(AUTOCOMPLETE, data)).choices

    def press(self, label, where):
        """The last button with that label in a message, an answer or a channel."""
        message = [each for each in getattr(where, "messages", [where]) if label in each.buttons][-1]
        data = {"custom_id": message.buttons[label], "component_type": 2}
        return self.deliver(self._interaction(BUTTON, data, message.channel, message=self._shown(message)))

    def fill(self, opened, text):
        return self.deliver(self.filled(opened, text))

    def filled(self, opened, text):
        assert opened.form, opened.text
        box = opened.form["components"][0]["component"]
        assert box.get("required", True) <= len(text) <= box["max_length"]
        typed = {"type": 4, "id": 2, "custom_id": box["custom_id"], "value": text}
        data = {
            "custom_id": opened.form["custom_id"],
            "components": [{"type": 18, "id": 1, "component": typed}],
        }
        return self._interaction(FORM, data, int(opened.payload["channel_id"]))

    def say(self, text, *files):
        channel = self.channel or self.discord.world.general
        channel.messages.append(
            self.discord.world.new_message(channel.id, self.user, content=text, files=dict(files))
        )
        return channel.messages[-1]

    def mark(self, entry, message):
        assert any((each["name"], each["type"]) == (entry, 3) for each in self.discord.rest.commands)
        id = str(message.id)
        data = {
            "id": "1",
            "name": entry,
            "type": 3,
            "target_id": id,
            "resolved": {"messages": {id: self._shown(message)}},
        }
        return self.deliver(self._interaction(COMMAND, data, message.channel))

    def _shown(self, message):
        return payloads.message(self.discord.world, self.discord.cdn_url, message)

    def _invocation(self, command, options, focused=None):
        name, *inner = command.split()
        declared = next(each for each in self.discord.rest.commands if each["name"] == name)
        for word in inner:
            declared = next(each for each in declared["options"] if each["name"] == word)
        known, resolved = {each["name"]: each for each in declared.get("options", ())}, {}
        assert (
            known[focused]["autocomplete"]
            if focused
            else all(k in options for k in known if known[k]["required"])
        )
        given = [
            {
                "name": key,
                "type": known[key]["type"],
                "value": self._value(known[key]["type"], value, resolved),
            }
            | ({"focused": True} if key == focused else {})
            for key, value in options.items()
        ]
        given = [{"name": inner[0], "type": 1, "options": given}] if inner else given
        return {"id": "1", "name": name, "type": 1, "options": given, "resolved": resolved}

    def _value(self, kind, value, resolved):
        if kind == _ATTACHMENT:
            found = {"attachments": payloads.attachment(self.discord.world, self.discord.cdn_url, *value)}
        elif isinstance(value, Role):
            assert kind == _MENTIONABLE
            found = {"roles": payloads.role(value)}
        elif kind in (_USER, _MENTIONABLE):
            found = {"users": payloads.user(value.user), "members": payloads.member(value.user)}
        else:
            assert isinstance(value, {_TEXT: str, _FLAG: bool}[kind])
            return value
        id = next(iter(found.values()))["id"]
        for group, payload in found.items():
            resolved.setdefault(group, {})[id] = payload
        return id

    def _interaction(self, kind, data, channel=None, **more):
        world = self.discord.world
        channel = world.channels[channel] if channel else self.channel or world.general
        payload = {
            "id": str(world.new_id()),
            "application_id": str(world.bot.id),
            "type": kind,
            "token": uuid4().hex,
            "version": 1,
            "guild_id": str(world.id),
            "channel_id": str(channel.id),
            "channel": payloads.channel(world, channel),
            "member": {
                **payloads.member(self.user),
                "permissions": str(world.permissions(self.user, channel)),
            },
            "attachment_size_limit": limits.FILE_BYTES,
            "data": data,
            **more,
        }
        self.discord.rest.interactions[payload["token"]] = made = Interaction(payload, world.now())
        return made
