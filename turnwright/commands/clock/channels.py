"""Where a game's notices go. An address is never shown again once it has been given."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from turnwright.clock.addresses import service_of
from turnwright.clock.notices import Notice, is_dormant
from turnwright.commands.answer import Answer, power_named, said
from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.events.base import GM, PUBLIC, audience_of
from turnwright.game import atomic, reading, revising
from turnwright.history import History
from turnwright.reports.model import Paragraph, Table, without_empty_columns
from turnwright.store.outbox import Channel, NewChannel

if TYPE_CHECKING:
    from turnwright.store import Store


@dataclass(frozen=True)
class Hearer:
    """Whose channel it is: a power's, the GM's, or else everyone's."""

    power: str | None = None
    gm: bool = False
    person: int | None = None  # whose own it is, so that it ends with their seat


@dataclass(frozen=True)
class Player:
    """Someone who manages their own channels, and can see and try those that a GM added for their power."""

    person: int
    power: str


def listing(store: "Store", game: str, player: Player | None = None) -> Answer:
    with reading(store, game) as history:
        views = [_view(history, channel) for channel in _channels(history, player)]
        stopped = stoppages(history, player)
    rows = [[str(v["id"]), v["hears_as"], v["service"], str(v["waiting"] or ""), v["status"]] for v in views]
    table = Table(["Channel", "Hears as", "Service", "Waiting", "Status"], rows, numeric=(0, 3))
    document = said(without_empty_columns(table) if rows else Paragraph("No notices are sent.", "quiet"))
    return Answer({"game": history.name, "channels": views, "stoppages": stopped}, document)


@atomic
def add(
    store: "Store", game: str, address: str, hearer: Hearer, *, trusted: bool, added_by: int | None = None
) -> Answer:
    """Only the host is trusted with addresses that lead to its own machine or network."""
    address = address.strip()
    service = service_of(address, trusted)
    with revising(store, game) as history:
        audience, power_id = GM if hearer.gm else PUBLIC, ""
        if hearer.power:
            power = power_named(hearer.power, history.table())
            audience, power_id = audience_of(power), history.power_id(power) or ""
        outbox = history.log.outbox
        new = NewChannel(audience, power_id, hearer.person, added_by, address, service, trusted)
        if outbox.has(new):
            raise Refusal(f"that address hears as {hearer_name(audience)} already")
        if (
            sum((c.audience, c.power_id) == (audience, power_id) for c in outbox.channels())
            >= limits.CHANNELS
        ):
            raise Refusal(f"at most {limits.CHANNELS} channels can hear as {hearer_name(audience)}")
        added = _view(history, _find(history, outbox.add(new), None))
    return Answer(added, said(f"Channel {added['id']} ({service}) hears {_all_known_to(audience)}."))


@atomic
def remove(store: "Store", game: str, number: int, player: Player | None = None) -> Answer:
    with revising(store, game) as history:
        channel = _find(history, number, player)
        if player and channel.person != player.person:
            raise Refusal(f"the GM added channel {number}, so only the GM can remove it")
        history.log.outbox.remove(number)
    return Answer({"id": number}, said(f"Channel {number} is removed, with any notices that waited for it."))


@atomic
def try_out(store: "Store", game: str, number: int, player: Player | None = None) -> Answer:
    """Have the server send what waits for a channel at once, or else a trial. A stopped one starts again."""
    with revising(store, game) as history:
        outbox, channel = history.log.outbox, _find(history, number, player)
        if channel.was_asked_to_wait:
            raise Refusal(f"channel {number} will be tried as soon as it may be: {channel.fault}")
        if not channel.waiting:
            hears = "nothing for now" if is_dormant(history, channel) else _all_known_to(channel.audience)
            outbox.queue([(number, Notice(f"{history.name}: a trial", f"This channel hears {hears}."))])
        outbox.hurry(number)
    what = "what waits" if channel.waiting else "a trial"
    return Answer({"id": number}, said(f"The server will now send {what} to channel {number}."))


@atomic
def stop(store: "Store", game: str, number: int, fault: str) -> None:
    """Give up on a channel and on what waits for it, and say so on its owner's other channels."""
    with revising(store, game) as history:
        outbox = history.log.outbox
        channels = outbox.channels()
        for broken in (each for each in channels if each.id == number):  # it may have been removed meanwhile
            outbox.stop(number, fault)
            notice = Notice(f"{history.name}: a channel has stopped", _stoppage(broken, fault))
            others = [each for each in channels if each.id != number and not each.stopped]
            outbox.queue((each.id, notice) for each in others if _reaches_keeper(each, broken))


def stoppages(history: History, player: Player | None = None) -> list[str]:
    """A sentence for each stopped channel that a player, or else the GM, should see to."""
    stopped = (each for each in _channels(history, player) if each.stopped)
    return [_stoppage(each, each.fault) for each in stopped if player or _is_kept_by_a_gm(each)]


def described(channel: Channel) -> str:
    return f"channel {channel.id} ({channel.service}, for {hearer_name(channel.audience)})"


def hearer_name(audience: str) -> str:
    return {PUBLIC: "everyone", GM: "the GM"}.get(audience, audience.partition(":")[2])


def _stoppage(channel: Channel, fault: str | None) -> str:
    return f"Nothing more is sent to {described(channel)}: {fault}. Replace it, or try it again."


def _is_kept_by_a_gm(channel: Channel) -> bool:
    return channel.person is None or channel.audience == GM


def _reaches_keeper(channel: Channel, broken: Channel) -> bool:
    """Whether a channel reaches someone who used another, or who can put it right."""
    if channel.audience == GM:
        return _is_kept_by_a_gm(broken)
    same_power = (channel.audience, channel.power_id) == (broken.audience, broken.power_id)
    return channel.audience != PUBLIC and same_power


def _channels(history: History, player: Player | None) -> list[Channel]:
    channels = history.log.outbox.channels()
    return [each for each in channels if player is None or _is_for(history, each, player)]


def _is_for(history: History, channel: Channel, player: Player) -> bool:
    if channel.person is not None:
        return channel.person == player.person
    return channel.audience == audience_of(player.power) and not is_dormant(history, channel)


def _find(history: History, number: int, player: Player | None) -> Channel:
    for channel in _channels(history, player):
        if channel.id == number:
            return channel
    raise names.UnknownName(f"{history.name} has no channel {number}")


def _view(history: History, channel: Channel) -> dict[str, Any]:
    audience, _, power = channel.audience.partition(":")
    dormant = is_dormant(history, channel)
    return {
        "id": channel.id,
        "audience": audience,
        "power": power or None,
        "hears_as": hearer_name(channel.audience),
        "person": channel.person,
        "service": channel.service,
        "waiting": channel.waiting,
        "fault": channel.fault,
        "stopped": channel.stopped,
        "dormant": dormant,
        "status": _status(channel, dormant),
    }


def _status(channel: Channel, dormant: bool) -> str:
    if channel.stopped:
        return f"Stopped: {channel.fault}. Replace it, or try it again."
    if channel.fault:
        return f"Not sent: {channel.fault}."
    return "Silent: a rewind undid the power that it was added for." if dormant else ""


def _all_known_to(audience: str) -> str:
    return f"what {hearer_name(audience)} may know"
