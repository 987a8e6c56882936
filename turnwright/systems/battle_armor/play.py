"""A round: movement, shooting and physical attacks, with each line in the phase to which it belongs."""

from collections.abc import Callable, Iterable

from turnwright.battles.combat import Command, Orders, UnitLine
from turnwright.battles.orders import by_doctrine, carry_out, first_legal, is_among
from turnwright.common.frozen import Frozen
from turnwright.common.patterns import regex
from turnwright.common.stances import Stance
from turnwright.events.base import Cause, because
from turnwright.processors.context import Events
from turnwright.systems.battle_armor import anti_mech, commands, doctrine, falls
from turnwright.systems.battle_armor.fight import Fight
from turnwright.systems.battle_armor.units import Fighter, Squad

Kinds = tuple[type[Command], ...]


class Phase(Frozen):
    name: str
    steps: tuple[Kinds, ...]  # the orders that belong to it, in the order in which they are carried out
    plan: Callable[[Fight, Fighter, Stance], Iterable[Command]]  # doctrine's
    unbidden: Callable[[Fight], Events] = lambda fight: iter(())  # what happens in it with no order


_PHASES = (
    Phase(
        "movement",
        (
            (commands.LetGo, commands.Stand, commands.Retreat),
            (commands.Travel,),
            (commands.Drop, commands.Face),
        ),
        doctrine.moves,
    ),
    Phase(
        "shooting", ((commands.Fire, commands.LegAttack, commands.Swarm),), doctrine.shots, anti_mech.tear_in
    ),
    Phase("physical attacks", ((commands.Punch, commands.Kick, commands.Scrape),), doctrine.blows),
)
_POINT = regex(r"\d ?, ?\W?\d")


def play(fight: Fight, orders: Orders) -> Events:
    lines = [line for side in fight.ground.roster for line in orders.get(side, ())]
    steps = [kinds for phase in _PHASES for kinds in phase.steps]
    by_step: dict[Kinds, list[UnitLine]] = {kinds: [] for kinds in steps}
    for line in lines:
        by_step[next((kinds for kinds in steps if is_among(line, fight, kinds)), steps[0])].append(line)
    yield from falls.part_company(fight)
    for phase in _PHASES:
        fight.begin_phase()
        unled = [unit for unit in fight.standing() if not fight.is_led(unit, orders)]
        plans = [wish for unit in unled for wish in phase.plan(fight, unit, fight.stance(unit))]
        yield from because(Cause("phase", phase.name), _run(fight, phase, by_step, plans))


def _run(fight: Fight, phase: Phase, by_step: dict[Kinds, list[UnitLine]], plans: list[Command]) -> Events:
    if not fight.blind:
        yield from phase.unbidden(fight)
    for kinds in phase.steps:
        due: list[UnitLine | Command] = [
            *by_step[kinds],
            *(wish for wish in plans if isinstance(wish, kinds)),
        ]
        for each in sorted(due, key=lambda each: _precedence(fight, each)):
            if isinstance(each, UnitLine):
                yield from carry_out([each], fight)
            elif not fight[each.unit].out:
                yield from by_doctrine(first_legal([each], fight))
    yield from falls.end_phase(fight)


def _precedence(fight: Fight, order: UnitLine | Command) -> tuple[int, ...]:
    """Those who make toward a unit move after the rest, and squads last of all."""
    if isinstance(order, UnitLine):
        pursues = is_among(order, fight, (commands.Travel,)) and not _POINT.search(order.action)
    else:
        pursues = isinstance(order, commands.Travel) and order.other is not None
    return (isinstance(fight[order.unit], Squad), list(fight.units).index(order.unit)) if pursues else ()
