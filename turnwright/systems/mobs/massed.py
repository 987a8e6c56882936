"""Massed mobs, whose attacks go by their power, so that one large mob fights as several small ones do."""

from fractions import Fraction

from msgspec.structs import replace

from turnwright.common.dice_notation import read_dice
from turnwright.common.numbers import divide_up
from turnwright.events.base import Step
from turnwright.processors.context import Events
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.weapons import effect_on

WHOLE = Fraction(1)


def roll_terms(fight: Fight) -> Events:
    """Once, as the first round begins: how well each side has come to the battle."""
    rules = fight.rules.massed
    for side in fight.ground.roster:
        if waiting := [
            mob for mob in fight.standing() if mob.side == side and mob.is_massed and not mob.terms
        ]:
            (face,) = fight.roll(f"Side {side}", "terms", 1, rules.terms_die, side=side)
            terms = rules.terms + face
            yield fight.happened(
                f"{side} joins battle on terms of {terms}%.",
                *(replace(mob, terms=terms) for mob in waiting),
                working=[Step("massed", f"d{rules.terms_die} shows {face}, + {rules.terms}")],
            )


def levelling(fight: Fight, mob: Mob) -> int:
    """What brings the damage and penetration of a massed mob's chart to the same average as any other's."""
    _, damage, penetration, _, _ = fight.profile(mob).row
    if not damage:
        return 0
    dice = read_dice(damage)
    return fight.rules.massed.hit - dice.number * (dice.sides + 1) // 2 - dice.bonus - penetration


def scaled(
    fight: Fight, attacker: Mob, target: Mob, damage: int, part: Fraction = WHOLE
) -> tuple[int, list[Step]]:
    """The hundredths of power that a target loses to the damage that got through, from part of an attack."""
    percentages = {"its target": effect_on(fight, attacker, target)}
    loss, per, text = damage * 100 * part.numerator, part.denominator, str(damage)
    if attacker.is_massed:
        percentages |= {"firepower": attacker.firepower, "terms": attacker.terms or 100}
        loss, per = loss * attacker.hundredths, per * 100 * 100
        text += f"% of power {in_points(attacker.hundredths)}"
    for why, percentage in percentages.items():
        if percentage != 100:
            loss, per = loss * percentage, per * 100
            text += f" × {percentage}% for {why}"
    if part != WHOLE:
        text += f" × {round(part * 100)}% of the attack"
    loss = divide_up(loss, per)
    if not damage or text == str(damage):
        return loss, []
    return loss, [Step("massed" if attacker.is_massed else "makes", f"{text} = {in_points(loss)}")]


def worn(mob: Mob, hundredths: int) -> Mob:
    """A mob after a loss. What falls short of a whole point is kept, and counts towards the next."""
    points, wear = divmod(mob.wear + hundredths, 100)
    return replace(mob.losing(points), wear=wear if points < mob.power else 0)


def shock_by_share(fight: Fight, before: Mob, after: Mob) -> int:
    """Counted from the mob's whole loss so far, so that many small hits shock as much as one large one."""
    was, now = (
        (mob.full * 100 - mob.hundredths) * fight.rules.massed.shock // (mob.full * 100)
        for mob in (before, after)
    )
    return now - was


def in_points(hundredths: int) -> str:
    points, rest = divmod(hundredths, 100)
    return f"{points}.{rest:02}".rstrip("0") if rest else str(points)
