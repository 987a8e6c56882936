"""The number that each attack or piloting roll needs on 2d6, and the roll against it."""

from itertools import product

from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, sum_in_words
from turnwright.events.base import Step
from turnwright.systems.battle_armor.anatomy import LEGS, Location
from turnwright.systems.battle_armor.fight import Fight
from turnwright.systems.battle_armor.fitness import Terms, blindness, poor_aim, stiffness, unsteadiness
from turnwright.systems.battle_armor.rulebook import Climb
from turnwright.systems.battle_armor.units import Fighter, Mech, Squad

_TOTALS = [first + second for first, second in product(range(1, 7), repeat=2)]
HIGHEST = max(_TOTALS)
_BANDS = ("short", "medium", "long")


class Need(Frozen):
    rule: str
    skill: str
    base: int
    terms: Terms

    @property
    def number(self) -> int:
        return self.base + sum(self.terms.values())

    @property
    def sum(self) -> str:
        return f"{self.skill} {sum_in_words(self.base, self.terms)}"

    def __str__(self) -> str:
        chance = sum(total >= self.number for total in _TOTALS) / len(_TOTALS)
        return f"needs {self.number}, a chance of {chance:.0%} ({self.sum})"

    def within_reach(self) -> "Need":
        if self.number > HIGHEST:
            raise Refusal(f"it would need {self.number} on 2d6 ({self.sum})")
        return self

    def roll(self, fight: Fight, unit: str, what: str) -> tuple[bool, Step]:
        rolled = fight.throw(unit, what)
        return rolled.total >= self.number, Step(
            self.rule, f"needs {self.number} ({self.sum}); {rolled.words}"
        )


def shot(fight: Fight, unit: Fighter, weapon: str, mount: Location | None, target: Fighter) -> Need:
    rules, arm, hexes = fight.rules, fight.rules.weapons[weapon], fight.hexes(unit.at, target.at)
    if hexes > arm.range[-1]:
        raise Refusal(f"{target.name} is {hexes} hexes away, and the {weapon} reaches {arm.range[-1]}")
    if isinstance(unit, Mech) and (why := blindness(rules, unit)):
        raise Refusal(f"{unit.name} cannot fire: {why}")
    band = sum(hexes > reach for reach in arm.range)
    terms = {
        f"{_BANDS[band]} range": rules.to_hit.range[band],
        "minimum range": max(arm.minimum - hexes + 1, 0) if arm.minimum else 0,
    }
    if fight.deeds[unit.name].first_target not in ("", target.name):
        terms["a second target"] = rules.to_hit.second_target
    if isinstance(unit, Mech) and mount:
        terms |= _own_move(fight, unit) | stiffness(rules, unit, mount, "shots") | poor_aim(rules, unit)
        terms["firing prone"] = rules.prone.attacker * unit.prone
    return Need("to_hit", "gunnery", unit.gunnery, terms | _target(fight, unit, target)).within_reach()


def leg_attack(fight: Fight, squad: Squad, target: Mech) -> Need:
    return _climb(fight, "leg_attacks", fight.rules.leg_attack, squad, target)


def swarm(fight: Fight, squad: Squad, target: Mech) -> Need:
    return _climb(fight, "swarming", fight.rules.swarm, squad, target)


def blow(fight: Fight, mech: Mech, limb: Location, target: Fighter) -> Need:
    _check_contact(fight, mech, target)
    blows = fight.rules.blows
    terms = {"a kick": blows.kick} if limb in LEGS else {"a punch": blows.punch}
    terms |= _own_move(fight, mech) | stiffness(fight.rules, mech, limb, "blows")
    return Need("blows", "piloting", mech.piloting, terms | _target(fight, mech, target)).within_reach()


def piloting(fight: Fight, mech: Mech, rule: str, terms: Terms | None = None) -> Need:
    return Need(rule, "piloting", mech.piloting, (terms or {}) | unsteadiness(fight.rules, mech))


def scrape(fight: Fight, mech: Mech, arm: Location) -> Need:
    terms = {"scraping": fight.rules.shaking.scrape} | stiffness(fight.rules, mech, arm, "blows")
    return piloting(fight, mech, "shaking_off", terms)


def drop(fight: Fight, mech: Mech) -> Need:
    return piloting(fight, mech, "shaking_off", {"dropping prone": fight.rules.shaking.drop})


def _climb(fight: Fight, rule: str, figures: Climb, squad: Squad, target: Mech) -> Need:
    _check_contact(fight, squad, target)
    penalty = dict(enumerate(figures.short_handed, 1)).get(squad.troopers, 0)
    terms = {f"only {counted(squad.troopers, 'trooper')}": penalty} | _target(fight, squad, target)
    if squad.anti_mech is not None:
        terms = {f"anti-'Mech skill {squad.anti_mech}": squad.anti_mech - fight.rules.squad.anti_mech} | terms
    return Need(rule, "base", figures.base, terms).within_reach()


def _check_contact(fight: Fight, unit: Fighter, target: Fighter) -> None:
    if not fight.in_contact(unit.at, target.at):
        contact = counted(fight.rules.field.contact, "inch", "inches")
        raise Refusal(f"{unit.name} is not in base contact with {target.name}, which is {contact} or less")


def _own_move(fight: Fight, mech: Mech) -> Terms:
    figures = fight.rules.to_hit
    terms = {"walk": {"walking": figures.walked}, "run": {"running": figures.ran}}
    gait = fight.deeds[mech.name].gait
    return {} if gait is None else terms.get(gait, {"jumping": figures.jumped})


def _target(fight: Fight, unit: Fighter, target: Fighter) -> Terms:
    figures, deeds, terrain = fight.rules.to_hit, fight.deeds[target.name], fight.ground.terrain(target.at)
    terms = {
        f"the target's {deeds.hexes} hexes": sum(deeds.hexes >= least for least in figures.target_hexes),
        "the target's jump": figures.target_jumped * (deeds.gait == "jump"),
        "battle armor": figures.target_squad * isinstance(target, Squad),
        "light woods": figures.light_woods * (terrain == "light woods"),
        "heavy woods": figures.heavy_woods * (terrain == "heavy woods"),
    }
    if isinstance(target, Mech) and target.prone:
        prone = fight.rules.prone
        terms["a prone target"] = (
            prone.target_near if fight.in_contact(unit.at, target.at) else prone.target_far
        )
    return terms
