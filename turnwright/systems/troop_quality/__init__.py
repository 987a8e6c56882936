"""Troop quality for Epic 40,000: how well detachments shake off blast markers, and what they cost."""

from importlib.resources import files

from turnwright.battles.combat import Combat
from turnwright.reports.model import Scale
from turnwright.systems.battle import battle_system
from turnwright.systems.troop_quality import battle_file, orders, play, rulings, views
from turnwright.systems.troop_quality.detachment import Detachment
from turnwright.systems.troop_quality.rulebook import Rules

COMBAT = Combat(
    name="troop-quality",
    unit=Detachment,
    scale=Scale("tape", "centimetres"),
    fights=False,
    new_round=orders.Tabletop,
    lay_out=battle_file.lay_out,
    commands=orders.COMMANDS,
    rulings=rulings.RULINGS,
    play=play.play,
    measures=views.measures,
    adjust=views.adjust,
    cure=views.cure,
    details=views.details,
    hints=views.hints,
)

SYSTEM = battle_system(COMBAT, Rules, files(__name__) / "rulebook.toml")
