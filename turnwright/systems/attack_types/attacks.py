"""The dice of an attack: the rolls to hit, the rounds that land, where an area attack falls, and damage."""

from collections.abc import Iterable

from turnwright.battles.combat import Round, shows
from turnwright.battles.events import Point, spot
from turnwright.battles.geometry import HEX_DIRECTIONS, hexes_apart
from turnwright.common.wording import counted, listed
from turnwright.events.base import Step
from turnwright.processors.context import Events
from turnwright.systems.attack_types.persona import Persona, Weapon, read_damage
from turnwright.systems.attack_types.rulebook import Rules

_COMPASS = ("east", "north-east", "north-west", "west", "south-west", "south-east")


class Attack:
    """One weapon's rolls against one target, with their working."""

    def __init__(self, round: Round[Persona], attacker: str, weapon: Weapon) -> None:
        self.round, self.attacker, self.weapon = round, round[attacker], weapon
        self.rules: Rules = round.rules
        self.steps: list[Step] = []

    def on_persona(self, target: Persona, rolls: int) -> Events:
        wins = self._wins(rolls, target.ar)
        text = f"{self._opening(target.name)}: "
        if rolls > 1:
            text += f"{wins} of {rolls} rolls {'wins' if wins == 1 else 'win'}"
        else:
            text += "a hit" if wins else "a miss"
        hits = self._landed(wins) if self.weapon.type == "F" and wins else wins
        if self.weapon.type == "F" and wins:
            text += f", {counted(hits, 'round lands', 'rounds land')}"
        struck = []
        if hits:
            damage = self._damage(hits)
            struck = [target.with_hp(target.hp - damage)]
            text += f", {damage} damage, {_change(target, struck[0])}"
        yield self.round.happened(f"{text}.", *struck, by=self.attacker, on=target, working=self.steps)

    def on_hex(self, aim: Point) -> Events:
        on_target = self._wins(1, self.rules.area.ar)
        centre = aim if on_target else self._scattered(aim)
        caught = [
            each for each in self.round.standing() if hexes_apart(each.at, centre) <= self.weapon.radius
        ]
        damage = self._damage(1) if caught else 0
        struck = [each.with_hp(each.hp - damage) for each in caught]
        changes = listed(f"{was.name} ({_change(was, now)})" for was, now in zip(caught, struck, strict=True))
        fall = "on target" if on_target else f"a miss, which lands at {spot(centre)}"
        effect = f"{damage} damage to {changes}" if caught else "Nobody is caught"
        text = f"{self._opening(spot(aim))}: {fall}. {effect}."
        yield self.round.happened(text, *struck, by=self.attacker, working=self.steps)

    def _opening(self, target: str) -> str:
        named = f" with {self.weapon.name}" if self.weapon.name != "weapon" else ""
        return f"{self.attacker.name} attacks {target}{named}"

    def _one_by_one(self, what: str, count: int, sides: int) -> list[int]:
        return [self.round.roll(self.attacker.name, what, 1, sides)[0] for _ in range(count)]

    def _wins(self, rolls: int, ar: int) -> int:
        weapon, die = self.weapon, self.rules.attack.die
        faces = self._one_by_one("attack", rolls, die)
        scores = [weapon.score(face) for face in faces]
        changes = [f"{weapon.bonus:+}"] if weapon.bonus else []
        changes += [f"a maximum of {weapon.max_roll}"] if weapon.max_roll is not None else []
        adjusted = f", which with {listed(changes)} is {_in_turn(scores)}" if scores != faces else ""
        rule = "area" if weapon.type == "AOE" else "attack"
        self.steps.append(
            Step(rule, f"type {weapon.type}: d{die} shows {_in_turn(faces)}{adjusted}, against AR {ar}")
        )
        return sum(score >= ar for score in scores)

    def _landed(self, wins: int) -> int:
        burst = self.rules.burst
        faces = self._one_by_one("rounds", wins, burst.die)
        rounds = [max(face - burst.less, 0) for face in faces]
        text = f"d{burst.die} shows {_in_turn(faces)}, which less {burst.less} lands {_in_turn(rounds)}"
        self.steps.append(Step("burst", text))
        return sum(rounds)

    def _scattered(self, aim: Point) -> Point:
        [way] = self._one_by_one("direction", 1, len(HEX_DIRECTIONS))
        [hexes] = self._one_by_one("scatter", 1, self.rules.area.scatter)
        text = f"d{len(HEX_DIRECTIONS)} shows {way}, for {_COMPASS[way - 1]}"
        self.steps.append(
            Step("scatter", f"{text}, and d{self.rules.area.scatter} shows {hexes}, for the hexes")
        )
        q, r = HEX_DIRECTIONS[way - 1]
        return aim[0] + q * hexes, aim[1] + r * hexes

    def _damage(self, hits: int) -> int:
        """The dice of all the hits are rolled as one."""
        dice = read_damage(self.weapon.damage)
        if not dice.number:
            self.steps.append(
                Step("attack", f"{dice.bonus} damage" + (f" for each of {hits}" if hits > 1 else ""))
            )
            return dice.bonus * hits
        faces = self.round.roll(self.attacker.name, "damage", dice.number * hits, dice.sides)
        damage = max(sum(faces) + dice.bonus * hits, 0)
        bonus = f", and {dice.bonus * hits:+}" if dice.bonus else ""
        self.steps.append(Step("attack", f"{shows(faces, dice.sides)}{bonus} = {damage}"))
        return damage


def _change(was: Persona, now: Persona) -> str:
    return f"{was.hp} → {now.hp} hp" + (", and out" if now.out else "")


def _in_turn(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))
