"""Projects, as a mechanic. Each game says what starts one, and funds them in a phase of its own."""

from collections.abc import Callable, Iterable, Mapping

from turnwright.campaign.display import Display, Position, V_contra
from turnwright.campaign.mechanic import Mechanic
from turnwright.campaign.phases import P_contra
from turnwright.campaign.projects import display, events, orders, state
from turnwright.campaign.projects.state import projects_of
from turnwright.common.calendar import Turn
from turnwright.events.base import events_in
from turnwright.processors.arguments import one_of
from turnwright.processors.context import AnyContext
from turnwright.projections.state import Power
from turnwright.reports.model import Section


def projects(
    forecast: Callable[[P_contra, V_contra], Mapping[str, Turn]],
) -> Mechanic[P_contra, V_contra]:
    """`forecast` gives the turn in which each of a power's projects will be done, by its id."""

    def sections(power: P_contra, view: V_contra) -> list[Section]:
        return [display.project_section(power, forecast(power, view), view.calendar.noun)]

    shown = Display[P_contra, V_contra](
        position=Position.PROJECTS,
        power_fields=lambda power, _: display.project_fields(power),
        forecast_fields=lambda power, view: display.project_fields(power, forecast(power, view)),
        compared_fields=display.compared_projects,
        power_sections=sections,
        check_sections=sections,
    )
    return Mechanic(
        events=events_in(events),
        parts=[state.Projects],
        folds=[state.FOLDS],
        orders=[orders.ORDERS],
        arguments={"project": one_of("project for", _designs_under_way)},
        displays=[shown],
    )


def _designs_under_way(power: Power, _: AnyContext) -> Iterable[str]:
    return dict.fromkeys(project.plan.design for project in projects_of(power).values())
