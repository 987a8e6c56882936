"""The rulebooks that a game can be started under."""

from typing import TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.commands.rules.editions import edition
from turnwright.systems import System, all_systems


class InstalledRulebook(TypedDict):
    name: str
    title: str
    system: str
    is_battle: bool
    is_starter: bool
    about: str  # a sentence on a starter game


class InstalledRulebooks(TypedDict):
    rulebooks: list[InstalledRulebook]


@query(Permission.GAME_CREATOR)
def rulebooks(grant: Grant) -> Result[InstalledRulebooks]:
    found = [_installed(name, system) for system in all_systems() for name in system.rulebook_names]
    return Result({"rulebooks": found}, untitled())


def _installed(name: str, system: System) -> InstalledRulebook:
    rules, workshop = edition(name).rules(), system.tools.workshop
    return {
        "name": name,
        "title": rules.title,
        "system": system.name,
        "is_battle": system.combat is not None,
        "is_starter": workshop is not None,
        "about": workshop.about(rules) if workshop else "",
    }
