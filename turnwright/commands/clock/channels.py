"""Where a game's notices go. An address is never shown again once it has been given."""

from typing import TYPE_CHECKING, TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.permissions import Forbidden, Permission
from turnwright.commands.powers import power_named
from turnwright.commands.results import Result, untitled
from turnwright.common import limits, names
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.events.base import GM, PUBLIC, audience_of, power_of
from turnwright.game import atomic, reading, revising
from turnwright.history import History
from turnwright.notifications.addresses import service_of
from turnwright.notifications.notices import Notice, is_dormant
from turnwright.reports.model import Paragraph, Table, without_empty_columns
from turnwright.store.outbox import BOT, Channel, NewChannel

if TYPE_CHECKING:
    from turnwright.store import Store


class Subscriber(Frozen):
    """Whose channel it is: a power's, the GM's, or else everyone's."""

    power: str | None = None
    gm: bool = False


class Player(Frozen):
    """Someone who manages their own channels, and can see and try those that a GM added for their power."""

    person: int
    power: str


class ChannelView(TypedDict):
    id: int
    audience: str
    power: str | None
    hears_as: str
    person: int | None
    service: str
    waiting: int
    fault: str | None
    stopped: bool
    dormant: bool
    status: str


class Channels(TypedDict):
    game: str
    channels: list[ChannelView]
    stoppages: list[str]


class ChannelId(TypedDict):
    id: int


@query(Permission.PLAYER_OR_GM)
def listing(grant: Grant, game: str) -> Result[Channels]:
    player = _player(grant)
    with reading(grant.store, game) as history:
        views = [_view(history, channel) for channel in _channels(history, player)]
        stopped = _stoppages(history, player)
    rows = [[str(v["id"]), v["hears_as"], v["service"], str(v["waiting"] or ""), v["status"]] for v in views]
    table = Table(["Channel", "Hears as", "Service", "Waiting", "Status"], rows, numeric=(0, 3))
    document = untitled(without_empty_columns(table) if rows else Paragraph("No notices are sent.", "quiet"))
    return Result({"game": history.name, "channels": views, "stoppages": stopped}, document)


@command(Permission.PLAYER_OR_GM)
def add(grant: Grant, game: str, address: str, subscriber: Subscriber) -> Result[ChannelView]:
    """Add a channel. Only the store's owner may give an address on its own machine or network.

    A channel that a GM adds for a power belongs to that power. Any other that hears secrets is removed when
    the person who added it loses their seat.
    """
    if grant.viewer and not names.same(subscriber.power or "", [grant.viewer]):
        raise Forbidden("a player's channel hears as their own power")
    trusted, added_by = grant.is_owner, grant.person.id if grant.person else None
    person = added_by if subscriber.gm or not grant.is_gm else None
    address = address.strip()
    service = service_of(address, trusted)
    with revising(grant.store, game) as history:
        audience, power_id = GM if subscriber.gm else PUBLIC, ""
        if subscriber.power:
            power = power_named(subscriber.power, history.context())
            audience, power_id = audience_of(power), history.power_id(power) or ""
        outbox = history.log.outbox
        new = NewChannel(audience, power_id, person, added_by, address, service, trusted)
        if outbox.has(new):
            raise Refusal(f"that address hears as {audience_name(audience)} already")
        if (
            sum((c.audience, c.power_id) == (audience, power_id) for c in outbox.channels())
            >= limits.CHANNELS
        ):
            raise Refusal(
                f"at most {limits.CHANNELS} channels can hear as {audience_name(audience)}", code="over_limit"
            )
        added = _view(history, _find(history, outbox.add(new), None))
    return Result(added, untitled(f"Channel {added['id']} ({service}) hears {_all_known_to(audience)}."))


@command(Permission.PLAYER_OR_GM)
def remove(grant: Grant, game: str, number: int) -> Result[ChannelId]:
    player = _player(grant)
    with revising(grant.store, game) as history:
        channel = _find(history, number, player)
        if channel.service == BOT:
            raise Refusal(f"channel {number} is the bot's, and goes when the GM takes the game off Discord")
        if player and channel.person != player.person:
            raise Refusal(f"the GM added channel {number}, so only the GM can remove it", code="forbidden")
        history.log.outbox.remove(number)
    return Result(
        {"id": number}, untitled(f"Channel {number} is removed, with any notices that waited for it.")
    )


@command(Permission.PLAYER_OR_GM)
def try_out(grant: Grant, game: str, number: int) -> Result[ChannelId]:
    """Have the server send a channel's waiting notices at once, or else a test. A stopped one restarts."""
    player = _player(grant)
    with revising(grant.store, game) as history:
        outbox, channel = history.log.outbox, _find(history, number, player)
        if channel.was_asked_to_wait:
            raise Refusal(f"channel {number} will be tried as soon as it may be: {channel.fault}")
        if not channel.waiting:
            hears = "nothing for now" if is_dormant(history, channel) else _all_known_to(channel.audience)
            outbox.queue([(number, Notice(f"{history.name}: a trial", f"This channel hears {hears}."))])
        outbox.hurry(number)
    what = "what waits" if channel.waiting else "a trial"
    return Result({"id": number}, untitled(f"The server will now send {what} to channel {number}."))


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
            outbox.queue((each.id, notice) for each in others if _reaches_maintainer(each, broken))


@query(Permission.PLAYER_OR_GM)
def stoppages(grant: Grant, game: str) -> list[str]:
    with reading(grant.store, game) as history:
        return _stoppages(history, _player(grant))


def _player(grant: Grant) -> Player | None:
    """The player who is asking, or None for the GM, who manages every channel."""
    return None if grant.viewer is None else Player(grant.someone.id, grant.viewer)


def _stoppages(history: History, player: Player | None) -> list[str]:
    """A sentence for each stopped channel that a player, or else the GM, should see to."""
    stopped = (each for each in _channels(history, player) if each.stopped)
    return [_stoppage(each, each.fault) for each in stopped if player or _is_maintained_by_a_gm(each)]


def described(channel: Channel) -> str:
    return f"channel {channel.id} ({channel.service}, for {audience_name(channel.audience)})"


def audience_name(audience: str) -> str:
    return {PUBLIC: "everyone", GM: "the GM"}.get(audience, power_of(audience))


def _stoppage(channel: Channel, fault: str | None) -> str:
    return f"Nothing more is sent to {described(channel)}: {fault}. Replace it, or try it again."


def _is_maintained_by_a_gm(channel: Channel) -> bool:
    return channel.person is None or channel.audience == GM


def _reaches_maintainer(channel: Channel, broken: Channel) -> bool:
    """Whether `channel` reaches someone who used the `broken` one, or who can put it right."""
    if channel.audience == GM:
        return _is_maintained_by_a_gm(broken)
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


def _view(history: History, channel: Channel) -> ChannelView:
    audience, _, power = channel.audience.partition(":")
    dormant = is_dormant(history, channel)
    return {
        "id": channel.id,
        "audience": audience,
        "power": power or None,
        "hears_as": audience_name(channel.audience),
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
    return "It gets no notices, since a rewind removed its power." if dormant else ""


def _all_known_to(audience: str) -> str:
    return f"what {audience_name(audience)} may know"
