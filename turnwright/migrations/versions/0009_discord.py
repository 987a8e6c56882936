"""The Discord bot: its token, and each game's server, accounts and channels there."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, LargeBinary, Text

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "discord_bot",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("token", Text, nullable=False),
        Column("application", Text, nullable=False),
        Column("name", Text),
        Column("fault", Text),
        Column("refused", Boolean, nullable=False),
        Column("holder", Text),
        Column("held_until", BigInteger, nullable=False),
    )
    op.create_table(
        "discord_games",
        Column("game", Integer, ForeignKey("games.id"), primary_key=True, autoincrement=False),
        Column("guild", Text, nullable=False),
        Column("trusted", Text, nullable=False),
    )
    op.create_table(
        "discord_codes",
        Column("game", Integer, ForeignKey("games.id"), primary_key=True, autoincrement=False),
        Column("digest", LargeBinary, nullable=False),
        Column("made_by", Integer),
        Column("expires", BigInteger, nullable=False),
    )
    op.create_table(
        "discord_accounts",
        Column("game", Integer, ForeignKey("games.id"), primary_key=True),
        Column("account", Text, primary_key=True),
        Column("person", Integer, ForeignKey("people.id", ondelete="CASCADE"), nullable=False),
    )
    op.create_table(
        "discord_rooms",
        Column(
            "channel",
            Integer,
            ForeignKey("channels.id", ondelete="CASCADE"),
            primary_key=True,
            autoincrement=False,
        ),
        Column("discord_id", Text),
        Column("label", Text, nullable=False),
        Column("admitted", Text, nullable=False),
        Column("planned", Text, nullable=False),
    )
    op.add_column("outbox", Column("topic", Text, nullable=False, server_default=""))
