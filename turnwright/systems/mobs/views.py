"""How a mob is shown, and which of its numbers the GM can set."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from turnwright.battles.combat import check_bounds
from turnwright.battles.figures import MOST
from turnwright.common import names
from turnwright.common.wording import listed
from turnwright.orders.forms import usage
from turnwright.reports.model import Scale
from turnwright.systems.mobs.commands import ACTIONS, uses_left
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import profile_of
from turnwright.systems.mobs.rulebook import MOST_POWER, SCALES

_BOUNDS = {
    "power": (0, MOST_POWER),
    "wounds": (0, MOST),
    "morale": (1, 5),
    "shock": (0, MOST),
    "ats": (0, MOST),
}


def measures(mob: Mob) -> dict[str, int]:
    if mob.block:
        return {"wounds": mob.power, "ats": mob.block.ats}
    return {"power": mob.power, "morale": mob.morale, "shock": mob.shock}


def adjust(mob: Mob, measure: str, value: int) -> Mob:
    check_bounds(measure, value, *_BOUNDS[measure])
    if measure == "ats" and mob.block:
        return replace(mob, block=replace(mob.block, ats=value))
    if measure in ("power", "wounds"):
        return replace(mob, power=value, full=max(mob.full, value), wear=0).wrecked(not value)
    return replace(mob, **{measure: value})


def cure(mob: Mob, condition: str) -> Mob:
    return mob.minus(
        names.choose(condition, dict.fromkeys(each.name for each in mob.conditions), "condition")
    )


def details(mob: Mob, view: Any) -> dict[str, Any]:
    has = _has(mob, view)
    conditions = [f"{name} ×{n}" if n > 1 else name for name, n in Counter(map(str, mob.conditions)).items()]
    for_the_gm = [
        f"{name} +{rank}" if rank else name for name, rank in has.items() if name.startswith("MAGI")
    ]
    led = [f"under {mob.officer}"] if mob.officer else []
    return {
        "type": mob.type,
        "officer": mob.officer,
        "tactics": [name for name in has if name in view.rules.tactics],
        "conditions": conditions,
        "notes": [] if mob.out else [*led, *_make(mob), *conditions, *for_the_gm],
    }


def hints(mob: Mob, view: Any) -> str:
    if mob.block:
        arms = listed(f"{name} (range {attack.range})" for name, attack in mob.block.attacks.items())
        return f"move {mob.block.speed}" + (f", and attack with {arms}" if arms else "")
    kind, scale = view.rules.types[mob.type], SCALES.index(view.world.scale)
    open_to_it = [name for name in _has(mob, view) if name in ACTIONS and not _used_up(mob, name, view)]
    tactics = [f"`{usage(ACTIONS[name].order.forms[0])}`" for name in open_to_it]
    speed = kind.speed[scale] if mob.speed is None else mob.speed
    reach = kind.range[scale] if mob.range is None else mob.range
    move = [f"move {speed}"] if speed else []
    attack = [f"attack at range {reach}"] if reach and mob.targets != {} else []
    return listed([*move, *attack, *tactics]) or "rest"


def scale(view: Any) -> Scale:
    return Scale("squares", "1 km" if view.world.scale == "strategic" else "1 dm")


def _make(mob: Mob) -> Iterator[str]:
    """How it differs from its type."""
    if mob.is_immobile:
        yield "immobile"
    if mob.umbral:
        yield "umbral"
    if mob.targets is not None:
        effects = listed(f"{kind} {effect}%" for kind, effect in mob.targets.items())
        yield f"hits {effects}" if effects else "unarmed"
    if mob.ordnance is not None:
        yield f"ordnance {mob.ordnance}"


def _used_up(mob: Mob, name: str, view: Any) -> bool:
    return uses_left(view.rules, _has(mob, view), mob, name) == 0


def _has(mob: Mob, view: Any) -> dict[str, int]:
    return profile_of(mob, view.rules).has
