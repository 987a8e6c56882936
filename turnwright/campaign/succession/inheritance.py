"""Passing an estate from one power to another. Each part of a power says what it gives, in `bequeath`."""

from collections.abc import Collection, Iterator
from decimal import Decimal

from turnwright.campaign.forces.batches import check_batch_room, free_name
from turnwright.campaign.forces.state import forces_of, military_of
from turnwright.campaign.forces.unit_transfers import name_for
from turnwright.campaign.map.events import PlaceChangedHands
from turnwright.campaign.map.state import holdings_of
from turnwright.campaign.projects.state import Project, projects_of
from turnwright.campaign.settlement.events import Fields
from turnwright.campaign.settlement.state import fields_of
from turnwright.campaign.succession.events import Bequeathed, Inherited
from turnwright.common import limits
from turnwright.common.numbers import ZERO, exact
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.events.figures import Changed
from turnwright.processors.context import AnyContext, Events
from turnwright.projections.estate import Estate
from turnwright.projections.state import Power


def whole_estate(giver: Power, heir: Power, ratings: Collection[str], context: AnyContext) -> Estate:
    """All that a power has. A force or a design is numbered if the heir has another of that name."""
    forces, designs = dict[str, str](), dict[str, str]()
    for name in forces_of(giver):
        forces[name] = free_name(name, [*forces_of(heir), *forces.values()])
    meanings = military_of(heir).likenesses()
    for name, likeness in military_of(giver).likenesses().items():
        designs[name] = name_for(name, likeness, meanings)
        meanings[designs[name]] = likeness
    return Estate(
        turn=context.turn,
        is_whole=True,
        share=Decimal(1),
        ratings=ratings,
        forces=forces,
        designs=designs,
        projects=list(projects_of(giver)),
        new_ids=_new_ids(heir.name, context),
    )


def part_estate(
    giver: Power,
    heir: str,
    share: Decimal,
    places: Collection[str],
    forces: Collection[str],
    ratings: Collection[str],
    context: AnyContext,
) -> Estate:
    """Some places and forces, with the projects that are for them, and only the designs that these use."""
    batches = {id: batch for force in forces for id, batch in forces_of(giver)[force].batches.items()}

    def passes(project: Project) -> bool:
        if project.plan.place:
            return project.plan.place in places
        return project.subject in batches if project.subject else project.into in forces

    projects = list(filter(passes, projects_of(giver).values()))
    used = {*(batch.design for batch in batches.values()), *(project.plan.design for project in projects)}
    return Estate(
        turn=context.turn,
        is_whole=False,
        share=share,
        places=places,
        ratings=ratings,
        forces={name: name for name in forces},
        designs={name: name for name in military_of(giver).designs if name in used},
        projects=[project.id for project in projects],
        new_ids=_new_ids(heir, context),
    )


def check_free_to_pass(giver: Power, estate: Estate) -> None:
    for force, battle in military_of(giver).held.items():
        if force in estate.forces:
            raise Refusal(f"{force} is in the battle {battle}: settle that or call it off first")


def check_room(giver: Power, heir: Power, estate: Estate) -> None:
    building = sum(project.subject is None for project in projects_of(giver).values())
    check_batch_room(heir, len(military_of(giver).batches()) + building)
    for what, together, most in (
        ("forces", len(forces_of(heir)) + len(estate.forces), limits.FORCES),
        ("designs", len({*military_of(heir).designs, *estate.designs.values()}), limits.DESIGNS),
        ("projects", len(projects_of(heir)) + len(estate.projects), limits.PROJECTS),
    ):
        if together > most:
            raise Refusal(f"a power may have at most {most:,} {what}", code="over_limit")


def pass_on(estate: Estate, giver: Power, heir: Power, context: AnyContext) -> Events:
    """The parts work on copies, and what they change is recorded, for each power with only its own."""
    left, gained = (context.copy(seen_by=power.name)[power.name] for power in (giver, heir))
    derived = [path for path in giver.figures if path in context.rules.derived]
    left.figures = {path: value for path, value in left.figures.items() if path not in derived}
    left.bequeath(gained, estate)
    gained.figures = gained.figures | {path: gained[path] for path in derived}
    gained.ids_used += len(estate.ids)
    yield from _moves(giver, left, f"To {heir.name}")
    yield from _moves(heir, gained, f"From {giver.name}")
    projects = [counted(len(estate.projects), "project")] if estate.projects else []
    yield Bequeathed(giver.name, _changed(giver, left), heir.name, (*estate.forces, *projects))
    ids = {new: former for former, new in estate.ids.items()}
    yield Inherited(heir.name, _changed(heir, gained), giver.name, (*estate.forces.values(), *projects), ids)
    for place in list(filter(estate.has, holdings_of(context.world, giver.name))):
        yield PlaceChangedHands(place, heir.name, giver.name)


def _new_ids(heir: str, context: AnyContext) -> Iterator[str]:
    """A generator, so that the heir is not looked up until it has joined."""
    yield from context[heir].new_ids(context.turn, limits.BATCHES + 2 * limits.PROJECTS)


def _moves(power: Power, wanted: Power, memo: str) -> Events:
    for path, value in wanted.figures.items():
        if (by := exact(value - power[path])) != ZERO or path not in power.figures:
            yield Changed(power.name, path, by, memo)


def _changed(power: Power, wanted: Power) -> Fields:
    now = fields_of(power)
    return {
        name: value for name, value in fields_of(wanted).items() if name != "figures" and value != now[name]
    }
