"""Where notices may go. An address holds a password or a token, so no message here quotes one."""

import logging
import os
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import TYPE_CHECKING, Any

from turnwright.common import limits
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal

if TYPE_CHECKING:
    from apprise import AppriseAsset, NotifyBase

MAIL = "TURNWRIGHT_MAIL"  # the host's mail server, through which a bare mail address is reached
NETWORKS = "TURNWRIGHT_NOTICE_NETWORKS"  # private networks that addresses typed on the web may reach
PRIVATE = "it leads to the host's own network, which the host has not allowed"

# Services that only ever open a socket. Others run programs, or talk to the host's desktop or its logs.
_FIXED = {"discord", "slack", "tgram", "pover", "gchat"}
_SELF_HOSTED = regex("(mailto|json|form|ntfy|gotify|matrix|mmost|rocket)s?")
# Options that only choose a recipient or a name. Others read the host's files, or fetch a second address.
_OPTIONS = {"to", "from", "name", "user", "pass", "smtp", "mode", "auth", "token", "key"}
_OPTIONS |= {"thread", "topic", "channel", "botname", "ping", "priority"}

_MAILBOX = regex(r"[\w.+'-]+@(?:[a-z0-9-]+\.)+[a-z0-9-]+", re.ASCII | re.IGNORECASE)
_DISCORD_WEBHOOK = regex(
    r"^https?://(?:ptb\.|canary\.|www\.)?discord(?:app)?\.com/api/(?:v[0-9]+/)?webhooks/", re.IGNORECASE
)
_NAT64 = IPv6Network("64:ff9b::/96")

_apprise = logging.getLogger("apprise")  # its messages quote addresses
_apprise.propagate = False
_apprise.addHandler(logging.NullHandler())


def is_mailbox(address: str) -> bool:
    return bool(_MAILBOX.fullmatch(address))


def service_of(address: str, trusted: bool) -> str:
    """The name of the service at an address that may be used. Nothing is connected to."""
    if len(address) > limits.ADDRESS_LENGTH:
        raise Refusal(f"an address is at most {limits.ADDRESS_LENGTH:,} characters long", code="over_limit")
    if is_mailbox(address):
        if not (trusted or os.environ.get(MAIL)):
            raise Refusal("this server sends no mail of its own: ask its host, or give a mailtos:// address")
        return "E-Mail"
    parts = _parts(address)
    if parts and not trusted:
        _check_harmless(parts["schema"], parts.get("qsd") or {}, parts.get("host") or "")
    if not (service := _instantiated(parts)):
        raise Refusal(
            "that is no address for notices: give one mail address, Discord or Slack webhook, or Apprise URL"
        )
    return str(service.service_name)


def sender_for(address: str, asset: "AppriseAsset") -> "NotifyBase":
    """What sends to an address that `service_of` has accepted."""
    if not is_mailbox(address):
        parts = _parts(address)
    elif (parts := _parts(os.environ.get(MAIL, ""))) and parts["schema"] in ("mailto", "mailtos"):
        parts["targets"] = [address]
    else:
        parts = None
    if not (service := _instantiated(parts, asset)):
        raise Refusal(f"the host's {MAIL} is not set to a mailtos:// address")
    return service


def allowed_networks() -> list[IPv4Network | IPv6Network]:
    try:
        return [
            ip_network(each, strict=False) for each in os.environ.get(NETWORKS, "").replace(",", " ").split()
        ]
    except ValueError:
        raise Refusal(f"{NETWORKS} must list networks, as in 192.168.1.0/24,127.0.0.1") from None


def is_reachable(address: IPv4Address | IPv6Address) -> bool:
    """Whether an address typed on the web may lead here."""
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if any(address in network for network in allowed_networks()):
        return True
    unroutable = address.is_multicast or address.is_reserved or getattr(address, "is_site_local", False)
    return address.is_global and not unroutable and not _is_this_machine(address)


def _parts(address: str) -> dict[str, Any] | None:
    import apprise  # slow to import

    if not address.isprintable() or " " in address:
        return None
    try:
        url = _DISCORD_WEBHOOK.sub("https://discord.com/api/webhooks/", address)
        parts: dict[str, Any] | None = apprise.plugins.url_to_dict(url)  # type: ignore[no-untyped-call]
    except (ValueError, TypeError):
        return None
    if parts and parts["schema"] == "discord":
        _read_discord_options(parts)
    return parts


def _read_discord_options(parts: dict[str, Any]) -> None:
    """Apprise passes over Discord's own `thread_id`, and takes its `thread` as a wish for embeds."""
    options = parts["qsd"]
    options.pop("wait", None)
    thread = options.pop("thread_id", options.get("thread"))
    if thread is None:
        return
    if not re.fullmatch("[0-9]+", thread):
        raise Refusal("a Discord thread's id is a number: copy it from the thread's menu")
    parts["thread"] = thread
    if "format" not in options:
        parts.pop("format", None)


def _instantiated(parts: dict[str, Any] | None, asset: "AppriseAsset | None" = None) -> "NotifyBase | None":
    import apprise

    service = apprise.Apprise.instantiate(dict(parts), asset=asset) if parts else None
    if parts and parts["schema"] in ("mailto", "mailtos") and service:
        _restore_mailboxes(service, parts)
    return service


def _restore_mailboxes(service: Any, parts: dict[str, Any]) -> None:
    """Apprise reads an apostrophe as the end of a name, and would send O'Brien's mail to `brien@`."""

    def whole(text: str) -> list[str]:
        found = [each.lstrip("'") for each in _MAILBOX.findall(text)]
        return found if any("'" in each for each in found) else []

    sender = whole(parts["from_addr"])
    if sender:
        service.from_addr = (False, sender[0])
    if recipients := whole(" ".join(parts["targets"])) if parts["targets"] else sender:
        service.targets = [(False, each) for each in recipients]
    for field in ("cc", "bcc", "reply_to"):
        if copies := whole(parts.get(field, "")):
            setattr(service, field, set(copies))


def _is_this_machine(address: IPv4Address | IPv6Address) -> bool:
    """A host's own public address leads behind its firewall. Only an address of its own can be bound."""
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    with suppress(OSError), socket.socket(family) as probe:
        probe.bind((str(address), 0))
        return True
    return False


def _check_harmless(scheme: str, options: dict[str, str], host: str) -> None:
    """A name is not looked up now, since it may later lead elsewhere: the sender checks each connection."""
    if scheme not in _FIXED and not _SELF_HOSTED.fullmatch(scheme):
        raise Refusal("only the host can add that kind of address, on the command line")
    if options.keys() - _OPTIONS:
        raise Refusal(
            f"an address typed on the web may have only these options: {', '.join(sorted(_OPTIONS))}"
        )
    with suppress(ValueError):
        if not is_reachable(ip_address("127.0.0.1" if host.lower() == "localhost" else host.strip("[]"))):
            raise Refusal(f"that address cannot be used: {PRIVATE}")
