"""The argument types that battle systems share, such as an enemy, an ally or a point."""

import re
from collections.abc import Mapping
from typing import Any

from turnwright.battles.combat import Round
from turnwright.battles.events import Point, Unit, spot
from turnwright.common import limits, names
from turnwright.common.problems import Refusal, require
from turnwright.orders.arguments import ArgumentType
from turnwright.processors.arguments import AMOUNT

_COORDINATE = r"[-−–]?\d{1,9}(?:\.\d{1,9})?"  # a fraction fits, so that it can be told why it will not do
_POINT = rf"[(\[]?{_COORDINATE} ?, ?{_COORDINATE}[)\]]?"


def _point(text: str, *_: object) -> Point:
    require("." not in text, f"a point is two whole numbers, so round {text}")
    x, y = map(int, re.findall(r"-?\d+", names.plain(text)))
    if max(abs(x), abs(y)) > limits.COORDINATE:
        raise Refusal(f"a coordinate is at most {limits.COORDINATE:,} from 0", code="over_limit")
    return x, y


def _enemies(round: Round[Any], found: Mapping[str, Any]) -> list[str]:
    return list(round.combat.in_sight(round, round[found["unit"]].side))


def _allies(round: Round[Any], found: Mapping[str, Any]) -> list[str]:
    return [each.name for each in round.allies(round[found["unit"]])]


def _enemy(text: str, round: Round[Any], found: Mapping[str, Any]) -> Any:
    """An enemy that is out of sight gets the same answer as one that does not exist."""
    side = round[found["unit"]].side
    seen = _enemies(round, found)
    own = [each.name for each in round.units.values() if each.side == side]
    picture = round.context.state.powers.get(side)
    known = picture.units if picture and picture.units else round.units  # a trial keeps no side's picture
    gone = [name for name in known if round[name].out]
    if (name := names.find(text, [*seen, *own, *gone])) is None:
        raise names.UnknownName(
            f"no enemy in sight is called {names.quoted(text)}{names.suggestion(text, seen)}"
        )
    require(name not in own, f"{name} is on your own side")
    round[name].check_standing()
    return round[name]


def _aim(text: str, round: Round[Any], found: Mapping[str, Any]) -> Any:
    return _point(text) if re.fullmatch(_POINT, text) else _enemy(text, round, found)


def _ally(text: str, round: Round[Any], found: Mapping[str, Any]) -> Any:
    unit = round[found["unit"]]
    require(not names.same(text, [unit.name]), f"name an ally of {unit.name}, not {unit.name} itself")
    return round[names.choose(text, _allies(round, found), "ally")]


def _shown(aim: Unit | Point) -> str:
    return aim.name if isinstance(aim, Unit) else spot(aim)


# `enemy` and `ally` give a unit, and `aim` an enemy or a point.
BATTLE_ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "enemy": ArgumentType(_enemy, show=_shown, choices=_enemies),
    "ally": ArgumentType(_ally, show=_shown, choices=_allies),
    "aim": ArgumentType(_aim, show=_shown, choices=_enemies),
    "point": ArgumentType(_point, _POINT, show=spot),
    "amount": AMOUNT,
}
