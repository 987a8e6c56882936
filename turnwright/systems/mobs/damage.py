"""The arithmetic of one attack on one target."""

from collections.abc import Mapping

from turnwright.battles.combat import shows
from turnwright.common.dice_notation import read_dice
from turnwright.common.numbers import divide_up
from turnwright.common.wording import sum_in_words
from turnwright.events.base import Step
from turnwright.systems.mobs import hooks
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.hooks import Blow, Weapon
from turnwright.systems.mobs.massed import levelling
from turnwright.systems.mobs.morale import level


def weigh(fight: Fight, attacker: Mob, weapon: Weapon, target: Mob, away: int) -> Blow:
    """All that the two units bring to an attack from this distance. It changes nothing."""
    morale = fight.rules.morale
    blow = Blow(attacker, target, weapon, away <= fight.squares(fight.rules.field.point_blank))
    blow.damage["its make"] = attacker.damage_bonus
    if attacker.is_massed and weapon.dice == fight.profile(attacker).row[1]:
        blow.damage["its mass"] = levelling(fight, attacker)
    if weapon.bonus:
        blow.damage[weapon.name] = weapon.bonus
    if not attacker.block:
        blow.damage[level(attacker)] = morale.deals[attacker.morale - 1]
    if target.block:
        blow.armor[""] = target.block.ap
    else:
        blow.damage[f"the target's {level(target)}"] = morale.takes[target.morale - 1]
        ap = fight.rules.massed.ap if target.is_massed else fight.rules.types[target.type].ap
        blow.armor |= {"": ap, level(target): morale.armor[target.morale - 1]}
    blow.armor["its make"] = target.armor_bonus
    for piece in (*hooks.DEFENDING.at(fight, target), *hooks.ATTACKING.at(fight, attacker)):
        piece(fight, blow)
    return blow


def can_wound(fight: Fight, blow: Blow) -> bool:
    """Whether the best roll would cost the target anything."""
    if blow.target.is_massed and fight.rules.massed.least:
        return True
    dice, block = read_dice(blow.weapon.dice), blow.target.block
    best = dice.number * dice.sides + dice.bonus + sum(blow.damage.values())
    stopped = max(sum(_armor(fight, blow).values()), 0) + (block.toughness if block else 0)
    return best > stopped and not (block and block.ats and not pierces_fields(blow))


def pierces_fields(blow: Blow) -> bool:
    """Whether an AT Field must roll to deflect it."""
    return "positron" in blow.weapon.qualities or blow.attacker.block is not None


def damage_of(fight: Fight, blow: Blow, faces: tuple[int, ...]) -> tuple[int, list[Step]]:
    damage, steps = _rolled(fight, blow, faces)
    if any((armor := _armor(fight, blow)).values()):
        damage = max(damage - max(sum(armor.values()), 0), 0)
        steps.append(Step("attack", f"AP {worked(armor)}, leaving {damage}"))
    if (block := blow.target.block) and block.toughness:
        damage = max(damage - block.toughness, 0)
        steps.append(Step("stat_block", f"toughness {block.toughness}, leaving {damage}"))
    if blow.halved and damage and not (blow.weapon.blast or "ignores Swarm" in blow.weapon.qualities):
        damage = divide_up(damage, 2)
        steps.append(Step("arithmetic", f"Swarm halves it to {damage}"))
    if blow.target.is_massed and damage < fight.rules.massed.least:
        damage = fight.rules.massed.least
        steps.append(Step("massed", f"raised to the least, {damage}"))
    return damage, steps


def shock_of(fight: Fight, blow: Blow) -> int:
    if blow.target.block:
        return 0
    if blow.attacker.block:
        rules = fight.rules.e_scale
        return rules.capital_ship_shock if fight.has(blow.target, "Capital Ship") else rules.shock
    return max(blow.weapon.shock + fight.rules.morale.shock[blow.attacker.morale - 1], 0)


def worked(terms: Mapping[str, int]) -> str:
    """A sum that a player can check, from its unnamed first term: "7 + 5 for the chart = 12"."""
    first, rest = terms[""], {why: n for why, n in terms.items() if why and n}
    return f"{sum_in_words(first, rest)} = {sum(terms.values())}" if rest else str(first)


def _rolled(fight: Fight, blow: Blow, faces: tuple[int, ...]) -> tuple[int, list[Step]]:
    dice, kept = read_dice(blow.weapon.dice), sum(faces)
    shown = shows(faces, dice.sides)
    if blow.rolled_twice:
        again = fight.roll(blow.attacker.name, f"damage to Tough {blow.target.name}", dice.number, dice.sides)
        kept = min(kept, sum(again))
        shown += f" and, for Tough, {'+'.join(map(str, again))}"
    terms = {"the weapon" if blow.weapon.name else "the chart": dice.bonus} | blow.damage | {"": kept}
    return max(sum(terms.values()), 0), [Step("attack", f"{shown}: {worked(terms)}")]


def _armor(fight: Fight, blow: Blow) -> dict[str, int]:
    """The terms of the AP that stands against a blow."""
    target, terms = blow.target, dict(blow.armor)
    bypassed = blow.attacker.block and not target.block and not fight.has(target, "Capital Ship")
    if bypassed or "ignores AP" in blow.weapon.qualities:
        return {}
    if blow.pierced:
        terms[blow.pierced] = -divide_up(max(sum(terms.values()), 0), 2)
    terms["penetration"] = -min(blow.weapon.penetration, max(sum(terms.values()), 0))
    return terms
