"""People, their keys and seats, and what the server keeps for them."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, LargeBinary, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "people",
        Column("id", Integer, primary_key=True),
        Column("name", Text, nullable=False),
        Column("is_host", Boolean, nullable=False),
    )
    op.create_table(
        "keys",
        Column("digest", LargeBinary, primary_key=True),
        Column("person", Integer, ForeignKey("people.id"), nullable=False),
        Column("kind", Text, nullable=False),
        Column("expires", BigInteger),
    )
    op.create_index("keys_by_person", "keys", ["person"])
    op.create_table(
        "seats",
        Column("game", Integer, ForeignKey("games.id"), primary_key=True),
        Column("person", Integer, ForeignKey("people.id"), primary_key=True),
        Column("role", Text, nullable=False),
        Column("power", Text),
    )
    op.create_index("seats_by_person", "seats", ["person"])
    op.create_table(
        "public_games", Column("game", Integer, ForeignKey("games.id"), primary_key=True, autoincrement=False)
    )
    op.create_table(
        "drafts",
        Column("game", Integer, ForeignKey("games.id"), primary_key=True),
        Column("person", Integer, ForeignKey("people.id"), primary_key=True),
        Column("subject", Text, primary_key=True),
        Column("body", LargeBinary, nullable=False),
    )
    op.create_table(
        "receipts",
        Column("person", Integer, ForeignKey("people.id"), primary_key=True),
        Column("key", Text, primary_key=True),
        Column("request", LargeBinary, nullable=False),
        Column("answer", LargeBinary),
        Column("at", BigInteger, nullable=False),
    )
