"""Counting the figures that formulas compare between nations."""

from collections.abc import Callable

from turnwright.events.base import Cause, because
from turnwright.processors.context import Events
from turnwright.systems.homebrew.census import Census, CensusTaken
from turnwright.systems.homebrew.processors.figures import recompute_derived, recompute_for_next_turn
from turnwright.systems.homebrew.state import HomeContext, Realm

# Its events reach everyone, so they must not name the order or the ruling that led to them.
_CAUSE = Cause("phase", "a count of the public figures")


def take_between_turns(context: HomeContext) -> Events:
    return because(_CAUSE, _take(recompute_derived, context))


def take_for_next_turn(context: HomeContext) -> Events:
    return _take(recompute_for_next_turn, context)


def _take(recompute: Callable[[Realm, HomeContext], Events], context: HomeContext) -> Events:
    if not context.rules.compared:
        return
    counts, realms = Census.of(context.world).counts, context.state.in_play()
    changed = {
        path: values
        for path in context.rules.compared
        if (values := {r.name: r[path] for r in realms if counts.get(path, {}).get(r.name) != r[path]})
    }
    if changed:
        yield CensusTaken(changed)
        for realm in realms:
            yield from recompute(realm, context)
