"""The tables as they are now. The migrations make them, and the triggers that guard `LOG`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    ScalarSelect,
    Table,
    Text,
    false,
    select,
)

from turnwright.common import names

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("restored", Boolean, nullable=False, server_default=false()),  # its open turn's dice may be known
    Column("archived", Boolean, nullable=False, server_default=false()),
    Index("games_by_key", "key", unique=True),
)

events = Table(
    "events",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("turn", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("audience", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),  # empty if it is in a pack
    Column("salt", LargeBinary, nullable=False),
    Column("hash", LargeBinary, nullable=False),
    Index("events_by_kind", "game", "kind", "seq"),
    Index("events_by_turn", "game", "turn", "seq"),
    Index("events_by_turn_and_kind", "game", "turn", "kind", "seq"),
    sqlite_with_rowid=False,
)

packs = Table(
    "packs",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True),
    Column("seq", BigInteger, primary_key=True),  # of its last event
    Column("first", BigInteger, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

LOG = (events, packs)

snapshots = Table(
    "snapshots",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("version", Text, nullable=False),
    Column("data", LargeBinary, nullable=False),
    Index("snapshots_by_version", "game", "version", "seq"),
)

attachments = Table(
    "attachments",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# The rest is kept beside the log, and is in no export. Times are seconds since 1970.
# Deleting a game follows the foreign keys, so a table that holds anything of a game's needs one.

people = Table(
    "people",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("is_host", Boolean, nullable=False),
)

keys = Table(
    "keys",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    Column("person", Integer, ForeignKey("people.id"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("expires", BigInteger),
    Index("keys_by_person", "person"),
)

seats = Table(
    "seats",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True),
    Column("person", Integer, ForeignKey("people.id"), primary_key=True),
    Column("role", Text, nullable=False),
    Column("power", Text),
    Column("power_id", Text, nullable=False, server_default=""),
    Index("seats_by_person", "person"),
)

public_games = Table(
    "public_games",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True, autoincrement=False),
)

drafts = Table(
    "drafts",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True),
    Column("person", Integer, ForeignKey("people.id"), primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

unread_letters = Table(
    "unread_letters",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True),
    Column("power_id", Text, primary_key=True),
    Column("letter", Text, primary_key=True),
)

receipts = Table(
    "receipts",
    metadata,
    Column("person", Integer, ForeignKey("people.id"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("request", LargeBinary, nullable=False),
    Column("answer", LargeBinary),
    Column("at", BigInteger, nullable=False),
)


def game_id(name: str) -> ScalarSelect[int]:
    return select(games.c.id).where(games.c.key == names.key(name)).scalar_subquery()


alarms = Table(
    "alarms",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True, autoincrement=False),
    Column("rings", BigInteger),
    Column("reminded", BigInteger),
    Index("alarms_by_time", "rings"),
)

pulse = Table(
    "pulse",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("down_from", BigInteger),
    Column("down_to", BigInteger),
)

servers = Table(
    "servers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seen", BigInteger, nullable=False),
    Column("caught_up_to", BigInteger, nullable=False),
)

battles = Table(
    "battles",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True, autoincrement=False),
    Column("campaign", Integer, ForeignKey("games.id"), nullable=False),
    Column("name", Text, nullable=False),  # as the campaign's log has it
    Index("battles_by_campaign", "campaign"),
)

channels = Table(
    "channels",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game", Integer, ForeignKey("games.id"), nullable=False),
    Column("audience", Text, nullable=False),
    Column("person", Integer, ForeignKey("people.id", ondelete="CASCADE")),
    Column("address", Text, nullable=False),
    Column("service", Text, nullable=False),
    Column("trusted", Boolean, nullable=False),
    Column("rests_until", BigInteger, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("fault", Text),
    Column("power_id", Text, nullable=False, server_default=""),
    Column("added_by", Integer),  # a person
    Column("stopped", Boolean, nullable=False, server_default=false()),
    Index("channels_by_game", "game"),
    sqlite_autoincrement=True,
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("channel", Integer, ForeignKey("channels.id", ondelete="CASCADE"), nullable=False),
    Column("title", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("map_at", BigInteger),  # the event whose map is drawn for it, when it is sent
    Column("topic", Text, nullable=False, server_default=""),  # for the Discord bot, which adds to some kinds
    Column("posted", Text, nullable=False, server_default=""),  # the nonces of its messages that have gone
    Index("outbox_by_channel", "channel", "id"),
    sqlite_autoincrement=True,
)

# The Discord bot. Discord's own ids are kept as text.

discord_bot = Table(
    "discord_bot",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("token", Text, nullable=False),
    Column("application", Text, nullable=False),
    Column("name", Text),  # known once Discord has let it in
    Column("fault", Text),
    Column("refused", Boolean, nullable=False),  # Discord does not accept the token
    Column("holder", Text),  # the server that runs it
    Column("held_until", BigInteger, nullable=False),
)

discord_games = Table(
    "discord_games",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True, autoincrement=False),
    Column("guild", Text, nullable=False),
    Column("trusted", Text, nullable=False),  # the members and roles that may read secrets, between spaces
)

discord_codes = Table(
    "discord_codes",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True, autoincrement=False),
    Column("digest", LargeBinary, nullable=False),
    Column("made_by", Integer),  # a person
    Column("expires", BigInteger, nullable=False),
)

discord_accounts = Table(
    "discord_accounts",
    metadata,
    Column("game", Integer, ForeignKey("games.id"), primary_key=True),
    Column("account", Text, primary_key=True),
    Column("person", Integer, ForeignKey("people.id", ondelete="CASCADE"), nullable=False),
)

discord_rooms = Table(
    "discord_rooms",
    metadata,
    Column(
        "channel",
        Integer,
        ForeignKey("channels.id", ondelete="CASCADE"),
        primary_key=True,
        autoincrement=False,
    ),
    Column("discord_id", Text),  # null until the bot has made it
    Column("label", Text, nullable=False),  # what the bot last named it after
    Column("admitted", Text, nullable=False),  # the accounts that the bot has let in, between spaces
    Column("planned", Text, nullable=False),  # a version of the label and readers that it was last asked for
)
