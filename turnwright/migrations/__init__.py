"""The schema's history, for Alembic, which is slow to import and so is imported only to run it.

To change the schema, add the next numbered file to `versions/`, raise `HEAD`, and bring
`turnwright.store.tables` into line. On SQLite a batch operation makes its table anew and silently
loses the triggers, so a migration that uses one on `events` must create them again.
"""

import threading
from pathlib import Path

from sqlalchemy import Connection

FIRST = "0001"
HEAD = "0012"
FOLDER = Path(__file__).parent
VERSION_TABLE = "turnwright_version"  # not Alembic's usual name, which another program may be using

_running = threading.Lock()  # Alembic keeps the migration in progress in module globals


def upgrade(connection: Connection) -> None:
    """Bring the schema to `HEAD`, within the connection's transaction."""
    with _running:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
        command.upgrade(config, HEAD)
