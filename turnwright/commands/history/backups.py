"""Copying a whole store."""

from pathlib import Path
from typing import TYPE_CHECKING

from turnwright.commands.answer import Answer, said

if TYPE_CHECKING:
    from turnwright.store import Store


def backup(store: "Store", path: Path) -> Answer:
    store.backup(path)
    return Answer(
        {"file": str(path)},
        said(f"Backed up every game to {path}, which is itself a store: open it with --db."),
    )
