"""Where a game's notices go. An address is never shown again once it has been given."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from turnwright.clock.addresses import service_of
from turnwright.clock.notices import Notice
from turnwright.commands.answer import Answer, power_named, said
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.events.base import GM, PUBLIC, audience_of
from turnwright.game import reading, revising
from turnwright.reports.model import Paragraph, Table, without_empty_columns

if TYPE_CHECKING:
    from turnwright.store import Log, Store
    from turnwright.store.outbox import Channel


@dataclass(frozen=True)
class Hearer:
    """Whose channel it is: a power's, the GM's, or else everyone's."""

    power: str | None = None
    gm: bool = False
    person: int | None = None  # who must have a seat that may know as much


def listing(store: "Store", game: str, owner: int | None = None) -> Answer:
    """Every channel, or one person's own."""
    with reading(store, game) as history:
        channels = _channels(history.log, owner)
    rows = [
        [str(c.id), _hearer(c.audience), c.service, str(c.waiting or ""), c.fault or ""] for c in channels
    ]
    table = Table(["Channel", "Hears as", "Service", "Waiting", "Last attempt"], rows, numeric=(0, 3))
    document = said(without_empty_columns(table) if rows else Paragraph("No notices are sent.", "quiet"))
    return Answer({"game": history.name, "channels": list(map(_view, channels))}, document)


def add(store: "Store", game: str, address: str, hearer: Hearer, *, trusted: bool) -> Answer:
    """Only the host is trusted with addresses that lead to its own machine or network."""
    address = address.strip()
    service = service_of(address, trusted)
    with revising(store, game) as history:
        outbox, power = history.log.outbox, hearer.power
        audience = audience_of(power_named(power, history.table())) if power else GM if hearer.gm else PUBLIC
        if outbox.has(audience, address, hearer.person):
            raise Refusal(f"that address hears as {_hearer(audience)} already")
        if sum(channel.audience == audience for channel in outbox.channels()) >= limits.CHANNELS:
            raise Refusal(f"at most {limits.CHANNELS} channels can hear as {_hearer(audience)}")
        number = outbox.add(audience, address, service, trusted=trusted, person=hearer.person)
        added = _find(history.log, number, None)
    return Answer(_view(added), said(f"Channel {number} ({service}) hears {_all_known_to(audience)}."))


def remove(store: "Store", game: str, number: int, owner: int | None = None) -> Answer:
    with revising(store, game) as history:
        history.log.outbox.remove(_find(history.log, number, owner).id)
    return Answer({"id": number}, said(f"Channel {number} is removed, with any notices that waited for it."))


def try_out(store: "Store", game: str, number: int, owner: int | None = None) -> Answer:
    """Have the server send what waits for a channel at once, or else a trial."""
    with revising(store, game) as history:
        outbox, channel = history.log.outbox, _find(history.log, number, owner)
        trial = Notice(f"{history.name}: a trial", f"This channel hears {_all_known_to(channel.audience)}.")
        outbox.post(lambda _: None if channel.waiting else trial, [channel])
        outbox.hurry(channel.id)
    what = "what waits" if channel.waiting else "a trial"
    return Answer({"id": number}, said(f"The server will now send {what} to channel {number}."))


def _channels(log: "Log", owner: int | None) -> "list[Channel]":
    return [channel for channel in log.outbox.channels() if owner in (None, channel.person)]


def _find(log: "Log", number: int, owner: int | None) -> "Channel":
    for channel in _channels(log, owner):
        if channel.id == number:
            return channel
    raise names.UnknownName(f"{log.name} has no channel {number}")


def _view(channel: "Channel") -> dict[str, Any]:
    audience, _, power = channel.audience.partition(":")
    return {
        "id": channel.id,
        "audience": audience,
        "power": power or None,
        "service": channel.service,
        "waiting": channel.waiting,
        "fault": channel.fault,
    }


def _hearer(audience: str) -> str:
    return {PUBLIC: "everyone", GM: "the GM"}.get(audience, audience.partition(":")[2])


def _all_known_to(audience: str) -> str:
    return f"what {_hearer(audience)} may know"
