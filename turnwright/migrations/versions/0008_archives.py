"""Archived games, and triggers that let events be removed only together with their game."""

from alembic import op
from sqlalchemy import Boolean, Column, false

revision = "0008"
down_revision = "0007"

_MESSAGE = "'events cannot be changed or removed: a correction is a new event'"
_TRIGGERS = {
    "sqlite": [
        "DROP TRIGGER IF EXISTS events_no_delete",
        f"""CREATE TRIGGER events_no_delete BEFORE DELETE ON events
            WHEN EXISTS (SELECT 1 FROM games WHERE id = OLD.game)
            BEGIN SELECT RAISE(ABORT, {_MESSAGE}); END""",
    ],
    "postgresql": [
        "DROP TRIGGER IF EXISTS events_no_change ON events",
        """CREATE TRIGGER events_no_change BEFORE UPDATE OR TRUNCATE ON events
            FOR EACH STATEMENT EXECUTE FUNCTION turnwright_refuse_change()""",
        f"""CREATE OR REPLACE FUNCTION turnwright_refuse_removal() RETURNS trigger LANGUAGE plpgsql
            SET search_path FROM CURRENT AS $$ BEGIN
                IF EXISTS (SELECT 1 FROM games WHERE id IN (SELECT game FROM removed)) THEN
                    RAISE EXCEPTION {_MESSAGE};
                END IF;
                RETURN NULL;
            END $$""",
        """CREATE TRIGGER events_no_delete AFTER DELETE ON events REFERENCING OLD TABLE AS removed
            FOR EACH STATEMENT EXECUTE FUNCTION turnwright_refuse_removal()""",
    ],
}


def upgrade() -> None:
    op.add_column("games", Column("archived", Boolean, nullable=False, server_default=false()))
    for statement in _TRIGGERS[op.get_bind().dialect.name]:
        op.execute(statement)
