"""All that a game system in another package imports. `docs/new-system.md` is its guide.

These names keep their meaning from release to release. Every other module may change.
"""

from turnwright.battles.combat import Combat, Command, Layout, Round, check_bounds, shows
from turnwright.battles.engine import command_book
from turnwright.battles.events import Point, Unit
from turnwright.battles.files import Placed, Reader
from turnwright.battles.geometry import hexes_apart, squares_apart, straight_line, toward
from turnwright.battles.orders import by_doctrine, carry_out, first_legal, in_listed_order
from turnwright.battles.state import BattleRules
from turnwright.common.problems import Refusal, require
from turnwright.common.toml import Document
from turnwright.events.base import Step
from turnwright.processors.context import Events
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.rulebook import Settings
from turnwright.reports.model import Scale
from turnwright.systems.battle import battle_system

__all__ = [
    "BattleRules",
    "Combat",
    "Command",
    "Document",
    "Events",
    "Layout",
    "Outcome",
    "Placed",
    "Point",
    "Reader",
    "Receipt",
    "Refusal",
    "Round",
    "Scale",
    "Settings",
    "Step",
    "Unit",
    "battle_system",
    "by_doctrine",
    "carry_out",
    "check_bounds",
    "command_book",
    "first_legal",
    "hexes_apart",
    "in_listed_order",
    "require",
    "shows",
    "squares_apart",
    "straight_line",
    "toward",
]
