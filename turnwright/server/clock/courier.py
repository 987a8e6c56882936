"""The process that hands notices to Apprise. It reads an errand a line, and answers each with any fault."""

import os
import re
import socket
import sys
from contextlib import redirect_stdout
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any

import msgspec

from turnwright.clock import addresses
from turnwright.common.problems import Refusal
from turnwright.server.clock.faults import Fault, noting_faults

if TYPE_CHECKING:
    from apprise import NotifyBase

_MENTION = re.compile(r"(?<=@)(?=\S)|(?<=<)(?=[!#])")
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<]|^ *(?:[>#]|-(?=#))", re.MULTILINE)
_READS_MARKDOWN = ("Discord", "Mattermost", "Rocket.Chat")  # even in what is sent as plain text
_MARGIN = 50  # for what Apprise puts around a title and a body


class Errand(msgspec.Struct, frozen=True):
    address: str
    trusted: bool
    title: str
    body: str
    link: str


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


def send(errand: Errand) -> Fault | None:
    import apprise

    asset = apprise.AppriseAsset(
        app_id="Turnwright", app_desc="Turnwright", image_url_mask="", image_url_logo="", service_timeout=0
    )
    try:
        addresses.service_of(errand.address, errand.trusted)
        service = addresses.sender_for(errand.address, asset)
    except Refusal as refusal:
        return Fault(str(refusal))
    sender = apprise.Apprise(asset=asset)
    sender.add(service)
    title, body = _fitted(errand, service)
    # Text that is escaped already is handed over as Markdown, or Apprise would escape it again.
    body_format = apprise.NotifyFormat.TEXT
    if str(service.service_name) in _READS_MARKDOWN:
        body_format = service.resolve_format(body_format)
    with noting_faults() as faults:
        if sender.notify(body, title, body_format=body_format):
            return None
    return faults[-1] if faults else Fault("it could not be reached, or refused the notice")


def main() -> None:
    guard, environment = Guard(), dict(os.environ)
    sys.addaudithook(guard)
    for line in sys.stdin.buffer:
        errand = msgspec.json.decode(line, type=Errand)
        guard.is_on, guard.has_refused = not (errand.trusted or addresses.is_mailbox(errand.address)), False
        os.environ.clear()
        # A proxy would hide from the guard where a request goes, and .netrc would lend it passwords.
        os.environ.update(environment | ({"no_proxy": "*", "NETRC": os.devnull} if guard.is_on else {}))
        try:
            with redirect_stdout(sys.stderr):
                fault = send(errand)
        except Exception as error:
            fault = Fault(f"sending failed with {type(error).__name__}")
        if fault and guard.has_refused:
            fault = Fault(addresses.PRIVATE)
        sys.stdout.buffer.write(msgspec.json.encode(fault) + b"\n")
        sys.stdout.buffer.flush()


def _fitted(errand: Errand, service: "NotifyBase") -> tuple[str, str]:
    """One message, in which what people wrote can neither format nor summon. The link has the rest."""
    title, body = _inert(" ".join(errand.title.split()), service), _inert(errand.body, service)
    room = max(0, service.body_maxlen - _length(title) - len(errand.link) - _MARGIN)
    if _length(body) > room:
        body = body.encode("utf-16-le")[: 2 * room].decode("utf-16-le", "ignore").rstrip("\\") + "…"
    return title, f"{body}\n{errand.link}"


def _inert(text: str, service: "NotifyBase") -> str:
    """Apprise cannot forbid Discord to ping, so a space of no width breaks each mention."""
    if str(service.service_name) == "E-Mail":
        return text
    text = _MENTION.sub("\u200b", text)
    if str(service.service_name) in _READS_MARKDOWN:
        return _MARKDOWN.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
    return text


def _length(text: str) -> int:
    """As the strictest services count it."""
    return len(text.encode("utf-16-le")) // 2


if __name__ == "__main__":
    main()
