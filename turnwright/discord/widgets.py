"""Messages and forms as the library takes them.

The library would keep each view in memory, to call it back. Ours are stopped at once, so it keeps none: a
button's route says all, and still works after a restart or on another server.
"""

import io
from typing import Any

import discord

from turnwright.discord.messages import Message, shortened
from turnwright.discord.replies import FIELD_LENGTH, Form


def contents(message: Message) -> dict[str, Any]:
    """The arguments of any call that sends a message."""
    pinged = [discord.Object(account) for account in message.mentions]
    arguments: dict[str, Any] = {
        "content": message.text,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, users=pinged, roles=False, replied_user=False
        ),
    }
    if message.files:
        arguments["files"] = [discord.File(io.BytesIO(file.data), file.name) for file in message.files]
    if message.buttons:
        arguments["view"] = view = discord.ui.View(timeout=None)
        for label, route, style in message.buttons:
            view.add_item(
                discord.ui.Button(
                    label=shortened(label, 80), custom_id=route, style=discord.ButtonStyle[style]
                )
            )
        view.stop()
    return arguments


def modal(form: Form) -> discord.ui.Modal:
    made = discord.ui.Modal(title=shortened(form.title, 45), custom_id=form.route)
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="text",
        style=discord.TextStyle.paragraph,
        default=form.text or None,
        required=form.is_required,
        max_length=FIELD_LENGTH,
    )
    hint = shortened(form.hint, 100) or None
    made.add_item(discord.ui.Label(text=shortened(form.label, 45), description=hint, component=box))
    made.stop()
    return made


def typed_in(submitted: Any) -> str:
    """The text of a form that was sent back, from the interaction's data."""
    (label,) = submitted["components"]
    return str(label["component"].get("value") or "")
