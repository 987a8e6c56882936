"""The rooms that a game should have in Discord, and who should read each.

A room is a channel of the outbox, so its posts wait there. The bot makes the room, and brings its readers up
to date, before each post. When either is needed and nothing is to be said, an empty notice is queued.
A battle has no rooms: each of its channels names, as its address, the campaign's channel that it goes to.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from turnwright.campaign.control.state import has_player
from turnwright.campaign.war.state import battles_in
from turnwright.commands.actors import Access, Grant
from turnwright.commands.clock.channels import audience_name
from turnwright.commands.declaring import command, query
from turnwright.commands.people.access import battles_of
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Nothing, Result, untitled
from turnwright.common.problems import Refusal
from turnwright.common.versions import version_of
from turnwright.events.base import GM, PUBLIC, audience_of
from turnwright.game import reading
from turnwright.history import History
from turnwright.notifications.notices import Notice, is_dormant
from turnwright.store import Store, discord_games
from turnwright.store.discord_games import DiscordGame, Guild, Room
from turnwright.store.outbox import BOT, SILENT, WELCOME, Delivery, NewChannel
from turnwright.store.people import People, Seat

BATTLE, SHEET, FAULT = "battle", "sheet", "fault"  # the topics of the bot's own notices
TOPIC_MARK = "Turnwright's channel"  # in the topic of each channel that the bot makes

Seated = dict[int, Seat]  # by account


class Destination(NamedTuple):
    """A room as it should be."""

    game: str  # for a battle's post, its campaign
    guild: Guild
    room: Room
    label: str
    players: frozenset[int]
    gms: frozenset[int]
    neighbours: frozenset[int]  # the game's rooms in Discord
    is_dormant: bool  # a rewind undid its power
    in_battle: Access | None = None  # what the room is in the battle that a post comes from

    @property
    def hears_as(self) -> str:
        return _audience(self.in_battle) if self.in_battle else self.room.audience

    @property
    def is_secret(self) -> bool:
        return self.room.audience != PUBLIC

    @property
    def readers(self) -> frozenset[int]:
        return self.players | self.gms


@query(Permission.STORE_OWNER)
def stamps(grant: Grant) -> dict[str, object]:
    """A game needs to be planned again only when its value here changes."""
    with grant.store.connected(write=False) as connection:
        return discord_games.stamps(connection)


@query(Permission.STORE_OWNER)
def games_in(grant: Grant, guild: int) -> list[str]:
    with grant.store.connected(write=False) as connection:
        return list(discord_games.games_in(connection, guild))


@command(Permission.STORE_OWNER)
def plan(grant: Grant, game: str) -> Result[Nothing]:
    """Queue what it takes to give each audience its room and its readers. Mostly there is nothing to do."""
    store = grant.store
    if next(_lacking(store, game), None) or next(_outdated(store, game), None):
        with store.write(game) as log, store.connected(write=True) as connection:
            tied = DiscordGame(connection, game)
            for audience, power_id in list(_lacking(store, game)):
                tied.add_room(log.outbox.add(NewChannel(audience, power_id, None, None, "", BOT, True)))
            shown = (log.hold() or History(log).head).seq
            for room, planned in list(_outdated(store, game)):
                tied.plan_room(room.channel, planned)
                notice = Notice(game, "", topic=SILENT) if room.planned else Notice(game, "", shown, WELCOME)
                log.outbox.queue([(room.channel, notice)])
                log.outbox.hurry(room.channel)
    for battle, new in list(_lacking_in_battles(store, game)):
        with store.write(battle) as log:
            log.outbox.queue([(log.outbox.add(new), Notice(f"{battle}: a battle by post", "", topic=BATTLE))])
    return Result({}, untitled())


@query(Permission.STORE_OWNER)
def destinations(grant: Grant, game: str) -> list[Destination]:
    return list(_destinations(grant.store, game))


@query(Permission.STORE_OWNER)
def destination(grant: Grant, game: str, channel: int) -> Destination | None:
    """Where a channel's posts go. None if it has been removed, or its power has left its battle."""
    store = grant.store
    if (origin := store.battles.origin_of(game)) is None:
        return next(_destinations(store, game, channel), None)
    with store.connected(write=False) as connection:
        relay = DiscordGame(connection, game).relay(channel)
    if relay is None:
        return None
    audience, to = relay
    home = next(_destinations(store, origin.campaign, to), None)
    access = _in_battles(store, home).get(game) if home else None
    return home._replace(in_battle=access) if home and access and _audience(access) == audience else None


@command(Permission.STORE_OWNER)
def record(grant: Grant, room: Destination, discord_id: int, admitted: Iterable[int]) -> Result[Nothing]:
    """Keep what the bot has made of a room."""
    with grant.store.connected(write=True) as connection:
        DiscordGame(connection, room.game).record_room(room.room.channel, discord_id, room.label, admitted)
    return Result({}, untitled())


@command(Permission.STORE_OWNER)
def tell_gm(grant: Grant, delivery: Delivery, room: Destination, fault: str, advice: str) -> Result[Nothing]:
    """Say on the GM's other channels why a post was not made. A fault that many rooms share is told once.

    One that holds up the GM's own room is not told there, where it would arrive only once it was over.
    """
    topic = f"{FAULT} {fault}"
    with grant.store.write(room.game) as log:
        log.outbox.withdraw(room.room.channel, topic)
        others = [
            each for each in log.outbox.channels() if each.id not in (delivery.channel, room.room.channel)
        ]
        if all(each.fault != fault for each in others):
            title = f"{room.game}: a post for {audience_name(room.room.audience)} was not made"
            notice = Notice(title, f"The bot did not post it, since {fault}. {advice}", topic=topic)
            log.outbox.queue((each.id, notice) for each in others if each.audience == GM and not each.stopped)
    return Result({}, untitled())


