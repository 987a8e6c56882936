"""Which pages each person is offered."""

from typing import NamedTuple

from turnwright.commands.people.overview import Overview
from turnwright.common.urls import game_path


class Tab(NamedTuple):
    label: str
    path: str


def game_tabs(game: Overview) -> list[Tab]:
    role, is_battle = game.access.role, game.system.combat is not None
    gm, reader = role == "gm", role == "gm" or game.power is not None
    offered = [
        ("Desk", "/desk", gm),
        ("Your sheet", "/sheet", role == "player" and not reader and not is_battle),
        ("Inbox", "/inbox", gm and not is_battle),
        ("Rulings", "/rulings", gm),
        ("People", "/people", gm),
        ("Field", "/field", gm and is_battle),
        ("Reports", "/summary", gm),
        ("Bulletin", "/bulletin", not gm),
        ("World", "/world", reader and not is_battle),
        ("Map", "/map", gm and not is_battle),
        ("Battles", "/battles", reader and game.system.tools.warfare is not None),
        ("Deadlines", "/deadlines", reader),
        ("Rules", "/rules", role != "onlooker"),
        ("History", "/history", reader),
    ]
    own = power_tabs(game, game.power) if game.power else []
    return own + _tabs(game_path(game.access.game), offered)


def power_tabs(game: Overview, power: str) -> list[Tab]:
    offered = [
        ("Field" if game.system.combat else "Nation", "", True),
        ("Orders", "/orders", True),
        ("Deals", "/deals", game.system.combat is None),
        ("Designer", "/designer", game.system.tools.designer is not None),
        ("Report", "/report", True),
    ]
    return _tabs(game_path(game.access.game, power), offered)


def _tabs(base: str, offered: list[tuple[str, str, bool]]) -> list[Tab]:
    return [Tab(label, base + suffix) for label, suffix, shown in offered if shown]
