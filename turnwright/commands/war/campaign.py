"""A campaign as the commands of war see it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from turnwright.commands.results import Source, power_named
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.events.war import Presence
from turnwright.game import Rehearsal, reading, rehearsal_of
from turnwright.processors.warfare import Muster, Warfare, WarTable
from turnwright.systems import system_named

if TYPE_CHECKING:
    from turnwright.store import Store

Named = tuple[str, str]  # a power and one of its forces, as typed


@dataclass(frozen=True)
class Campaign:
    """A campaign at one moment."""

    name: str
    warfare: Warfare
    table: WarTable

    @classmethod
    def of(cls, name: str, game: Rehearsal) -> "Campaign":
        if game.system.warfare is None:
            raise Refusal(f"{name} is no campaign with forces that can fight")
        return cls(name, game.system.warfare, cast(WarTable, game.table))

    @classmethod
    def read(cls, store: "Store", game: str) -> "Campaign":
        with reading(store, game) as history:
            return cls.of(history.name, rehearsal_of(history))

    def force(self, named: Named) -> Presence:
        power = self.table[power_named(named[0], self.table)]
        forces = {each.force: each for each in self.warfare.presences(power)}
        return forces[names.choose(named[1], forces, f"force of {power.name}'s, with batches, called")]


def file_for(muster: Muster) -> Source:
    system = system_named(muster.system)
    if system.deploy is None:
        raise Refusal(f"a campaign's forces cannot fight under {system.name}, which battle.system names")
    return Source("the battle file", system.deploy(muster))
