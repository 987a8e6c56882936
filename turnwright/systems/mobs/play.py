"""A round, from the first officer's turn to its end."""

from collections.abc import Callable
from itertools import groupby

from msgspec.structs import replace

from turnwright.battles.combat import Orders
from turnwright.battles.orders import by_doctrine, carry_out
from turnwright.events.base import Cause, Step, because
from turnwright.processors.context import Events
from turnwright.systems.mobs import hooks
from turnwright.systems.mobs.doctrine import follow_doctrine
from turnwright.systems.mobs.events import Condition, Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.initiative import roll_initiative
from turnwright.systems.mobs.massed import roll_terms
from turnwright.systems.mobs.stalemate import why_stalemate


def play(fight: Fight, orders: Orders) -> Events:
    if not fight.blind:
        yield from roll_initiative(fight)
        yield from roll_terms(fight)
    before = fight.standing()
    for turn, led in groupby(sorted(fight.units.values(), key=fight.turn_of), fight.turn_of):
        names = [mob.name for mob in led]
        side = fight[names[0]].side
        yield from _begin_turn(fight, turn, names)
        yield from carry_out([line for line in orders.get(side, ()) if line.unit in names], fight)
        if unled := [name for name in names if not fight.is_led(fight[name], orders)]:
            yield from by_doctrine(follow_doctrine(fight, unled))
    if not fight.blind:
        yield from because(Cause("phase", "the round's end"), _end_round(fight))
        fight.stalemate = why_stalemate(fight, orders, before)


def close(fight: Fight) -> Events:
    """Power that tactics borrowed comes back to the mobs that are not destroyed."""
    for mob in list(fight.units.values()):
        if mob.spent and mob.power:
            whole = replace(mob, power=mob.power + mob.spent, spent=0)
            yield fight.happened(
                f"{mob.name} regains the power that it spent: {mob.power} → {whole.power}.", whole
            )


def _begin_turn(fight: Fight, turn: int, names: list[str]) -> Events:
    yield from _lapse(fight, lambda each: each.turn is not None and each.turn <= turn)
    if not fight.blind:
        for name in names:
            yield from _run_hook(fight, hooks.TURN_BEGINS, name)


def _end_round(fight: Fight) -> Events:
    for name in list(fight.units):
        yield from _run_hook(fight, hooks.ROUND_ENDS, name)
    fading = fight.rules.recovery.each_round
    for mob in fight.standing():
        if mob.shock and fading:
            calmer = replace(mob, shock=max(mob.shock - fading, 0))
            step = Step("actions", f"{fading} a round")
            yield fight.happened(f"{mob.name}'s shock fades to {calmer.shock}.", calmer, working=[step])
    yield from _lapse(fight, lambda each: True)


def _run_hook(fight: Fight, hook: hooks.Hook[Callable[[Fight, Mob], Events]], name: str) -> Events:
    for piece in hook.at(fight, fight[name]):
        if not fight[name].out:
            yield from piece(fight, fight[name])


def _lapse(fight: Fight, now: Callable[[Condition], bool]) -> Events:
    for name in [mob.name for mob in fight.standing() if mob.conditions]:
        for each in fight[name].conditions:
            if each.until is not None and each.until <= fight.number and now(each):
                yield fight.happened(
                    f"{name} is no longer {each}.", fight[name].without(each), secret=each.hidden
                )
