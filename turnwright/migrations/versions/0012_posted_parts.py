"""Which messages of a notice the Discord bot has posted."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("outbox", Column("posted", Text, nullable=False, server_default=""))
