"""How the events of forces change them."""

from itertools import takewhile

from turnwright.campaign.forces import events
from turnwright.campaign.forces.events import ForceHeld, ForceReleased
from turnwright.campaign.forces.state import Batch, UnitTransfer, forces_of, military_of
from turnwright.campaign.projects.state import projects_of
from turnwright.common.numbers import ZERO
from turnwright.events.game import BooksClosed
from turnwright.projections.fold import Folds
from turnwright.projections.state import Power

FOLDS = Folds()


@FOLDS.on
def books_closed(power: Power, event: BooksClosed) -> None:
    military_of(power).in_transit = []
    for force in forces_of(power).values():
        force.last_trail, force.trail = force.trail, ()


@FOLDS.on
def home_set(power: Power, event: events.HomeSet) -> None:
    military_of(power).home = event.place


@FOLDS.on
def force_placed(power: Power, event: events.ForcePlaced) -> None:
    force = forces_of(power).setdefault(
        event.force, military_of(power).force_type(event.force, event.location)
    )
    force.put_at(event.location)
    force.trail = force.last_trail = ()


@FOLDS.on
def force_renamed(power: Power, event: events.ForceRenamed) -> None:
    military = military_of(power)
    military.forces[event.force].name = event.name
    military.forces = {force.name: force for force in military.forces.values()}
    _redirect(power, event.force, event.name)


@FOLDS.on
def force_disbanded(power: Power, event: events.ForceDisbanded) -> None:
    del forces_of(power)[event.force]
    _redirect(power, event.force, event.successor)


@FOLDS.on
def stance_set(power: Power, event: events.StanceSet) -> None:
    forces_of(power)[event.force].stance = event.stance


@FOLDS.on
def course_set(power: Power, event: events.CourseSet) -> None:
    force = forces_of(power)[event.force]
    force.route = event.route
    if not event.route:
        force.points = ZERO


@FOLDS.on
def force_moved(power: Power, event: events.ForceMoved) -> None:
    force = forces_of(power)[event.force]
    if event.location != force.location:
        passed = list(takewhile(event.location.__ne__, (leg.to for leg in force.route)))
        is_on_course = len(passed) < len(force.route)
        force.trail = (force.location, *(passed if is_on_course else ()), event.location)
    force.location, force.route, force.between = event.location, event.route, event.between
    force.points = event.points


@FOLDS.on
def batches_added(power: Power, event: events.BatchesAdded) -> None:
    none = (0,) * len(event.ids)
    for id, lost, damage in zip(event.ids, event.lost or none, event.damage or none, strict=True):
        forces_of(power)[event.force].batches[id] = military_of(power).batch_type(
            id, event.design, event.built, lost, damage
        )
    power.ids_used += 0 if event.built else len(event.ids)


@FOLDS.on
def batches_removed(power: Power, event: events.BatchesRemoved) -> None:
    _take(power, event)


@FOLDS.on
def batches_sent(power: Power, event: events.BatchesSent) -> None:
    sent = _take(power, event)
    lost = tuple(batch.lost for batch in sent)
    damage = tuple(batch.damage for batch in sent) if any(batch.damage for batch in sent) else ()
    location = forces_of(power)[event.force].location
    military_of(power).in_transit.append(
        UnitTransfer(event.to, location, event.design, military_of(power).designs[event.design], lost, damage)
    )


@FOLDS.on
def batches_transferred(power: Power, event: events.BatchesTransferred) -> None:
    forces_of(power)[event.to].batches |= {batch.id: batch for batch in _take(power, event)}


@FOLDS.on
def batches_refitted(power: Power, event: events.BatchesRefitted) -> None:
    for batch in military_of(power).named_by(event):
        batch.design = event.design


@FOLDS.on
def units_counted(power: Power, event: events.UnitsCounted) -> None:
    for batch in military_of(power).named_by(event):
        batch.lost, batch.damage = event.lost, event.damage


@FOLDS.on
def force_held(power: Power, event: ForceHeld) -> None:
    military_of(power).held[event.force] = event.battle


@FOLDS.on
def force_released(power: Power, event: ForceReleased) -> None:
    del military_of(power).held[event.force]


def _take(power: Power, event: events.BatchEvent) -> list[Batch]:
    return [forces_of(power)[event.force].batches.pop(id) for id in event.ids]


def _redirect(power: Power, old: str, new: str | None) -> None:
    for project in projects_of(power).values():
        if project.into == old:
            project.into = new
