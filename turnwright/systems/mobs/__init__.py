"""Mobs: battles between massed conventional forces, and against E-Scale giants."""

from dataclasses import replace
from importlib.resources import files

from turnwright.battles.combat import Combat
from turnwright.systems.battle import battle_system
from turnwright.systems.mobs import actions, battle_file, initiative, play, sight, tactics, traits, views
from turnwright.systems.mobs.commands import COMMANDS
from turnwright.systems.mobs.deployment import deploy
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.rulebook import Rules

__all__ = ["SYSTEM", "actions", "tactics", "traits"]  # importing the last three registers their pieces

COMBAT = Combat[Mob](
    name="mobs",
    unit=Mob,
    scale=views.scale,
    new_round=Fight,
    lay_out=battle_file.lay_out,
    commands=COMMANDS,
    play=play.play,
    in_sight=sight.in_sight,
    suppose=initiative.suppose_officers,
    close=play.close,
    measures=views.measures,
    adjust=views.adjust,
    cure=views.cure,
    details=views.details,
    hints=views.hints,
)

SYSTEM = replace(battle_system(COMBAT, Rules, files(__name__) / "rulebook.toml", version=2), deploy=deploy)
