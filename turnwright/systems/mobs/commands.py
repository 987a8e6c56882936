"""How an action or a tactic becomes an order: its words, what it costs, and how often it can be used."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any

from msgspec import defstruct

from turnwright.battles.arguments import BATTLE_ARGUMENTS
from turnwright.battles.combat import Command
from turnwright.battles.engine import CommandHandlers, Commands
from turnwright.battles.events import Point
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal, require
from turnwright.common.wording import counted
from turnwright.events.base import Event
from turnwright.orders.arguments import choice_of
from turnwright.processors.context import Events
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.points import ATTACK, payments
from turnwright.systems.mobs.rulebook import Rules


class MobCommand(Command):
    """Every action and tactic has some of these arguments."""

    target: Mob | Point | None = None
    second: Mob | None = None
    point: Point | None = None
    amount: int = 0
    weapon: str | None = None

    @property
    def target_mob(self) -> Mob:
        assert isinstance(self.target, Mob)
        return self.target

    @property
    def aim(self) -> Mob | Point:
        assert self.target is not None
        return self.target


# It checks the order and may refuse it. What it gives back then happens, once the order is paid for.
Handler = Callable[[Fight, Mob, MobCommand], Iterable[Event]]


class Action(Frozen):
    """One of the five actions, named in lower case, or a tactic, named as in the rulebook."""

    name: str
    order: type[MobCommand]
    types: tuple[str, ...]
    free: bool
    stacks: bool  # it raises the cost of later actions of its types
    handler: Handler

    def carry_out(self, order: MobCommand, fight: Fight) -> Outcome:
        mob = fight[order.unit]
        self._check_able(fight, mob)
        shares = {} if self.free else payments(fight, mob, self.types)
        events = self.handler(fight, mob, order)
        fight.points_spent.update(shares)
        fight.actions[mob.name].append(self.types if self.stacks else ())
        fight.this_round[mob.name, self.name] += 1
        left = self.uses_left(fight, mob)
        yield from events
        if not fight[mob.name].out:
            yield from self._aftermath(fight, mob.name, left)
        price = f"{sum(shares.values())} CP" if shares else "no CP"
        return Receipt(price, pending=fight.blind and ATTACK in self.types)

    def uses_left(self, fight: Fight, mob: Mob) -> int | None:
        return uses_left(fight.rules, fight.profile(mob).has, mob, self.name)

    def _check_able(self, fight: Fight, mob: Mob) -> None:
        is_tactic = self.name[0].isupper()
        if is_tactic and not fight.has(mob, self.name):
            rows = [] if mob.block else fight.rules.types[mob.type].chart
            needs = [f", which needs power {row[0]}" for row in rows if row[4] == self.name]
            raise Refusal(f"{mob.name} does not have {self.name}{''.join(needs)}")
        if self.uses_left(fight, mob) == 0:
            raise Refusal(f"{mob.name} has used up {self.name} in this battle")
        if ATTACK in self.types and (reloading := mob.under("reloading")):
            raise Refusal(f"{mob.name} cannot attack until round {(reloading[0].until or 0) + 1}")

    def _aftermath(self, fight: Fight, name: str, uses: int | None) -> Events:
        if uses is not None:
            text = f"{name} has {counted(uses - 1, 'use')} of {self.name} left."
            yield fight.happened(text, fight[name].using(self.name), secret=True)
        if (tactic := fight.rules.tactics.get(self.name)) and tactic.cooldown:
            until = fight.number + tactic.cooldown
            reloading = fight[name].plus(Condition("reloading", until, hidden=True))
            yield fight.happened(
                f"{name} cannot attack again until round {until + 1}.", reloading, secret=True
            )


ACTIONS: dict[str, Action] = {}
_HANDLERS = CommandHandlers()


def action(
    name: str, arguments: str, *types: str, free: bool = False, stacks: bool = True, also: Iterable[str] = ()
) -> Callable[[Handler], Handler]:
    """Make a function the order `name`, followed by these arguments, and an action of these types."""

    def register(handler: Handler) -> Handler:
        forms = tuple(f"{_words(spelling)} {arguments}".strip() for spelling in (name, *also))
        order: Any = defstruct(name, [], bases=(MobCommand,), namespace={"forms": forms})
        ACTIONS[name] = Action(name, order, types, free, stacks, handler)
        _HANDLERS.append((order, ACTIONS[name].carry_out))
        return handler

    return register


def uses_left(rules: Rules, has: Container[str], mob: Mob, name: str) -> int | None:
    """None if there is no limit, as for a tactic that the mob has improved."""
    tactic = rules.tactics.get(name)
    if tactic is None or tactic.uses is None or f"Improved {name}" in has:
        return None
    return max(tactic.uses - mob.uses.get(name, 0), 0)


def once_a_round(fight: Fight, mob: Mob, name: str) -> None:
    require(not fight.this_round[mob.name, name], f"{mob.name} has already used {name} this round")


def _words(name: str) -> str:
    return name.casefold().replace("!", "|hide!")


def _attacks(fight: Fight, found: Mapping[str, Any]) -> Iterable[str]:
    block = fight[found["unit"]].block
    return block.attacks if block else ()


COMMANDS = Commands([_HANDLERS], BATTLE_ARGUMENTS | {"weapon": choice_of("attack called", _attacks)})
