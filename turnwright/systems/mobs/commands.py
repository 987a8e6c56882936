"""How an action or a tactic becomes an order: its words, what it costs, and how often it can be used."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import defstruct

from turnwright.battles.combat import Command
from turnwright.battles.engine import Commands
from turnwright.battles.events import Point, spot
from turnwright.battles.rulings import POINT, read_point
from turnwright.common import names
from turnwright.common.numbers import counted
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.events.base import Event
from turnwright.orders.grammar import Slot
from turnwright.processors.slots import AMOUNT
from turnwright.processors.table import Outcome, Receipt
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.sight import can_see

ATTACK, MOVE = "attack", "move"


class MobCommand(Command):
    """Every action and tactic has some of these blanks."""

    target: Mob | Point | None = None
    second: Mob | None = None
    point: Point | None = None
    amount: int = 0
    weapon: str | None = None

    @property
    def enemy(self) -> Mob:
        assert isinstance(self.target, Mob)
        return self.target

    @property
    def aim(self) -> Mob | Point:
        assert self.target is not None
        return self.target


# It checks the order and may refuse it. What it gives back then happens, once the order is paid for.
Handler = Callable[[Fight, Mob, MobCommand], Iterable[Event]]


@dataclass(frozen=True)
class Action:
    name: str
    order: type[MobCommand]
    types: tuple[str, ...]
    free: bool
    handler: Handler

    def carry_out(self, order: MobCommand, fight: Fight) -> Outcome:
        mob = fight[order.unit]
        self._check_able(fight, mob)
        payments = {} if self.free else _payments(fight, mob, cost(fight, mob, self.types))
        events = self.handler(fight, mob, order)
        fight.points_spent.update(payments)
        fight.actions[mob.name].append(self.types)
        fight.this_round[mob.name, self.name].append("")
        if self._uses(fight, mob) is not None:
            left = counted(self.uses_left(fight, mob.using(self.name)) or 0, "use")
            yield fight.happened(
                f"{mob.name} uses {self.name}, with {left} left.", mob.using(self.name), secret=True
            )
        yield from events
        if (tactic := fight.rules.tactics.get(self.name)) and tactic.cooldown and not fight[mob.name].out:
            until = fight.number + tactic.cooldown
            reloading = fight[mob.name].plus(Condition("reloading", until, hidden=True))
            yield fight.happened(
                f"{mob.name} cannot attack again until round {until + 1}.", reloading, secret=True
            )
        price = f"{sum(payments.values())} CP" if payments else "no CP"
        return Receipt(price, pending=fight.blind and ATTACK in self.types)

    def is_open_to(self, fight: Fight, mob: Mob) -> bool:
        return self.name not in fight.rules.tactics or fight.has(mob, self.name)

    def uses_left(self, fight: Fight, mob: Mob) -> int | None:
        uses = self._uses(fight, mob)
        return None if uses is None else uses - mob.uses.get(self.name, 0)

    def _uses(self, fight: Fight, mob: Mob) -> int | None:
        """An improved tactic has no limit."""
        tactic = fight.rules.tactics.get(self.name)
        return None if tactic is None or fight.has(mob, f"Improved {self.name}") else tactic.uses

    def _check_able(self, fight: Fight, mob: Mob) -> None:
        if not self.is_open_to(fight, mob):
            rows = [] if mob.block else fight.rules.types[mob.type].chart
            needs = [f", which needs power {row[0]}" for row in rows if row[4] == self.name]
            raise Refusal(f"{mob.name} does not have {self.name}{''.join(needs)}")
        if (left := self.uses_left(fight, mob)) is not None and left <= 0:
            raise Refusal(f"{mob.name} has used up {self.name} in this battle")
        if ATTACK in self.types and (reloading := mob.under("reloading")):
            raise Refusal(f"{mob.name} cannot attack until round {(reloading[0].until or 0) + 1}")


ACTIONS: dict[str, Action] = {}
_HANDLERS = Registry("order")


def action(
    name: str, blanks: str, *types: str, free: bool = False, also: Iterable[str] = ()
) -> Callable[[Handler], Handler]:
    """Make a function the order `name`, followed by these blanks, and an action of these types."""

    def register(handler: Handler) -> Handler:
        forms = tuple(f"{_words(spelling)} {blanks}".strip() for spelling in (name, *also))
        order: Any = defstruct(name, [], bases=(MobCommand,), namespace={"forms": forms})
        ACTIONS[name] = Action(name, order, types, free, handler)
        _HANDLERS.append((order, ACTIONS[name].carry_out))
        return handler

    return register


def cost(fight: Fight, mob: Mob, types: tuple[str, ...]) -> int:
    rules = fight.rules
    slow = ATTACK in types and fight.has(mob, "Slow-Firing")
    repeats = max(sum(kind in done for done in fight.actions[mob.name]) for kind in types)
    surcharge = 0 if mob.block else rules.morale.surcharge[mob.morale - 1]
    return (
        (rules.traits["Slow-Firing"].amount if slow else rules.command.action)
        + repeats * rules.command.stacking
        + surcharge
    )


def can_afford(fight: Fight, mob: Mob, kind: str) -> bool:
    return cost(fight, mob, (kind,)) <= sum(_purses(fight, mob).values())


def once_a_round(fight: Fight, mob: Mob, name: str) -> None:
    if fight.this_round[mob.name, name]:
        raise Refusal(f"{mob.name} has already used {name} this round")


def _purses(fight: Fight, mob: Mob) -> dict[tuple[str, str], int]:
    """The CP left to a mob: first its carrier's, then its officer's or its own."""
    carrier, purses = fight.units.get(mob.carrier or ""), {}
    if carrier and not carrier.out:
        purses["carrier", carrier.name] = fight.rank(carrier, "Air Coordination")
    if mob.officer:
        purses["officer", mob.officer] = mob.leadership
    else:
        purses["mob", mob.name] = fight.rules.command.unled_points
    return {purse: max(points - fight.points_spent[purse], 0) for purse, points in purses.items()}


def _payments(fight: Fight, mob: Mob, price: int) -> dict[tuple[str, str], int]:
    payments: dict[tuple[str, str], int] = {}
    for purse, left in _purses(fight, mob).items():
        payments[purse] = min(left, price - sum(payments.values()))
    if (paid := sum(payments.values())) < price:
        raise Refusal(f"it would cost {price} CP, and {mob.officer or mob.name} has {paid} left")
    return payments


def _words(name: str) -> str:
    return name.casefold().replace("!", "|hide!")


def _enemy(text: str, fight: Fight, found: Mapping[str, Any]) -> Mob:
    """An enemy that is out of sight gets the same answer as one that does not exist."""
    mob = fight[found["unit"]]
    if (name := names.find(text, fight.units)) and fight[name].side == mob.side:
        raise Refusal(f"{name} is on your own side")
    if name and not fight[name].out and can_see(fight, mob, fight[name]):
        return fight[name]
    known = fight.table.state.powers.get(mob.side)
    if name and fight[name].out and (known is None or name in known.units):
        raise Refusal(f"{name} is out of the battle, {fight[name].out}")
    seen = [each.name for each in fight.enemies(mob) if can_see(fight, mob, each)]
    raise names.UnknownName(f"no enemy in sight is called {names.quoted(text)}{names.suggestion(text, seen)}")


def _aim(text: str, fight: Fight, found: Mapping[str, Any]) -> Mob | Point:
    return read_point(text) if re.fullmatch(POINT, text) else _enemy(text, fight, found)


def _ally(text: str, fight: Fight, found: Mapping[str, Any]) -> Mob:
    return fight[names.choose(text, [each.name for each in fight.allies(fight[found["unit"]])], "ally")]


def _weapon(text: str, fight: Fight, found: Mapping[str, Any]) -> str:
    block = fight[found["unit"]].block
    return names.choose(text, block.attacks if block else (), "attack called")


def _shown(aim: Mob | Point) -> str:
    return aim.name if isinstance(aim, Mob) else spot(aim)


COMMANDS = Commands(
    [_HANDLERS],
    {
        "enemy": Slot(_enemy, show=_shown),
        "aim": Slot(_aim, show=_shown),
        "ally": Slot(_ally, show=_shown),
        "point": Slot(lambda text, *_: read_point(text), POINT, show=spot),
        "weapon": Slot(_weapon),
        "amount": AMOUNT,
    },
)