@command(Permission.STORE_OWNER)
def call_gm(grant: Grant, game: str) -> Result[Nothing]:
    """Ask in public for a GM whom nothing else reaches."""
    notice = Notice(f"{game}: private posts are waiting", "The GM can see why with /gm repair.")
    post(grant.store, game, PUBLIC, notice)
    return Result({}, untitled())


@command(Permission.GM, repeatable=True)
def retry(grant: Grant, game: str) -> Result[Nothing]:
    """Have the bot try at once all that it has held, or failed to post."""
    for each in (game, *grant.store.battles.games_of(game).values()):
        with reading(grant.store, each) as history:
            failed = [c.id for c in history.log.outbox.channels() if c.service == BOT and c.fault]
        for channel in failed:
            with grant.store.write(each) as log:
                log.outbox.hurry(channel)
    return Result({}, untitled())


def post(store: Store, game: str, audience: str, notice: Notice) -> None:
    """Queue a notice for the room of the GM, or of everyone."""
    with store.write(game) as log:
        own = (each for each in log.outbox.channels() if each.service == BOT and each.audience == audience)
        log.outbox.queue((each.id, notice) for each in own)


def guild_of(tied: DiscordGame, game: str) -> Guild:
    if (guild := tied.guild()) is None:
        raise Refusal(f"{game} is not on Discord")
    return guild


def _destinations(store: Store, game: str, channel: int | None = None) -> Iterator[Destination]:
    """Rooms and seats follow the game as it is published, so results that are held back change none."""
    with reading(store.as_published(), game) as history, store.connected(write=False) as connection:
        tied = DiscordGame(connection, game)
        guild, rooms, seated = tied.guild(), tied.rooms(), _seated(store, game)
        wanted = [
            each
            for each in history.log.outbox.channels()
            if each.service == BOT and channel in (None, each.id)
        ]
        is_undone = {each.id: is_dormant(history, each) for each in wanted}
    gms = frozenset(account for account, seat in seated.items() if seat.role == "gm")
    neighbours = frozenset(room.discord_id for room in rooms if room.discord_id)
    for room in rooms:
        if guild and room.channel in is_undone:
            players = frozenset(account for account, seat in seated.items() if _plays(seat, room))
            label = {PUBLIC: history.name, GM: "GM"}.get(room.audience, audience_name(room.audience))
            yield Destination(
                history.name, guild, room, label, players, gms, neighbours, is_undone[room.channel]
            )


def _seated(store: Store, game: str) -> Seated:
    with store.connected(write=False) as connection:
        seats = {seat.person: seat for seat in People(connection).seats_at(game)}
        accounts = DiscordGame(connection, game).accounts()
    return {account: seats[person] for account, person in accounts.items() if person in seats}


def _plays(seat: Seat, room: Room) -> bool:
    if room.audience == PUBLIC:
        return seat.power is not None
    return seat.power is not None and (audience_of(seat.power), seat.power_id) == (
        room.audience,
        room.power_id,
    )


def _lacking(store: Store, game: str) -> Iterator[tuple[str, str]]:
    """Each audience with no room, and its power's id. A power that nobody plays needs none."""
    with reading(store.as_published(), game) as history, store.connected(write=False) as connection:
        tied = DiscordGame(connection, game)
        had = {(room.audience, room.power_id) for room in tied.rooms()}
        wanted = [(PUBLIC, ""), (GM, ""), *_played(history, _seated(store, game))] if tied.guild() else []
    return (each for each in wanted if each not in had)


def _played(history: History, seated: Seated) -> Iterator[tuple[str, str]]:
    taken = {seat.power for seat in seated.values()}
    for power in history.context().state.in_play():
        if has_player(power) or power.name in taken:
            yield audience_of(power.name), history.power_id(power.name) or ""


def _outdated(store: Store, game: str) -> Iterator[tuple[Room, str]]:
    """Each room whose name or readers have changed, with a version of the new ones."""
    for each in _destinations(store, game):
        if (planned := version_of(each.label, sorted(each.readers))) != each.room.planned:
            yield each.room, planned


def _lacking_in_battles(store: Store, game: str) -> Iterator[tuple[str, NewChannel]]:
    games = store.battles.games_of(game)
    if not games:
        return
    with reading(store, game) as history:
        under_way = {games[name] for name in battles_in(history.context()).under_way if name in games}
    if under_way:
        for home in _destinations(store, game):
            for battle, access in _in_battles(store, home).items():
                new = NewChannel(_audience(access), "", None, None, str(home.room.channel), BOT, True)
                with reading(store, battle) as history:
                    is_lacking = battle in under_way and not history.log.outbox.has(new)
                if is_lacking:
                    yield battle, new


def _in_battles(store: Store, home: Destination) -> dict[str, Access]:
    """What a campaign's room is in each battle. Only those who fight hear of one."""
    if home.is_dormant or not home.is_secret:
        return {}
    is_gm = home.room.audience == GM
    access = Access(home.game, "gm") if is_gm else Access(home.game, "player", home.label)
    store = store if is_gm else store.as_published()
    return {each.game: each for each in battles_of(store, access) if each.role != "onlooker"}


def _audience(access: Access) -> str:
    return audience_of(access.power) if access.power else GM
