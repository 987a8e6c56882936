"""A subject holds a JSON list of drafts, where it held one text."""

import json

from alembic import op
from sqlalchemy import ColumnClause, LargeBinary, column, select, table

revision = "0006"
down_revision = "0005"

_KEY: list[ColumnClause[object]] = [column("game"), column("person"), column("subject")]
_drafts = table("drafts", *_KEY, column("body", LargeBinary))


def upgrade() -> None:
    connection = op.get_bind()
    for key in connection.execute(select(*_KEY)).all():
        if key.subject == "#application":  # a sheet that waits for the GM, and no draft
            continue
        row = [part == value for part, value in zip(_KEY, key, strict=True)]
        text = connection.execute(select(_drafts.c.body).where(*row)).scalar_one().decode()
        connection.execute(_drafts.update().where(*row).values(body=json.dumps([{"text": text}]).encode()))
