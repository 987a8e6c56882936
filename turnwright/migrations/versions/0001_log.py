"""Games, their events and snapshots, and the triggers that let events only be added."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, LargeBinary, Text

revision = "0001"
down_revision = None

_MESSAGE = "'events cannot be changed or removed: a correction is a new event'"
_ABORT = f"BEGIN SELECT RAISE(ABORT, {_MESSAGE}); END"
_TRIGGERS = {
    "sqlite": [
        f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events {_ABORT}",
        f"CREATE TRIGGER events_no_delete BEFORE DELETE ON events {_ABORT}",
        # INSERT OR REPLACE removes the old row without firing a delete trigger.
        f"""CREATE TRIGGER events_no_replace BEFORE INSERT ON events
            WHEN EXISTS (SELECT 1 FROM events WHERE game = NEW.game AND seq = NEW.seq) {_ABORT}""",
    ],
    "postgresql": [
        f"""CREATE OR REPLACE FUNCTION turnwright_refuse_change() RETURNS trigger LANGUAGE plpgsql
            AS $$ BEGIN RAISE EXCEPTION {_MESSAGE}; END $$""",
        """CREATE TRIGGER events_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON events
            FOR EACH STATEMENT EXECUTE FUNCTION turnwright_refuse_change()""",
    ],
}


def upgrade() -> None:
    op.create_table(
        "games",
        Column("id", Integer, primary_key=True),
        Column("key", Text, nullable=False),
        Column("name", Text, nullable=False),
    )
    op.create_index("games_by_key", "games", ["key"], unique=True)

    op.create_table(
        "events",
        Column("game", Integer, ForeignKey("games.id"), primary_key=True),
        Column("seq", BigInteger, primary_key=True),
        Column("turn", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("audience", Text, nullable=False),
        Column("body", LargeBinary, nullable=False),
        Column("salt", LargeBinary, nullable=False),
        Column("hash", LargeBinary, nullable=False),
        sqlite_with_rowid=False,  # a rowid would be a second key by which to replace a row
    )
    op.create_index("events_by_kind", "events", ["game", "kind", "seq"])
    op.create_index("events_by_turn", "events", ["game", "turn", "seq"])
    op.create_index("events_by_turn_and_kind", "events", ["game", "turn", "kind", "seq"])
    for statement in _TRIGGERS[op.get_bind().dialect.name]:
        op.execute(statement)

    op.create_table(
        "snapshots",
        Column("game", Integer, ForeignKey("games.id"), primary_key=True),
        Column("seq", BigInteger, primary_key=True),
        Column("version", Text, nullable=False),
        Column("data", LargeBinary, nullable=False),
    )
    op.create_index("snapshots_by_version", "snapshots", ["game", "version", "seq"])
