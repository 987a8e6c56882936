"""Where notices may go. An address holds a password or a token, so no message here quotes one."""

import logging
import os
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from turnwright.common import limits
from turnwright.common.problems import Refusal

MAIL = "TURNWRIGHT_MAIL"  # the host's mail server, through which a bare mail address is reached
NETWORKS = "TURNWRIGHT_NOTICE_NETWORKS"  # private networks that addresses typed on the web may reach
PRIVATE = "it leads to the host's own network, which the host has not allowed"

# Services that only ever open a socket. Others run programs, or talk to the host's desktop or its logs.
_FIXED = {"discord", "slack", "tgram", "pover", "gchat"}
_SELF_HOSTED = re.compile("(mailto|json|form|ntfy|gotify|matrix|mmost|rocket)s?")
# Options that only choose a recipient or a name. Others read the host's files, or fetch a second address.
_OPTIONS = {"to", "from", "name", "user", "pass", "smtp", "mode", "auth", "token", "key"}
_OPTIONS |= {"thread", "topic", "channel", "botname", "ping", "priority"}

_MAILBOX = re.compile(r"[\w.+'-]+@(?:[a-z0-9-]+\.)+[a-z0-9-]+", re.ASCII | re.IGNORECASE)
_NAT64 = IPv6Network("64:ff9b::/96")

_apprise = logging.getLogger("apprise")  # its messages quote addresses
_apprise.propagate = False
_apprise.addHandler(logging.NullHandler())


def is_mailbox(address: str) -> bool:
    return bool(_MAILBOX.fullmatch(address))


def service_of(address: str, trusted: bool) -> str:
    """The name of the service at an address that may be used. Nothing is connected to."""
    if len(address) > limits.ADDRESS_LENGTH:
        raise Refusal(f"an address is at most {limits.ADDRESS_LENGTH:,} characters long")
    if is_mailbox(address):
        if not (trusted or os.environ.get(MAIL)):
            raise Refusal("this server sends no mail of its own: ask its host, or give a mailtos:// address")
        return "E-Mail"
    import apprise  # slow to import

    parts = None
    if address.isprintable() and " " not in address:
        with suppress(ValueError, TypeError):
            parts = apprise.plugins.url_to_dict(address)  # type: ignore[no-untyped-call]
    if parts and not trusted:
        _check_harmless(parts["schema"], parts.get("qsd") or {}, parts.get("host") or "")
    if not parts or not (service := apprise.Apprise.instantiate(address)):
        raise Refusal(
            "that is no address for notices: give one mail address, Discord or Slack webhook, or Apprise URL"
        )
    return str(service.service_name)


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


def _is_this_machine(address: IPv4Address | IPv6Address) -> bool:
    """A host's own public address leads behind its firewall. Only an address of its own can be bound."""
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    with suppress(OSError), socket.socket(family) as probe:
        probe.bind((str(address), 0))
        return True
    return False


def _check_harmless(scheme: str, options: dict[str, str], host: str) -> None:
    """A name is not looked up now, since it may later lead elsewhere: the courier checks each connection."""
    if scheme not in _FIXED and not _SELF_HOSTED.fullmatch(scheme):
        raise Refusal("only the host can add that kind of address, on the command line")
    if options.keys() - _OPTIONS:
        raise Refusal(
            f"an address typed on the web may have only these options: {', '.join(sorted(_OPTIONS))}"
        )
    with suppress(ValueError):
        if not is_reachable(ip_address("127.0.0.1" if host.lower() == "localhost" else host.strip("[]"))):
            raise Refusal(f"that address cannot be used: {PRIVATE}")
