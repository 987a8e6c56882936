"""Showing each side what it can see of what happens."""

from collections.abc import Generator, Iterable, Iterator
from typing import Any

from turnwright.battles.combat import Round
from turnwright.battles.events import Happened, Unit, spot
from turnwright.battles.state import Side
from turnwright.events.base import Cause, Event
from turnwright.processors.context import Events


def witnessed(events: Iterable[Event], round: Round[Any]) -> Generator[Event, None, Any]:
    """Follow each event with what the sides see of it, and pass on what their processor returns."""
    remaining = iter(events)
    while True:
        try:
            event = next(remaining)
        except StopIteration as end:
            return end.value
        yield event
        if isinstance(event, Happened):
            for side in round.context.state.in_play():
                yield from _show(side, event, round)


def _show(side: Side[Any], event: Happened[Any], round: Round[Any]) -> Events:
    before, now = side.units, _picture(side, round)
    changed = tuple(unit for name, unit in now.items() if before.get(name) != unit)
    vanished = tuple(name for name in before if name not in now)
    # A unit that was in sight and has not moved was seen, even if this event destroyed the last watcher.
    seen = {*now, *(name for name in vanished if before[name].at == round.units[name].at)}
    own = bool(event.involved) and round.units[event.involved[0]].side == side.name
    told = seen.issuperset(event.involved) and (own or not event.secret)
    glimpses = list(_glimpses(side, changed, vanished, round, numbers=not told))
    if told:
        shared = event.orderer == side.name or event.cause is None or event.cause.kind in ("ruling", "sheet")
        # Hides even whether other sides sent orders.
        cause = event.cause if shared else Cause("phase", "the round")
        text = " ".join([event.text, *glimpses])
        yield round.combat.witnessed(
            side.name, text, changed, vanished, event.rolls, cause=cause, working=event.working
        )
    elif changed or vanished:
        yield round.combat.witnessed(
            side.name, " ".join(glimpses), changed, vanished, cause=Cause("phase", "unseen")
        )


def _picture(side: Side[Any], round: Round[Any]) -> dict[str, Unit]:
    everything = round.context.rules.books.open
    in_sight = set(round.combat.in_sight(round, side.name))
    return {
        name: unit if unit.side == side.name else unit.as_seen()
        for name, unit in round.units.items()
        if unit.side == side.name or everything or name in in_sight or (unit.out and name in side.units)
    }


def _glimpses(
    side: Side[Any], changed: Iterable[Unit], vanished: Iterable[str], round: Round[Any], numbers: bool
) -> Iterator[str]:
    """What a side can tell from the change in its picture alone."""
    for unit in changed:
        old = side.units.get(unit.name)
        if old is None and unit.side != side.name:
            yield f"{unit.name} is sighted at {spot(unit.at)}."
        elif old is None:
            yield f"{unit.name} stands at {spot(unit.at)}."
        elif numbers:
            was, now = round.combat.measures(old), round.combat.measures(unit)
            news = [
                f"{name} {was[name]} → {now[name]}" for name in now if now[name] != was.get(name, now[name])
            ]
            if unit.at != old.at:
                news.append(f"now at {spot(unit.at)}")
            if unit.out != old.out:
                news.append(str(unit.out))
            yield f"{unit.name}, from an unseen cause: {', '.join(news) or 'its condition has changed'}."
    yield from (f"{name} is lost from sight." for name in vanished)
