"""Seats and channels under a power's id, games restored from a backup, and how far each server has got."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text, false

revision = "0004"
down_revision = "0003"

# A channel that a GM added for a power is the power's, and no longer ends with that GM's seat.
_FREE_CHANNELS = """
    UPDATE channels SET person = NULL WHERE audience LIKE 'power:%' AND person IN (
        SELECT id FROM people WHERE is_host
        UNION SELECT person FROM seats WHERE seats.game = channels.game AND role = 'gm'
    )"""


def upgrade() -> None:
    op.add_column("games", Column("restored", Boolean, nullable=False, server_default=false()))
    op.add_column("seats", Column("power_id", Text, nullable=False, server_default=""))
    op.add_column("channels", Column("power_id", Text, nullable=False, server_default=""))
    op.add_column("channels", Column("added_by", Integer))
    op.add_column("channels", Column("stopped", Boolean, nullable=False, server_default=false()))
    op.execute("UPDATE channels SET added_by = person")
    op.execute(_FREE_CHANNELS)
    op.create_table(
        "servers",
        Column("id", Text, primary_key=True),
        Column("seen", BigInteger, nullable=False),
        Column("caught_up_to", BigInteger, nullable=False),
    )
