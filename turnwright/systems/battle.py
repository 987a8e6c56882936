"""Making a `System` of a battle system's parts."""

from importlib.resources.abc import Traversable
from typing import Any

from turnwright.battles import events
from turnwright.battles.combat import Combat
from turnwright.battles.engine import battle_engine
from turnwright.battles.reports import BattlePresenter
from turnwright.battles.state import BattleRules, Field, Side
from turnwright.systems import System

_EVENTS = (
    events.BattleOpened,
    events.GroundLaid,
    events.MiddleFound,
    events.StanceTaken,
    events.DiceEntered,
    events.BattleEnded,
)


def battle_system(
    name: str,
    rulebook_file: Traversable,
    rulebook: type[BattleRules],
    combat: Combat[Any],
    field: type[Field[Any]],
    side: type[Side[Any]],
    version: int,
) -> System:
    return System(
        name=name,
        rulebook_file=rulebook_file,
        editions={},
        first_year=1,
        events=(*_EVENTS, combat.happened, combat.witnessed),
        engine=battle_engine(combat, rulebook, field, side, version),
        presenter=BattlePresenter(combat),
        settle=lambda now, wanted: (),
        combat=combat,
    )
