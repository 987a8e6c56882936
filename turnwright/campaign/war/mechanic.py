"""War, as a mechanic. It needs forces and diplomacy."""

from collections.abc import Iterator

from turnwright.campaign.battles_phase import fight_battles
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.phases import Phase
from turnwright.campaign.war import accounts, display, engagements, events, meetings, state
from turnwright.campaign.war.state import battles_in
from turnwright.events.base import events_in
from turnwright.projections.view import AnyView


def _obstacles(today: AnyView, wanted: AnyView) -> Iterator[str]:
    for name, battle in battles_in(today).under_way.items():
        if battles_in(wanted).under_way.get(name) != battle:
            why = f"the battle {name} is under way, and would not have begun as it did"
            yield f"{why}; settle it or call it off"


WAR = AnyMechanic(
    events=events_in(events, accounts),
    parts=[state.Sightings, state.Battles],
    folds=[state.FOLDS],
    inputs=[engagements.INPUTS],
    phases=[meetings.meet, fight_battles],
    rulings=[engagements.RULINGS],
    gm_arguments=engagements.ARGUMENTS,
    displays=[display.DISPLAY],
    obstacles=_obstacles,
)

MEETINGS_PHASE = Phase("meetings", meetings.meet, crosses=True)
