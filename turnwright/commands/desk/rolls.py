"""Rolls for the story, on the turn's committed dice."""

from typing import TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command
from turnwright.commands.inputs import checked_reason
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import viewer_named
from turnwright.commands.results import Result, untitled
from turnwright.common.dice_pools import read_sum
from turnwright.events.rolls import AnyRolled, RollCalled
from turnwright.game import playing


class StoryRoll(TypedDict):
    game: str
    id: str
    faces: list[int]
    total: int


@command(Permission.GM)
def roll(
    grant: Grant, game: str, dice: str, label: str, secret: bool = False, witness: str | None = None
) -> Result[StoryRoll]:
    wanted = read_sum(dice)
    label = checked_reason(label, "say what the roll is for")
    with playing(grant.store, game, this_turn=True) as locked:
        witness = viewer_named(witness, locked.context)
        *_, rolled = locked.play(RollCalled.of(wanted, label, secret or bool(witness), witness))
    assert isinstance(rolled, AnyRolled)
    result = rolled.roll
    faces = [face for each in result.throws for face in each.faces]
    data: StoryRoll = {
        "game": locked.log.name,
        "id": result.purpose.removeprefix("roll "),
        "faces": faces,
        "total": result.total,
    }
    return Result(data, untitled(str(result)))
