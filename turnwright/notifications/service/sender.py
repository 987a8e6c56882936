"""The process that hands notices to Apprise. It reads one message a line, and replies with any fault."""

import os
import re
import socket
import sys
from contextlib import redirect_stdout
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any

import msgspec

from turnwright.common import utf16
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.notifications import addresses
from turnwright.notifications.service.faults import Fault, noting_faults

if TYPE_CHECKING:
    from apprise import NotifyBase

_MENTION = regex(r"(?<=@)(?=\S)|(?<=<)(?=[!#])")
_MARKDOWN = regex(r"[\\*_~`|\[\]<]|^ *(?:[>#]|-(?=#))", re.MULTILINE)
_READS_MARKDOWN = ("Discord", "Mattermost", "Rocket.Chat")  # even in what is sent as plain text
_MARGIN = 50  # for what Apprise puts around a title and a body


class Message(msgspec.Struct, frozen=True):
    address: str
    trusted: bool
    title: str
    body: str
    link: str
    map_png: bytes | None = None


class Guard:
    """An audit hook. It sees the address that a socket really connects to, after any look-up or redirect."""

    def __init__(self) -> None:
        self.is_on = self.has_refused = False

    def __call__(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self.is_on and event in ("socket.connect", "socket.sendto"):
            peer, target = arguments
            if peer.family not in (socket.AF_INET, socket.AF_INET6) or not addresses.is_reachable(
                ip_address(target[0])
            ):
                self.has_refused = True
                raise PermissionError(addresses.PRIVATE)


def send(message: Message) -> Fault | None:
    import apprise
    from apprise.attachment.memory import AttachMemory

    asset = apprise.AppriseAsset(
        app_id="Turnwright", app_desc="Turnwright", image_url_mask="", image_url_logo="", service_timeout=0
    )
    try:
        addresses.service_of(message.address, message.trusted)
        service = addresses.sender_for(message.address, asset)
    except Refusal as refusal:
        return Fault(str(refusal))
    sender = apprise.Apprise(asset=asset)
    sender.add(service)
    title, body = _fitted(message, service)
    # Text that is escaped already is handed over as Markdown, or Apprise would escape it again.
    body_format = apprise.NotifyFormat.TEXT
    if str(service.service_name) in _READS_MARKDOWN:
        body_format = service.resolve_format(body_format)
    attached = None
    if message.map_png and service.attachment_support:
        attached = AttachMemory(message.map_png, "map.png", "image/png")  # type: ignore[no-untyped-call]
    with noting_faults() as faults:
        if sender.notify(body, title, body_format=body_format, attach=attached):
            return None
    return faults[-1] if faults else Fault("it could not be reached, or refused the notice")


def main() -> None:
    guard, environment = Guard(), dict(os.environ)
    sys.addaudithook(guard)
    for line in sys.stdin.buffer:
        message = msgspec.json.decode(line, type=Message)
        guard.is_on, guard.has_refused = not (message.trusted or addresses.is_mailbox(message.address)), False
        os.environ.clear()
        # A proxy would hide from the guard where a request goes, and .netrc would lend it passwords.
        os.environ.update(environment | ({"no_proxy": "*", "NETRC": os.devnull} if guard.is_on else {}))
        try:
            with redirect_stdout(sys.stderr):
                fault = send(message)
        except Exception as error:
            fault = Fault(f"sending failed with {type(error).__name__}")
        if fault and guard.has_refused:
            fault = Fault(addresses.PRIVATE)
        sys.stdout.buffer.write(msgspec.json.encode(fault) + b"\n")
        sys.stdout.buffer.flush()


def _fitted(message: Message, service: "NotifyBase") -> tuple[str, str]:
    """One message, in which what people wrote is neither markup nor a mention. The link has the rest."""
    title, body = _inert(" ".join(message.title.split()), service), _inert(message.body, service)
    room = max(0, service.body_maxlen - utf16.length(title) - len(message.link) - _MARGIN)
    if utf16.length(body) > room:
        body = utf16.start(body, room).rstrip("\\") + "…"
    return title, f"{body}\n{message.link}"


def _inert(text: str, service: "NotifyBase") -> str:
    """Apprise cannot forbid Discord to ping, so a space of no width breaks each mention."""
    if str(service.service_name) == "E-Mail":
        return text
    text = _MENTION.sub("\u200b", text)
    if str(service.service_name) in _READS_MARKDOWN:
        return _MARKDOWN.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
    return text


if __name__ == "__main__":
    main()
