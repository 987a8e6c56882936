"""The limits that Discord's documentation states."""

import re

from tests.discord.standin.world import ApiError

FILE_BYTES, REQUEST_BYTES = 10 * 2**20, 25 * 2**20
CATEGORY_CHANNELS, GUILD_CHANNELS = 50, 500
ANSWER_SECONDS, TOKEN_SECONDS = 3, 15 * 60
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


def require(holds, what):
    if not holds:
        raise ApiError(400, 50035, f"Invalid Form Body: {what}")


def sized(value, least, most, what):
    require(least <= len(value or "") <= most, f"{what} must have a length of {least} to {most}")


def check_message(body, files):
    sized(body.get("content"), 0, 2000, "content")
    sized(str(body.get("nonce", "")), 0, 25, "nonce")
    sized(files, 0, 10, "files")
    if any(len(data) > FILE_BYTES for data in files.values()):
        raise ApiError(413, 40005, "Request entity too large")
    rows = body.get("components") or []
    if not ((body.get("content") or "").strip() or files or rows):
        raise ApiError(400, 50006, "Cannot send an empty message")
    sized(rows, 0, 5, "components")
    for row in rows:
        sized(row["components"], 1, 5, "a row")
    buttons = [button for row in rows for button in row["components"]]
    require(len({each["custom_id"] for each in buttons}) == len(buttons), "a custom_id is repeated")
    for button in buttons:
        sized(button["custom_id"], 1, 100, "custom_id")
        sized(button["label"], 1, 80, "label")


def check_modal(modal):
    sized(modal["custom_id"], 1, 100, "custom_id")
    sized(modal["title"], 1, 45, "title")
    sized(modal["components"], 1, 5, "components")
    for label in modal["components"]:
        sized(label["label"], 1, 45, "label")
        sized(label.get("description"), 0, 100, "description")
        box = label["component"]
        require(1 <= box.get("max_length", 4000) <= 4000, "max_length")
        sized(box.get("value"), 0, box.get("max_length", 4000), "value")


def check_choices(choices):
    sized(choices, 0, 25, "choices")
    for choice in choices:
        sized(choice["name"], 1, 100, "name")
        sized(choice["value"], 0, 100, "value")


def check_commands(commands):
    slashes = [each for each in commands if each["type"] == 1]
    sized(slashes, 0, 100, "commands")
    sized([each for each in commands if each["type"] == 3], 0, 15, "message commands")
    for command in commands:
        sized(command["name"], 1, 32, "name")
    for command in slashes:
        require(_check_option(command) <= 8000, "a command's texts are too long in all")


def _check_option(option):
    """Gives the length of its names and descriptions."""
    require(re.fullmatch("[-_a-z0-9]{1,32}", option["name"]), f"the name {option['name']}")
    sized(option["description"], 1, 100, "description")
    inner = option.get("options") or []
    sized(inner, 0, 25, "options")
    required = [bool(each.get("required")) for each in inner]
    require(required == sorted(required, reverse=True), "required options must come first")
    return len(option["name"] + option["description"]) + sum(map(_check_option, inner))
