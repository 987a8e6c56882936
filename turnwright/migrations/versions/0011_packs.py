"""Packs of events' bodies, guarded as the events are. Events that are already stored keep their own."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, LargeBinary

revision = "0011"
down_revision = "0010"

_ABORT = "BEGIN SELECT RAISE(ABORT, 'events cannot be changed or removed: a correction is a new event'); END"
_TRIGGERS = {
    "sqlite": [
        f"CREATE TRIGGER packs_no_update BEFORE UPDATE ON packs {_ABORT}",
        f"""CREATE TRIGGER packs_no_delete BEFORE DELETE ON packs
            WHEN EXISTS (SELECT 1 FROM games WHERE id = OLD.game) {_ABORT}""",
        # INSERT OR REPLACE removes the old row without firing a delete trigger.
        f"""CREATE TRIGGER packs_no_replace BEFORE INSERT ON packs
            WHEN EXISTS (SELECT 1 FROM packs WHERE game = NEW.game AND seq = NEW.seq)
            OR EXISTS (SELECT 1 FROM packs WHERE rowid = NEW.rowid) {_ABORT}""",
    ],
    "postgresql": [
        """CREATE TRIGGER packs_no_change BEFORE UPDATE OR TRUNCATE ON packs
            FOR EACH STATEMENT EXECUTE FUNCTION turnwright_refuse_change()""",
        """CREATE TRIGGER packs_no_delete AFTER DELETE ON packs REFERENCING OLD TABLE AS removed
            FOR EACH STATEMENT EXECUTE FUNCTION turnwright_refuse_removal()""",
    ],
}


def upgrade() -> None:
    op.create_table(
        "packs",
        Column("game", Integer, ForeignKey("games.id"), primary_key=True),
        Column("seq", BigInteger, primary_key=True),
        Column("first", BigInteger, nullable=False),
        Column("data", LargeBinary, nullable=False),
    )
    for statement in _TRIGGERS[op.get_bind().dialect.name]:
        op.execute(statement)
