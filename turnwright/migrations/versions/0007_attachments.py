"""Files that events name by their digests, and the map that goes with a notice."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, LargeBinary, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "attachments",
        Column("game", Integer, ForeignKey("games.id"), primary_key=True),
        Column("digest", Text, primary_key=True),
        Column("data", LargeBinary, nullable=False),
    )
    op.add_column("outbox", Column("map_at", BigInteger))
