"""Making a `System` of a battle system's parts."""

from collections.abc import Mapping
from importlib.resources.abc import Traversable
from typing import Any

from turnwright.battles import events
from turnwright.battles.combat import Combat
from turnwright.battles.engine import battle_engine
from turnwright.battles.reports import BattlePresenter
from turnwright.battles.state import BattleRules
from turnwright.systems import System

_EVENTS = (
    events.BattleOpened,
    events.GroundLaid,
    events.MiddleFound,
    events.StanceTaken,
    events.DiceEntered,
    events.BattleEnded,
    *events.FROM_THE_CAMPAIGN,
)


def battle_system(
    combat: Combat[Any],
    rulebook: type[BattleRules],
    rulebook_file: Traversable,
    version: int = 1,
    editions: Mapping[str, Mapping[str, str]] | None = None,
) -> System:
    """Raise `version` whenever a unit's fields change, so that old snapshots are passed over."""
    return System(
        name=combat.name,
        rulebook_file=rulebook_file,
        editions=editions or {},
        first_year=1,
        events=(*_EVENTS, combat.happened, combat.witnessed),
        engine=battle_engine(combat, rulebook, version),
        presenter=BattlePresenter(combat),
        combat=combat,
    )
