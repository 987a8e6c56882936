"""Nations that nobody has to write a sheet for."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count, cycle, islice
from random import Random
from typing import TypedDict

from turnwright.campaign.control.temperaments import TEMPERAMENTS
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command
from turnwright.commands.games.setup import admit
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.common import limits, names
from turnwright.common.calendar import Turn
from turnwright.common.problems import Refusal
from turnwright.common.toml_writing import as_file
from turnwright.common.wording import listed
from turnwright.events.rulings import RulingsGiven
from turnwright.game import InMemoryGame, playing

MIXED = "mixed"
TEMPERAMENT_CHOICES = (MIXED, *TEMPERAMENTS)

_NAMES = (
    *("Arvenne", "Belmark", "Corvane", "Dravia", "Elsmere", "Fenwick"),
    *("Galdor", "Halmoor", "Istrel", "Jorvale", "Kestria", "Lorrane"),
)


class ComputerNation(TypedDict):
    power: str
    temperament: str


class NationsAdded(TypedDict):
    game: str
    turn: Turn
    nations: list[ComputerNation]
    yours: str | None


@command(Permission.GM)
def add_computer_nations(
    grant: Grant, game: str, number: int = 3, temperament: str = MIXED, yours: str | None = None
) -> Result[NationsAdded]:
    """With `yours`, a nation of that name is made in the same way, for a person to play."""
    if not 1 <= number <= limits.COMPUTER_NATIONS:
        raise Refusal(f"from 1 to {limits.COMPUTER_NATIONS} nations are added at a time", code="over_limit")
    with playing(grant.store, game) as played:
        if played.system.combat:
            raise Refusal("a battle has sides, and no nations")
        # The turn's dice follow a repeatable game's phrase, so these choices do too.
        chance = Random(f"newcomers {len(played.context.world.roster)} {played.context.state.gm.seed}")
        own = admit_newcomer(played, chance, names.checked(yours, "power")) if yours else None
        nations: list[ComputerNation] = []
        for each in temperaments(temperament, number, chance):
            nations.append({"power": admit_newcomer(played, chance), "temperament": each})
            give_to_computer(played, nations[-1]["power"], each)
    turn, who = played.context.turn, listed(f"{each['power']} ({each['temperament']})" for each in nations)
    lines = [f"{who} joined {played.log.name} in {turn}, run by the computer."]
    if own:
        lines.append(f"{own} joined too, and waits for a person's orders.")
    return Result({"game": played.log.name, "turn": turn, "nations": nations, "yours": own}, untitled(*lines))


def temperaments(wanted: str, number: int, chance: Random) -> list[str]:
    """A mixture has every temperament before it has any twice."""
    wanted = names.choose(wanted, TEMPERAMENT_CHOICES, "temperament")
    return list(islice(cycle(_shuffled(chance, TEMPERAMENTS) if wanted == MIXED else [wanted]), number))


def admit_newcomer(game: InMemoryGame, chance: Random, name: str | None = None) -> str:
    context = game.context
    free = next(each for each in _names() if not names.same(each, context.world.roster))
    sheet = {"name": free, **context.engine.hooks.newcomer(context, partial(_shuffled, chance))}
    if name:
        sheet["name"] = name
    return admit(game, Source(f"the sheet that was made for {sheet['name']}", as_file(sheet)))


def give_to_computer(game: InMemoryGame, power: str, temperament: str) -> None:
    game.play(RulingsGiven(f'control "{power}" by computer as {temperament}: it has no player'))


def _names() -> Iterator[str]:
    yield from _NAMES
    yield from (f"{name} {number}" for number in count(2) for name in _NAMES)


def _shuffled(chance: Random, items: Iterable[str]) -> list[str]:
    listed_items = list(items)
    return chance.sample(listed_items, len(listed_items))
