"""A new kind of input fails here until a rewind knows whether it is the GM's work."""

from turnwright.commands.history.rewinds import _GM_INPUTS
from turnwright.events.base import Event
from turnwright.systems import all_systems

# What players send, and what Turnwright plays by itself.
OTHERS = """
    OrdersSubmitted GameStarted TurnCalled SeedDrawn SeedsKept KeysPublished ErrataTaken IdsKept
    Rewound Mended MendShown Forked GameRestored BattleOpened BattleClosed BattleReopened SideShared
"""


def kinds_of(base):
    return {each for kind in base.__subclasses__() for each in (kind, *kinds_of(kind))}


def test_every_input_that_a_rewind_undoes_is_the_gms_or_listed():
    assert list(all_systems())  # which defines their events
    ours = {kind for kind in kinds_of(Event) if kind.__module__.startswith("turnwright.")}
    inputs = {kind for kind in ours if kind.is_input and not kind.out_of_play}
    assert {kind.__name__ for kind in inputs - set(_GM_INPUTS)} == set(OTHERS.split())
