"""Broadside: ships sail on a field of squares, and fire a die for each gun."""

from importlib.resources import files
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from turnwright import kit

Few = Annotated[int, Meta(ge=1, le=100)]


class ShipRules(kit.Settings):
    speed: Few
    range: Few
    hits_on: Few


class Rules(kit.BattleRules, kw_only=True):
    ships: ShipRules


class Ship(kit.Unit, kw_only=True):
    hull: int
    guns: int


class Entry(kit.Placed):
    hull: Few
    guns: Few


def lay_out(document: kit.Document, rules: Rules) -> kit.Layout[Ship]:
    def launch(name: str, side: str, entry: Entry) -> Ship:
        return Ship(name=name, side=side, at=entry.at, hull=entry.hull, guns=entry.guns)

    file = kit.Reader(document)
    return file.layout(file.units(Entry, launch))


class Sail(kit.Command):
    forms = ("sail [to] {point}",)
    point: kit.Point


class Fire(kit.Command):
    forms = ("fire [at|on] {enemy}",)
    enemy: Ship


def sail(order: Sail, round: kit.Round[Ship]) -> kit.Outcome:
    ship, speed = round[order.unit], round.rules.ships.speed
    kit.require(kit.squares_apart(ship.at, order.point) <= speed, f"a ship sails at most {speed} squares")
    round.once(ship, "sailed")
    x, y = order.point
    yield round.happened(f"{ship.name} sails to {x},{y}.", replace(ship, at=order.point))
    return kit.Receipt()


def fire(order: Fire, round: kit.Round[Ship]) -> kit.Outcome:
    ship, enemy, rules = round[order.unit], order.enemy, round.rules.ships
    kit.require(kit.squares_apart(ship.at, enemy.at) <= rules.range, f"{enemy.name} is out of range")
    round.once(ship, "fired")
    if round.blind:
        return kit.Receipt(f"each gun hits on {rules.hits_on}", pending=True)
    faces = round.roll(ship.name, "guns", ship.guns, 6)
    struck = adjust(enemy, "hull", max(enemy.hull - sum(face >= rules.hits_on for face in faces), 0))
    yield round.happened(
        f"{ship.name} fires at {enemy.name}: hull {enemy.hull} → {struck.hull}.",
        struck,
        by=ship,
        working=[kit.Step("ships", f"{kit.shows(faces, 6)}, and each hits on {rules.hits_on}")],
    )
    return kit.Receipt()


def doctrine(round: kit.Round[Ship], ship: Ship) -> kit.Events:
    """Fire at the nearest enemy, first closing to range if the stance is to attack."""
    enemy = min(round.enemies(ship), key=lambda each: kit.squares_apart(ship.at, each.at))
    gap = kit.squares_apart(ship.at, enemy.at) - round.rules.ships.range
    if gap > 0 and round.stance(ship) == "attack":
        point = kit.toward(ship.at, enemy.at, min(gap, round.rules.ships.speed), kit.squares_apart)
        yield from kit.first_legal([Sail(unit=ship.name, point=point)], round)
    yield from kit.first_legal([Fire(unit=ship.name, enemy=enemy)], round)


def adjust(ship: Ship, measure: str, value: int) -> Ship:
    kit.check_bounds(measure, value, 0, 100)
    return replace(ship, hull=value).wrecked(value == 0)


COMBAT = kit.Combat(
    name="broadside",
    unit=Ship,
    scale=kit.Scale("squares", "1 cable"),
    lay_out=lay_out,
    commands=kit.command_book(sail, fire),
    play=lambda round, orders: kit.in_listed_order(round, orders, doctrine),
    measures=lambda ship: {"hull": ship.hull},
    adjust=adjust,
    details=lambda ship, board: {"type": f"{ship.guns}-gun ship", "notes": []},
    hints=lambda ship, board: f"`sail X,Y` up to {board.rules.ships.speed} squares, and `fire at ENEMY`",
)

SYSTEM = kit.battle_system(COMBAT, Rules, files(__name__) / "rulebook.toml")
