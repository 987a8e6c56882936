"""One game at a glance: what is public, and the asker's own part in it."""

from functools import cached_property
from typing import TypedDict

from turnwright.battles import allies
from turnwright.commands.actors import Access, AccessRole, Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.play.commanders import Commander
from turnwright.commands.results import Result, untitled
from turnwright.common.calendar import Turn
from turnwright.common.frozen import Frozen
from turnwright.game import reading
from turnwright.history import Moment
from turnwright.processors.context import AnyContext
from turnwright.store import Store
from turnwright.systems import System


class GameInfo(TypedDict):
    game: str
    system: str
    title: str
    is_battle: bool
    turn: Turn
    line: int
    ended: str | None
    archived: bool
    held: Turn | None  # it has run, and only the GM sees its results yet
    powers: list[str]
    role: AccessRole
    power: str | None
    ally: str | None


class Overview(Frozen, dict=True):
    access: Access
    system: System
    context: AnyContext  # as the asker may know it, and not to be changed
    place: Moment
    first_turn: Turn
    is_archived: bool
    held: Turn | None

    @property
    def power(self) -> str | None:
        """The asker's power, unless a rewind has undone its joining."""
        return self.access.power if self.access.power in self.context.world.roster else None

    def commander(self, power: str) -> Commander:
        """Whose orders the asker writes for a power or side. On a shared side, a player's are an ally's."""
        ally = self.access.ally
        return Commander(power, ally if ally in allies.senders(power, self.context) else None)

    @property
    def commanders(self) -> list[Commander]:
        """Each power or side that the asker knows, and after a shared side each of its allies."""
        return [
            Commander(power, ally)
            for power in self.context.world.roster
            for ally in (None, *allies.senders(power, self.context))
        ]

    @cached_property
    def turns_run(self) -> list[Turn]:
        return self.context.calendar.turns(self.first_turn, before=self.place.turn)

    def view(self) -> GameInfo:
        world = self.context.world
        return {
            "game": self.access.game,
            "system": self.system.name,
            "title": self.context.rules.title,
            "is_battle": self.system.combat is not None,
            "turn": self.place.turn,
            "line": self.place.line,
            "ended": world.ended or None,
            "archived": self.is_archived,
            "held": self.held,
            "powers": world.playing(),
            "role": self.access.role,
            "power": self.power,
            "ally": self.power and self.commander(self.power).ally,
        }


def overview_of(store: Store, access: Access) -> Overview:
    with reading(store, access.game) as history:
        context = history.shared_context() if access.sees_all else history.view(access.power or "")
        hold = history.log.hold()
        return Overview(
            access,
            history.system,
            context,
            history.place,
            history.started.turn,
            history.log.is_archived,
            hold.turn if hold else None,
        )


@query(Permission.ONLOOKER, opens=True)
def of_game(grant: Grant, game: str) -> Overview:
    return overview_of(grant.store, grant.access)


@query(Permission.ONLOOKER)
def game_info(grant: Grant, game: str) -> Result[GameInfo]:
    return Result(of_game.using(grant, game).view(), untitled())
