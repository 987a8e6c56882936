"""The attack types of EXP: personas on a field of hexes, with anything from claws to full auto."""

from functools import partial
from importlib.resources import files

from turnwright.battles.combat import Combat
from turnwright.battles.orders import in_listed_order
from turnwright.reports.model import Scale
from turnwright.systems.attack_types import battle_file, doctrine, orders, views
from turnwright.systems.attack_types.persona import Persona
from turnwright.systems.attack_types.rulebook import Rules
from turnwright.systems.battle import battle_system

COMBAT = Combat(
    name="attack-types",
    unit=Persona,
    scale=Scale("hexes"),
    lay_out=battle_file.lay_out,
    commands=orders.COMMANDS,
    rulings=views.RULINGS,
    play=partial(in_listed_order, doctrine=doctrine.follow_doctrine),
    measures=views.measures,
    adjust=views.adjust,
    details=views.details,
    sheets=views.sheets,
    hints=views.hints,
)

SYSTEM = battle_system(COMBAT, Rules, files(__name__) / "rulebook.toml")
