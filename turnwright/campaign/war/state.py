"""What a power has sighted, and the battles that the GM has opened."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from turnwright.campaign.war.events import BattleJoined, BattlesCalled, BattleSettled, Sighted
from turnwright.common.calendar import Turn
from turnwright.events.succession import Renaming
from turnwright.projections.estate import Estate
from turnwright.projections.fold import Folds
from turnwright.projections.parts import GmPart, PowerPart
from turnwright.projections.state import GmState, Power
from turnwright.projections.view import AnyView


class Sightings(PowerPart):
    key = "sightings"

    last: dict[str, dict[str, Sighted]] = field(default_factory=dict)  # by power and force

    def published(self) -> Self:
        return type(self)()

    def rename(self, renaming: Renaming) -> None:
        self.last = {
            renaming(power): {
                force: replace(
                    each, power=renaming(each.power), seen=replace(each.seen, power=renaming(power))
                )
                for force, each in forces.items()
            }
            for power, forces in self.last.items()
        }

    def bequeath(self, heir: Self, estate: Estate) -> None:
        """What a power has seen stays its secret."""


class Battles(GmPart):
    key = "battles"

    under_way: dict[str, BattleJoined] = field(default_factory=dict)  # by name
    settled: list[str] = field(default_factory=list)
    called: dict[str, Turn] = field(default_factory=dict)  # by place, the last turn of a battle called there

    def rename(self, renaming: Renaming) -> None:
        for name, joined in self.under_way.items():
            parties = tuple(replace(party, power=renaming(party.power)) for party in joined.parties)
            self.under_way[name] = replace(joined, sides=renaming.keys(joined.sides), parties=parties)


def battles_in(view: AnyView) -> Battles:
    return Battles.of(view.state.gm)


FOLDS = Folds()


@FOLDS.on
def sighted(power: Power, event: Sighted) -> None:
    forces = Sightings.of(power).last.setdefault(event.seen.power, {})
    forces[event.seen.force] = replace(event, cause=None, working=())


@FOLDS.on
def battle_joined(gm_state: GmState, event: BattleJoined) -> None:
    Battles.of(gm_state).under_way[event.battle] = event


@FOLDS.on
def battle_settled(gm_state: GmState, event: BattleSettled) -> None:
    battles = Battles.of(gm_state)
    del battles.under_way[event.battle]
    battles.settled.append(event.battle)


@FOLDS.on
def battles_called(gm_state: GmState, event: BattlesCalled) -> None:
    Battles.of(gm_state).called |= dict.fromkeys(event.places, event.turn)
