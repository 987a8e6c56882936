"""Battle armor: BattleTech's Elementals against 'Mechs, and against each other."""

from importlib.resources import files

from turnwright.battles.combat import Combat
from turnwright.reports.model import Scale
from turnwright.systems.battle import battle_system
from turnwright.systems.battle_armor import battle_file, movement, physical, play, rulings, views
from turnwright.systems.battle_armor.commands import COMMANDS
from turnwright.systems.battle_armor.fight import Fight
from turnwright.systems.battle_armor.rulebook import Rules
from turnwright.systems.battle_armor.units import Fighter

__all__ = ["SYSTEM", "movement", "physical"]  # importing the last two registers their orders

_PUBLISHED = {
    "leg_attack.damage": "4",
    "swarm.short_handed": "[3, 3, 3]",
    "swarm.struck_on_torso_only": "true",
    "shaking.jump": "4",
    "shaking.drop": "0",
    "shaking.falls_dislodge": "true",
}

COMBAT = Combat[Fighter](
    name="battle-armor",
    unit=Fighter,
    scale=Scale("tape", "inches"),
    lay_out=battle_file.lay_out,
    commands=COMMANDS,
    play=play.play,
    measures=views.measures,
    adjust=rulings.adjust,
    details=views.details,
    hints=views.hints,
    new_round=Fight,
    cure=rulings.cure,
    sheets=views.sheets,
    rulings=rulings.RULINGS,
)

SYSTEM = battle_system(
    COMBAT, Rules, files(__name__) / "rulebook.toml", editions={"battle-armor-published": _PUBLISHED}
)
