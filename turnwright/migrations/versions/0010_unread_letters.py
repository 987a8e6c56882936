"""Which letters each power has yet to open."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "unread_letters",
        Column("game", Integer, ForeignKey("games.id"), primary_key=True),
        Column("power_id", Text, primary_key=True),
        Column("letter", Text, primary_key=True),
    )
