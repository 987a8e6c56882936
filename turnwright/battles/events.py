"""The events of any battle. What truly happens is the GM's, and each side is shown what it can see of it."""

from typing import Annotated, Generic, Literal, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.common.stances import STANCES as STANCES
from turnwright.common.stances import Stance as Stance
from turnwright.common.wording import listed
from turnwright.events.base import GmEvent, PowerEvent, PublicEvent, Value
from turnwright.events.rolls import Throw

Coordinate = Annotated[int, Meta(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Point = tuple[int, int]


def spot(point: Point) -> str:
    return f"{point[0]},{point[1]}"


class Unit(Value, kw_only=True):
    """A battle system adds its own fields by subclassing."""

    name: str
    side: str
    at: Point
    out: Literal["destroyed", "retreated"] | None = None

    def as_seen(self) -> Self:
        """The unit without what its enemies cannot tell by looking."""
        return self

    def check_standing(self) -> None:
        if self.out:
            raise Refusal(f"{self.name} is out of the battle, {self.out}")

    def wrecked(self, is_so: bool) -> Self:
        """The unit, marked as destroyed or not. One that had retreated stays retreated."""
        return replace(self, out="destroyed" if is_so else None if self.out == "destroyed" else self.out)


U = TypeVar("U", bound=Unit)


class Patch(Value):
    kind: str
    corners: tuple[int, int, int, int]


class BattleOpened(GmEvent, tag="battle.opened"):
    is_input = True
    text: str

    def tell(self) -> str:
        return f"The battle file was read:\n{self.text}"


class GroundLaid(PublicEvent, tag="battle.ground_laid"):
    routine = True
    scale: str = ""
    ground: str | None = None  # with none, every square suits every unit
    patches: tuple[Patch, ...] = ()

    def tell(self) -> str:
        return f"The battle is at the {self.scale} scale." if self.scale else "The ground is laid."


class MiddleFound(GmEvent, tag="battle.middle_found"):
    """Where units look for an enemy that they cannot see. It is the GM's, as it reveals the deployment."""

    middle: Point

    def tell(self) -> str:
        return f"The middle of the field is {spot(self.middle)}."


class Happened(GmEvent, Generic[U]):
    """Something on the field, with each unit that it changed as it left it. Each system has its own tag."""

    text: str
    units: tuple[U, ...] = ()
    involved: tuple[str, ...] = ()  # the units that the text names, starting with the one that acted
    rolls: tuple[Throw, ...] = ()
    secret: bool = False  # only the side of the unit that acted is told
    orderer: str | None = None  # the side whose order line is the cause

    def tell(self) -> str:
        return self.text


class Witnessed(PowerEvent, Generic[U]):
    """What a side learnt of something that happened. Each system has its own tag."""

    text: str
    units: tuple[U, ...] = ()
    vanished: tuple[str, ...] = ()
    rolls: tuple[Throw, ...] = ()

    def tell(self) -> str:
        return self.text


class StanceTaken(PowerEvent, tag="battle.stance_taken"):
    stance: Stance
    ally: str | None = None  # on a side that allies share, the one whose units alone take it

    def tell(self) -> str:
        return f"{self.ally or 'The side'}'s stance is {self.stance}."


class SideShared(PowerEvent, tag="battle.side_shared"):
    """Several of a campaign's powers fight on this side, and each orders its own units."""

    routine = True
    is_input = True
    allies: dict[str, tuple[str, ...]]  # each with its units

    def tell(self) -> str:
        return " ".join(
            f"{ally} commands {listed(units) or 'no unit'}." for ally, units in self.allies.items()
        )


class DiceEntered(GmEvent, tag="battle.dice_entered"):
    unit: str
    faces: tuple[int, ...]

    def tell(self) -> str:
        return f"{self.unit} will roll {listed(map(str, self.faces)) or 'the committed dice'}."


class BattleEnded(PublicEvent, tag="battle.ended"):
    winner: str | None
    why: str

    def tell(self) -> str:
        return f"The battle is over: {f'{self.winner} won' if self.winner else 'a draw'}, as {self.why}."


class BattleClosed(PublicEvent, tag="battle.closed"):
    """Its campaign is done with a battle that was not over. Unlike an end, this can be taken back."""

    is_input = True

    def tell(self) -> str:
        return (
            "The battle is closed, as its campaign has settled it, called it off or gone back to before it."
        )


class BattleReopened(PublicEvent, tag="battle.reopened"):
    is_input = True

    def tell(self) -> str:
        return "The battle is open again, as its campaign is waiting for its result."


# The inputs by which a battle follows its campaign. Nothing comes of them but their own folds.
FROM_THE_CAMPAIGN = (SideShared, BattleClosed, BattleReopened)
