"""Paying for projects, and foreseeing when they will be done."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import groupby, islice

import msgspec

from turnwright.campaign.projects.events import Plan, ProjectsAdvanced, ProjectsEnded
from turnwright.campaign.projects.state import Project, projects_of
from turnwright.common import limits
from turnwright.common.calendar import Turn
from turnwright.common.numbers import ZERO, divide_up, exact, figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.events.base import Event, Step
from turnwright.processors.accounts import change
from turnwright.projections.state import Power

_FORECAST_STEPS = 300_000  # a bound on projects times turns, so a very long queue is forecast less far ahead


def paid_by_step(plan: Plan, step: int) -> int:
    return divide_up(plan.cost * step, plan.turns)


def check_room(power: Power, count: int) -> None:
    if len(projects_of(power)) + count > limits.PROJECTS:
        raise Refusal(f"a power may have at most {limits.PROJECTS:,} projects under way", code="over_limit")


def share_out(projects: Iterable[Project], available: Decimal) -> Iterator[tuple[Project, Decimal, bool]]:
    """What each project draws this turn, in the order of the queue, and whether that completes its step."""
    available = max(available, ZERO)
    for project in projects:
        needed = max(paid_by_step(project.plan, project.steps + 1) - project.paid, ZERO)
        drawn = min(needed, available)
        available -= drawn
        yield project, drawn, drawn == needed


def fund_projects(power: Power, field: str) -> Generator[Event, None, list[Project]]:
    """Spend a stock on the queue, and give back the projects that this finishes."""
    shares = list(share_out(projects_of(power).values(), power[field]))
    for (plan, drawn, stepped), alike in groupby(shares, lambda share: (share[0].plan, *share[1:])):
        ids = tuple(project.id for project, _, _ in alike)
        if drawn or stepped:
            step = Step("projects", f"{counted(len(ids), 'project')} × {figure(drawn)}")
            yield from change(power, field, -drawn * len(ids), f"Work on {plan}", step)
            yield ProjectsAdvanced(power.name, ids, plan, exact(drawn), stepped, working=(step,))
    finished = [project for project in projects_of(power).values() if project.steps >= project.plan.turns]
    yield from end_projects(power, finished, finished=True)
    return finished


def end_projects(power: Power, projects: Sequence[Project], finished: bool) -> Iterator[Event]:
    for plan, alike in groupby(projects, lambda project: project.plan):
        yield ProjectsEnded(power.name, tuple(project.id for project in alike), plan, finished)


def due_dates(
    projects: Iterable[Project], budgets: Iterable[tuple[Turn, Decimal]], saving: bool = False
) -> dict[str, Turn]:
    """When each project that these budgets reach would be finished. With `saving`, what is left is kept."""
    queue = [msgspec.structs.replace(project) for project in projects]
    due: dict[str, Turn] = {}
    left = ZERO
    for turn, budget in islice(budgets, _FORECAST_STEPS // max(len(queue), 1)):
        if not queue:
            break
        left = max(budget, ZERO) + left * saving
        for project, drawn, stepped in share_out(queue, left):
            left -= drawn
            project.paid += drawn
            project.steps += stepped
        due |= {project.id: turn for project in queue if project.steps >= project.plan.turns}
        queue = [project for project in queue if project.id not in due]
    return due
