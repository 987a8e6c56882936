"""Alarms for deadlines, channels for notices, and the notices that wait to be sent."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "alarms",
        Column("game", Integer, ForeignKey("games.id"), primary_key=True, autoincrement=False),
        Column("rings", BigInteger),
        Column("reminded", BigInteger),
    )
    op.create_index("alarms_by_time", "alarms", ["rings"])
    op.create_table(
        "pulse",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("at", BigInteger, nullable=False),
        Column("down_from", BigInteger),
        Column("down_to", BigInteger),
    )
    op.create_table(
        "channels",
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
        sqlite_autoincrement=True,
    )
    op.create_index("channels_by_game", "channels", ["game"])
    op.create_table(
        "outbox",
        Column("id", Integer, primary_key=True),
        Column("channel", Integer, ForeignKey("channels.id", ondelete="CASCADE"), nullable=False),
        Column("title", Text, nullable=False),
        Column("body", Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("outbox_by_channel", "outbox", ["channel", "id"])
