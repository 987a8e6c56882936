"""The order of the officers, where a battle leaves it to the dice or a side must guess it."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from turnwright.common import limits
from turnwright.events.base import Step
from turnwright.processors.context import Events
from turnwright.systems.mobs.events import Mob
from turnwright.systems.mobs.fight import INITIATIVE_DIE, Fight


def roll_initiative(fight: Fight) -> Events:
    """Once, as the first round begins. The highest roll acts first, and the battle file settles a tie."""
    for side in fight.ground.roster:
        waiting = [mob for mob in fight.units.values() if mob.side == side and mob.rolls_initiative]
        officers = dict.fromkeys(mob.officer for mob in waiting if mob.officer)
        faces = {
            name: fight.roll(f"Officer {name}", "initiative", 1, INITIATIVE_DIE, side=side)[0]
            for name in officers
        }
        ranked = [
            replace(
                mob,
                rank=(INITIATIVE_DIE - faces[mob.officer]) * limits.UNITS + mob.rank,
                rolls_initiative=False,
            )
            for mob in waiting
            if mob.officer
        ]
        if ranked:
            step = Step(
                "rounds", f"d{INITIATIVE_DIE}: " + ", ".join(f"{name} {face}" for name, face in faces.items())
            )
            yield fight.happened(
                f"The officers of {side} roll for initiative.", *ranked, secret=True, working=[step]
            )


def suppose_officers(side: str, seen: list[Mob]) -> Iterator[Mob]:
    """A side cannot see who leads its enemies, so supposes them led as it is, in any order."""
    own = [mob for mob in seen if mob.side == side]
    counts: Counter[str] = Counter()
    ranks: dict[str, int] = {}
    for mob in seen:
        if mob.side != side:
            company, place = divmod(counts[mob.side], len(own))
            counts[mob.side] += 1
            like = own[place]
            officer = like.officer and f"{mob.side}: {like.officer} {company}"
            mob = replace(mob, officer=officer, leadership=like.leadership)
        yield (
            replace(mob, rank=ranks.setdefault(mob.officer, len(ranks)), rolls_initiative=True)
            if mob.officer
            else mob
        )
