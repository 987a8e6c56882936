"""Putting a game away, bringing it back, and deleting it. A campaign's battles go where it goes."""

from typing import TYPE_CHECKING, TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.clock import deadlines
from turnwright.commands.declaring import command
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.common import names
from turnwright.common.problems import Problem, Refusal
from turnwright.common.wording import counted

if TYPE_CHECKING:
    from turnwright.store import Store


class Archived(TypedDict):
    game: str
    archived: bool
    battles: list[str]


class Deleted(TypedDict):
    game: str
    battles: list[str]


@command(Permission.GM, repeatable=True)
def archive(grant: Grant, game: str) -> Result[Archived]:
    """Its clock is paused, so that no deadline has passed by the time that it is brought back."""
    game, battles = _with_battles(grant.store, game, "archived")
    for each in (game, *battles):
        if _clock_state(grant, each) == "running":
            deadlines.pause.using(grant, each)
    _mark(grant.store, [game, *battles], archived=True)
    told = f"{game} is archived. It can still be read, but takes no orders and has no deadlines or notices."
    return Result({"game": game, "archived": True, "battles": battles}, untitled(told))


@command(Permission.GM, repeatable=True)
def bring_back(grant: Grant, game: str) -> Result[Archived]:
    game, battles = _with_battles(grant.store, game, "brought back")
    _mark(grant.store, [game, *battles], archived=False)
    warnings = [
        Problem(f"the clock of {each} is paused, so no turn is due until you resume it")
        for each in (game, *battles)
        if _clock_state(grant, each) == "paused"
    ]
    data: Archived = {"game": game, "archived": False, "battles": battles}
    return Result(data, untitled(f"{game} can be played again."), warnings=warnings)


@command(Permission.GM)
def delete(grant: Grant, game: str, confirm: str) -> Result[Deleted]:
    """It cannot be undone, so the game must be archived already, and `confirm` must be its name."""
    with grant.store.atomically() as store:
        game, battles = _with_battles(store, game, "deleted")
        with store.write(game) as log:
            if not log.is_archived:
                raise Refusal(f"only an archived game can be deleted, and {game} is not archived")
        if not names.same(confirm, [game]):
            raise Refusal(f"{names.quoted(confirm)} is not the name of this game, so nothing was deleted")
        for each in (*battles, game):
            _end_links(grant, store, each)
            with store.write(each) as log:
                log.delete()
    along = f", with its {counted(len(battles), 'battle')}" if battles else ""
    told = f"{game} is deleted{along}. Its forks, exports and backups are as they were."
    return Result({"game": game, "battles": battles}, untitled(told))


def _with_battles(store: "Store", game: str, done: str) -> tuple[str, list[str]]:
    """A game's name as the store spells it, and the games of its battles."""
    with store.read(game) as log:
        if origin := store.battles.origin_of(log.name):
            raise Refusal(f"{log.name} is a battle of {origin.campaign}, and is {done} only with that game")
        return log.name, list(store.battles.games_of(log.name).values())


def _clock_state(grant: Grant, game: str) -> str:
    return deadlines.show.using(grant, game).data["state"]


def _mark(store: "Store", games: list[str], *, archived: bool) -> None:
    with store.atomically() as locked:
        for game in games:
            with locked.write(game) as log:
                if log.is_archived != archived:
                    log.set_archived(archived)


def _end_links(grant: Grant, store: "Store", game: str) -> None:
    """A link dies with its holder's last seat. The asker keeps theirs, to be told what was done."""
    from turnwright.store.people import People  # slow to import

    with store.connected(write=True) as connection:
        people = People(connection)
        for seat in people.seats_at(game):
            person = seat.person
            if not person.is_host and person != grant.person and people.seats_of(person) == [seat]:
                people.take_keys(person)
