"""The events that bring today's state to what a corrected history would have left.

Figures move through the accounts. Every other field of every part of the state is compared as the state's own
classes list them, so a field that a game system adds is settled with no more code.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import cast

from msgspec.structs import replace

from turnwright.audit.differences import in_both, in_words, own_differences, world_differences
from turnwright.campaign.diplomacy.events import RelationChanged
from turnwright.campaign.diplomacy.state import relation_between
from turnwright.campaign.settlement.events import (
    Amends,
    Fields,
    GmStateCorrected,
    PowerCorrected,
    WorldCorrected,
)
from turnwright.campaign.settlement.state import fields_of
from turnwright.common.numbers import ZERO, exact
from turnwright.common.wording import listed
from turnwright.events.base import Cause, because
from turnwright.events.figures import Changed, SecretChanged
from turnwright.processors.context import AnyContext
from turnwright.projections.state import GmState, Power, World
from turnwright.reports.presenter import Presenter
from turnwright.systems import System

_Part = World | GmState | Power

_IN_PUBLIC = Cause("ruling", "mend", reason="the GM made up for a slip")  # the true reason may hold secrets


def obstacles(system: System, today: AnyContext, wanted: AnyContext) -> list[str]:
    """Why no settlement can turn `today` into `wanted`, such as a power that would not have joined."""
    if system.combat:
        return ["a battle's rounds can only be fought again"]
    found = []
    if (today.turn, today.world.ended) != (wanted.turn, wanted.world.ended):
        found.append("the game would not have ended when it did")
    if powers := sorted(today.world.roster.keys() ^ wanted.world.roster.keys()):
        found.append(f"{listed(powers)} would not have joined")
    return [*found, *(reason for each in system.mechanics for reason in each.obstacles(today, wanted))]


def amends(today: AnyContext, wanted: AnyContext, reason: str, presenter: Presenter) -> tuple[Amends, ...]:
    trial = today.copy()
    events = trial.apply(because(ruled_for(reason), _amends(trial, wanted, f"GM: {reason}", presenter)))
    return cast(tuple[Amends, ...], tuple(events))


def ruled_for(reason: str) -> Cause:
    return Cause("ruling", "mend", reason=reason)


def rebased(today: AnyContext, unmended: AnyContext, mended: AnyContext) -> AnyContext:
    """Today's state, plus the difference between the replays with and without the mend.

    This keeps out of a settlement any difference that comes only from a change in the code.
    """
    wanted = mended.copy()
    state = wanted.state
    if not _differing(unmended.world, mended.world):
        state.world = today.world
    if not _differing(unmended.state.gm, mended.state.gm):
        state.gm = today.state.gm
    for name in in_both(today, unmended):
        if name in mended.world.roster:
            now, old, new = today[name], unmended[name], mended[name]
            paths = (
                path for path in now.figures | new.figures if path in new.figures or path not in old.figures
            )
            figures = {path: exact(now[path] + new[path] - old[path]) for path in paths}
            is_reshaped = _differing(old, new).keys() - {"figures"}
            state.powers[name] = replace(new if is_reshaped else now, figures=figures)
    return wanted


def _amends(trial: AnyContext, wanted: AnyContext, memo: str, presenter: Presenter) -> Iterator[Amends]:
    """Each event is applied to `trial` before the next is worked out."""
    today = trial.copy()
    for pair in combinations(in_both(today, wanted), 2):
        if (relation := relation_between(wanted.world, *pair)) != relation_between(trial.world, *pair):
            yield RelationChanged(pair, relation, cause=_IN_PUBLIC)
    if fields := _differing(trial.world, wanted.world):
        yield WorldCorrected(fields, in_words(world_differences(trial, wanted, presenter)), cause=_IN_PUBLIC)
    for name in in_both(today, wanted):
        now, then = trial[name], wanted[name]
        moved = {path: by for path in now.figures | then.figures if (by := exact(then[path] - now[path]))}
        yield from (Changed(name, path, by, memo) for path, by in moved.items())
        if fields := _differing(now, then):
            rest = (
                each for each in own_differences(name, today, wanted, presenter) if each.field not in moved
            )
            yield PowerCorrected(name, fields, in_words(rest))
        secrets = presenter.secrets(now, trial)
        for path, value in presenter.secrets(then, wanted).items():
            if by := exact(value - secrets.get(path, ZERO)):
                yield SecretChanged(name, path, by, value, memo)
    if fields := _differing(trial.state.gm, wanted.state.gm):
        yield GmStateCorrected(fields)


def _differing(now: _Part, wanted: _Part) -> Fields:
    """The fields of `wanted` that differ. They are compared as JSON, so that the order of a queue counts."""
    old = fields_of(now)
    return {name: value for name, value in fields_of(wanted).items() if value != old[name]}
