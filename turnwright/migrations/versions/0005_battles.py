"""The one campaign that each battle belongs to."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "battles",
        Column("game", Integer, ForeignKey("games.id"), primary_key=True, autoincrement=False),
        Column("campaign", Integer, ForeignKey("games.id"), nullable=False),
        Column("name", Text, nullable=False),
    )
    op.create_index("battles_by_campaign", "battles", ["campaign"])
