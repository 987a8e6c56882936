"""Copying a whole store, and putting a copy back."""

from pathlib import Path
from typing import TYPE_CHECKING

from turnwright.commands.answer import Answer, said
from turnwright.common.problems import Problem, Refusal, Unavailable
from turnwright.common.wording import counted
from turnwright.game import revising

if TYPE_CHECKING:
    from turnwright.store import Store

_NEW_DICE = "Each open turn has new dice, and every player is told so."


def backup(store: "Store", path: Path) -> Answer:
    store.backup(path)
    return Answer(
        {"file": str(path)}, said(f"Backed up every game to {path}. `turnwright restore` puts it back.")
    )


def restore(location: str, path: Path) -> Answer:
    """Make the store at a location what a backup holds, or else leave it as it is."""
    from turnwright.store import recovery

    answers: list[Answer] = []
    aside = recovery.put_back(path, location, lambda copy: answers.append(renew_all_dice(copy)))
    (renewed,) = answers
    lines = [f"Restored {counted(len(renewed.data['games']), 'game')} from {path}. {_NEW_DICE}"]
    if aside:
        lines.append(f"The store that was there is now {aside}.")
    data = renewed.data | {"file": str(path), "old_store": aside and str(aside)}
    return Answer(data, said(*lines), warnings=renewed.warnings)


def renew_all_dice(store: "Store") -> Answer:
    """For a store that was put back from a copy which `backup` did not make, and so did not mark."""
    from turnwright.store import restoring

    with store.connected(write=True) as connection:
        restoring.mark_all(connection)
    return Answer({"games": store.games()}, said(_NEW_DICE), warnings=renew_restored_dice(store))


def renew_restored_dice(store: "Store") -> list[Problem]:
    """Give restored games their new dice now, and not at their first write. Gives those that must wait."""
    from turnwright.store import restoring

    waiting = []
    for game in restoring.marked(store):
        try:
            with revising(store, game):
                pass  # opening it for writing is what renews them
        except Unavailable:
            raise
        except Refusal as refusal:
            waiting.append(Problem(f"{game} gets its new dice once it can be played: {refusal}"))
    return waiting
