"""Copying a whole store, and putting a copy back."""

from pathlib import Path
from typing import TypedDict

from turnwright.commands.actors import Actor, Grant
from turnwright.commands.declaring import command
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Nothing, Result, untitled
from turnwright.common.problems import Problem, Refusal, Unavailable
from turnwright.common.wording import counted
from turnwright.game import revising

_NEW_DICE = "Each open turn has new dice, and every player is told so."


class BackedUp(TypedDict):
    file: str


class DiceRenewed(TypedDict):
    games: list[str]


class Restored(DiceRenewed):
    file: str
    old_store: str | None


@command(Permission.STORE_OWNER, atomic=False)
def backup(grant: Grant, path: Path) -> Result[BackedUp]:
    grant.store.backup(path)
    return Result(
        {"file": str(path)}, untitled(f"Backed up every game to {path}. `turnwright restore` puts it back.")
    )


@command(Permission.STORE_OWNER, atomic=False)
def restore(grant: Grant, location: str, path: Path) -> Result[Restored]:
    """Make the store at a location what a backup holds, or else leave it as it is."""
    from turnwright.store import recovery

    results: list[Result[DiceRenewed]] = []
    aside = recovery.put_back(path, location, lambda copy: results.append(renew_all_dice(Actor.owner(copy))))
    (renewed,) = results
    lines = [f"Restored {counted(len(renewed.data['games']), 'game')} from {path}. {_NEW_DICE}"]
    if aside:
        lines.append(f"The store that was there is now {aside}.")
    data: Restored = {**renewed.data, "file": str(path), "old_store": str(aside) if aside else None}
    return Result(data, untitled(*lines), warnings=renewed.warnings)


@command(Permission.STORE_OWNER, atomic=False)
def renew_all_dice(grant: Grant) -> Result[DiceRenewed]:
    """Give every game new dice, as is needed after restoring a copy that `backup` did not make."""
    from turnwright.store import restoring

    with grant.store.connected(write=True) as connection:
        restoring.mark_all(connection)
    return Result(
        {"games": grant.store.games()},
        untitled(_NEW_DICE),
        warnings=renew_restored_dice.using(grant).warnings,
    )


@command(Permission.STORE_OWNER, atomic=False)
def renew_restored_dice(grant: Grant) -> Result[Nothing]:
    """Give restored games their new dice now, and not at their first write. Warns of any that must wait."""
    from turnwright.store import restoring

    waiting = []
    for game in restoring.marked(grant.store):
        try:
            with revising(grant.store, game):
                pass  # opening it for writing is what renews them
        except Unavailable:
            raise
        except Refusal as refusal:
            waiting.append(Problem(f"{game} gets its new dice once it can be played: {refusal}"))
    return Result({}, untitled(), warnings=waiting)
