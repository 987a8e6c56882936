"""A campaign as the commands of war see it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from turnwright.campaign.war.events import Presence
from turnwright.campaign.war.meetings import presences
from turnwright.campaign.war.warfare import AnyWarfare, Muster
from turnwright.commands.inputs import Source
from turnwright.commands.powers import power_named
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.game import InMemoryGame, in_memory, reading
from turnwright.processors.context import AnyContext
from turnwright.systems import system_named

if TYPE_CHECKING:
    from turnwright.store import Store

Named = tuple[str, str]  # a power and one of its forces, as typed


@dataclass(frozen=True)
class Campaign:
    """A campaign at one moment."""

    name: str
    warfare: AnyWarfare
    context: AnyContext

    @classmethod
    def of(cls, name: str, game: InMemoryGame) -> "Campaign":
        if game.system.tools.warfare is None:
            raise Refusal(f"{name} is no campaign with forces that can fight")
        game.take_errata()
        return cls(name, game.system.tools.warfare, game.context)

    @classmethod
    def read(cls, store: "Store", game: str) -> "Campaign":
        with reading(store, game) as history:
            return cls.of(history.name, in_memory(history))

    def force(self, named: Named) -> Presence:
        power = self.context[power_named(named[0], self.context)]
        forces = {each.force: each for each in presences(power)}
        return forces[names.choose(named[1], forces, f"force of {power.name}'s, with units, called")]


def file_for(muster: Muster) -> Source:
    system = system_named(muster.system)
    if system.deploy is None:
        raise Refusal(f"a campaign's forces cannot fight under {system.name}, which battle.system names")
    return Source("the battle file", system.deploy(muster))
