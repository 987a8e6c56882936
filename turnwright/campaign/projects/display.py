"""The queue of projects, as a field of `show` and as a section of reports."""

from collections.abc import Mapping
from decimal import Decimal
from itertools import groupby

from turnwright.campaign.display import ShowFields
from turnwright.campaign.forces.state import military_of
from turnwright.campaign.projects.events import Plan
from turnwright.campaign.projects.state import projects_of
from turnwright.common.calendar import Turn
from turnwright.common.numbers import Number, figure
from turnwright.common.wording import goods
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.model import (
    Figure,
    Section,
    Table,
    without_empty_columns,
)


def project_fields(power: Power, due: Mapping[str, Turn] | None = None) -> ShowFields:
    views = [
        {
            "id": project.id,
            "kind": project.plan.kind,
            "design": project.plan.design,
            "paid": project.paid,
            "cost": project.plan.cost or project.paid,
            "steps": project.steps,
            "turns": project.plan.turns,
            "into": project.into,
            **({} if due is None else {"due": due.get(project.id)}),
        }
        for project in projects_of(power).values()
    ]
    return {"projects": views}


def compared_projects(power: Power, view: AnyView) -> ShowFields:
    """The projects as `diff` compares them: totalled by what they make, since queue positions shift."""
    projects = projects_of(power).values()
    totals: dict[str, dict[str, Number]] = {}
    for project in projects:
        alike = totals.setdefault(str(project.plan), {"count": 0, "cost": 0, "paid": 0})
        for name, more in (("count", 1), ("cost", project.plan.cost), ("paid", project.paid)):
            alike[name] += more
    queue = [name for name, _ in groupby(str(project.plan) for project in projects)]
    return {"projects": totals, "queue": queue if len(queue) > 1 else None}


def project_section(power: Power, due: Mapping[str, Turn], noun: str) -> Section:
    alike = groupby(projects_of(power).values(), lambda p: (p.plan, p.into, p.paid, p.steps, due.get(p.id)))
    rows = [
        [
            str(plan),
            Figure(figure(1 + len(others)), f"projects.{first.id}.design", power.name),
            Figure(_paid(plan, paid), f"projects.{first.id}.paid", power.name),
            Figure(f"{steps} of {plan.turns}", f"projects.{first.id}.steps", power.name),
            Figure(when or "not in sight", f"projects.{first.id}.due", power.name),
            into or "",
        ]
        for (plan, into, paid, steps, when), (first, *others) in alike
    ]
    count = "Number" if military_of(power).singly else "Batches"
    columns = ["Project", count, "Paid, each", f"{noun.capitalize()}s", "Due", "Into"]
    return Section("Projects", [without_empty_columns(Table(columns, rows, numeric=(1, 2, 3)))])


def _paid(plan: Plan, paid: Decimal) -> str:
    return f"{figure(paid)} of {figure(plan.cost)}" if plan.cost else goods(plan.price) or "nothing"
