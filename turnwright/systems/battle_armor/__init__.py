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
    "squad.body": "1",
    "to_hit.second_target": "1",
    "criticals.head": '["life support", "sensors", "cockpit", "sensors", "life support"]',
    "leg_attack.short_handed": "[7, 5, 2]",
    "leg_attack.damage": "4",
    "swarm.short_handed": "[3, 3, 3]",
    "swarm.struck_on_torso_only": "true",
    "shaking.jump": "4",
    "shaking.drop": "0",
    "shaking.falls_dislodge": "true",
    "blows.need_joints": "true",
    "falls.after_damage": "20",
    "falls.damaged": "1",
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
    COMBAT,
    Rules,
    files(__name__) / "rulebook.toml",
    version=2,
    editions={"battle-armor-published": _PUBLISHED},
)
