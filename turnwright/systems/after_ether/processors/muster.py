"""From forces to a battle file, in which each batch is one mob."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from turnwright.common import limits
from turnwright.common.numbers import divide_up
from turnwright.common.problems import Refusal
from turnwright.events.war import Fighter, Party, Presence
from turnwright.processors.warfare import Contingent, Muster
from turnwright.projections.rulebook import as_toml, dotted
from turnwright.systems.after_ether.events import Blueprint
from turnwright.systems.after_ether.processors.designs import unit_named
from turnwright.systems.after_ether.processors.forces import numbered
from turnwright.systems.after_ether.processors.pricing import Maker, Unit
from turnwright.systems.after_ether.rulebook import Battles, Rules
from turnwright.systems.after_ether.state import Batch, EtherBoard, Nation

_MOST_BONUS, _MOST_LEADERSHIP = 1000, 100  # that a battle file allows
_RANK = 20  # mobs abreast
_SPACING = 5  # squares, so that one blast does not catch them all
_CORNERS = ((0, 0), (0, 1), (1, 0), (1, 1))


@dataclass(frozen=True)
class _Mob:
    name: str
    contingent: Contingent
    unit: Unit
    batch: Batch


def presences(nation: Nation) -> Iterator[Presence]:
    """Others can count a force's batches by type, and can tell nothing of their designs."""
    for force in nation.forces.values():
        if types := Counter(nation.designs[batch.design].blueprint.type for batch in force.batches.values()):
            place = None if force.between else force.location
            yield Presence(nation.name, force.name, place, dict(sorted(types.items())))


def battle_rules(rules: Rules) -> Battles:
    if rules.battle is None:
        raise Refusal("this game's rulebook has no [battle] table, so its batches cannot become mobs")
    return rules.battle


def muster(contingents: Sequence[Contingent], board: EtherBoard) -> Muster:
    rules = battle_rules(board.rules)
    if (batches := sum(sum(each.presence.batches.values()) for each in contingents)) > limits.UNITS:
        raise Refusal(
            f"these forces have {batches:,} batches, and a battle takes at most {limits.UNITS}: "
            "name fewer forces with --force, or split them and fight several battles"
        )
    mobs = list(_mobs(contingents, board))
    sides = {each.side: [mob for mob in mobs if mob.contingent.side == each.side] for each in contingents}
    officers = {mob.name: f"Officer {n}" for n, mob in enumerate(mobs, 1)}
    tables: dict[str, dict[str, Any]] = {
        "sides": {side: {"stance": _stance(side, contingents, board)} for side in sides},
        "officers": {officers[mob.name]: _officer(mob, rules) for mob in mobs},
        "units": {
            mob.name: _entry(mob, rules) | {"officer": officers[mob.name], "at": _square(n, i, rules)}
            for n, side in enumerate(sides.values())
            for i, mob in enumerate(side)
        },
    }
    lines = [
        f"# A battle of {board.turn}. Losses go back to the batches by their mobs' names, so keep those.",
        f"system = {as_toml(rules.system)}",
        'initiative = "rolled"',  # a fixed order would favour one nation for its name
    ]
    for heading, table in tables.items():
        lines += ["", f"[{heading}]", *(f"{dotted([key])} = {as_toml(row)}" for key, row in table.items())]
    return Muster("\n".join([*lines, ""]), tuple(_party(each, mobs) for each in contingents))


def _mobs(contingents: Sequence[Contingent], board: EtherBoard) -> Iterator[_Mob]:
    """A mob is named for its unit type, as its design's name is a secret."""
    seen: Counter[str] = Counter()
    for contingent in contingents:
        for unit, batch in _batches(contingent, board):
            seen[kind := unit.blueprint.type] += 1
            yield _Mob(numbered(kind, seen[kind], always=True), contingent, unit, batch)


def _batches(contingent: Contingent, board: EtherBoard) -> list[tuple[Unit, Batch]]:
    presence = contingent.presence
    if contingent.sighted:
        plain = Maker(board.rules, (), {})
        return [
            (plain.make(Blueprint(kind)), Batch("", kind)) for kind in Counter(presence.batches).elements()
        ]
    nation = board[presence.power]
    batches = nation.forces[presence.force].batches.values()
    pairs = ((unit_named(batch.design, nation, board.rules), batch) for batch in batches)
    return sorted(pairs, key=lambda pair: pair[0].blueprint.type)


def _entry(mob: _Mob, rules: Battles) -> dict[str, Any]:
    kind, size = mob.unit.blueprint.type, mob.unit.type.batch
    if (row := rules.mobs.get(kind)) is None:
        example = f'set {dotted(["battle", "mobs", kind])} = {{ type = "Tank", power = 15 }}'
        raise Refusal(f"the rulebook does not say what mob a {kind} becomes: rule on it, as in `{example}`")
    terms = [(row, 1), (rules.elite, int(mob.unit.blueprint.elite))]
    terms += ((rules.bonuses[name], n) for name, n in _levels(mob).items() if name in rules.bonuses)
    return {
        "side": mob.contingent.side,
        "type": row.type,
        "power": divide_up(row.power * (size - mob.batch.lost), size),
        "damage_bonus": _capped(sum(bonus.damage * n for bonus, n in terms)),
        "armor_bonus": _capped(sum(bonus.armor * n for bonus, n in terms)),
        "origin": mob.contingent.presence.force,
    }


def _levels(mob: _Mob) -> Counter[str]:
    """By upgrade. A level of an aptitude or of an enchantment counts as one of the matching upgrade."""
    levels, aptitudes = Counter(mob.unit.changes), mob.unit.rules.aptitudes
    spells = ((each.aptitude, each.level) for each in mob.batch.enchantments)
    for aptitude, level in (*mob.unit.aptitudes.items(), *spells):
        levels[aptitudes[aptitude].upgrade] += level
    return levels


def _capped(bonus: int) -> int:
    return max(-_MOST_BONUS, min(bonus, _MOST_BONUS))


def _officer(mob: _Mob, rules: Battles) -> dict[str, Any]:
    leadership = rules.leadership + rules.per_multiplier * (mob.unit.type.multiplier - 1)
    return {"side": mob.contingent.side, "leadership": min(leadership, _MOST_LEADERSHIP)}


def _stance(side: str, contingents: Sequence[Contingent], board: EtherBoard) -> str:
    """A side has one stance, which is that of its force with the most batches."""
    own = (each for each in contingents if each.side == side)
    lead = max(own, key=lambda each: sum(each.presence.batches.values()))
    return "attack" if lead.sighted else board[lead.presence.power].forces[lead.presence.force].stance


def _square(side: int, place: int, rules: Battles) -> list[int]:
    """Sides stand at the corners of a square, in ranks from its edge outwards, and then of another."""
    block, corner = divmod(side, len(_CORNERS))
    rank, file = divmod(place, _RANK)
    (east, north), pitch = _CORNERS[corner], rules.gap + _RANK * _SPACING
    y = rules.gap + rank * _SPACING if north else -rank * _SPACING
    return [(2 * block + east) * pitch + file * _SPACING, y]


def _party(contingent: Contingent, mobs: list[_Mob]) -> Party:
    batches = {
        mob.name: Fighter(mob.batch.id, mob.batch.design, mob.unit.type.batch - mob.batch.lost)
        for mob in mobs
        if mob.contingent is contingent
    }
    return Party(contingent.presence.power, contingent.presence.force, batches)
