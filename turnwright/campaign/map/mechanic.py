"""The map, as a mechanic. It needs forces, diplomacy and war, and a rulebook that is a `MapRulebook`."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from turnwright.campaign.map import colours, events, folds, sight, state
from turnwright.campaign.map.arguments import ARGUMENTS
from turnwright.campaign.map.claims import Claims
from turnwright.campaign.map.contests import Contests
from turnwright.campaign.map.display import DISPLAY
from turnwright.campaign.map.inputs import MapInputs
from turnwright.campaign.map.marches import march
from turnwright.campaign.map.ownership import Ownership
from turnwright.campaign.map.policy import LandPolicy
from turnwright.campaign.map.retreats import Retreats
from turnwright.campaign.map.sieges import Sieges
from turnwright.campaign.map.travel import AnyMovement, MapMovement
from turnwright.campaign.mechanic import Mechanic
from turnwright.campaign.phases import AnyPhase, JointPhase, Phase
from turnwright.campaign.war.mechanic import MEETINGS_PHASE
from turnwright.events.base import events_in
from turnwright.processors.handlers import Inputs, Orders
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView


@dataclass(frozen=True, kw_only=True)
class MapMechanic(Mechanic[Power, AnyView]):
    """A game also puts its phases in the turn, and gives `ownership.settle_at_capital` as a hook."""

    movement: AnyMovement
    ownership: Ownership

    @property
    def yields_phase(self) -> AnyPhase:
        return Phase("land", self.ownership.policy.collect)

    @property
    def claims_phase(self) -> AnyPhase:
        return JointPhase("claims", Contests(self.ownership).resolve, crosses=True, runs_alone=True)

    @property
    def movement_phases(self) -> list[AnyPhase]:
        return [JointPhase("movement", partial(march, self.movement)), MEETINGS_PHASE]

    @property
    def conquest_phases(self) -> list[AnyPhase]:
        return [
            JointPhase("conquest", Sieges(self.ownership).resolve, crosses=True),
            JointPhase("sight", sight.watch, crosses=True),
        ]

    @property
    def settling_phase(self) -> AnyPhase:
        return Phase("settling", self.ownership.settle, crosses=True)


def map_mechanic(policy: LandPolicy[Any, Any], movement: MapMovement[Any, Any]) -> MapMechanic:
    ownership = Ownership(policy)
    orders, rulings, inputs, editing = Orders(), Orders(), Inputs(), MapInputs(ownership)
    for order in (Claims(policy).claim, ownership.cede):
        orders.add(order)
    for ruling in (ownership.award, ownership.vacate, Retreats(movement).retreat):
        rulings.add(ruling)
    for decide in (editing.adopt, editing.edit, editing.paint, colours.move_in):
        inputs.add(decide)
    return MapMechanic(
        events=events_in(events),
        parts=[state.Geography, state.Territory, state.Frontier],
        folds=[folds.FOLDS],
        inputs=[inputs],
        phases=[type(policy).collect, Contests.resolve, march, Sieges.resolve, sight.watch, Ownership.settle],
        orders=[orders, sight.ORDERS, colours.ORDERS],
        rulings=[rulings, colours.RULINGS],
        arguments=ARGUMENTS,
        replaces=["place"],
        displays=[DISPLAY],
        movement=movement,
        ownership=ownership,
    )
