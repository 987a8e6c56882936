"""The table of a campaign's rulebook that says what its batches become in a battle."""

from typing import Annotated, Literal

from msgspec import Meta

from turnwright.common.quantities import Signed
from turnwright.projections.rulebook import Settings


class Bonus(Settings):
    damage: Signed = 0
    armor: Signed = 0


class MobRow(Bonus, kw_only=True):
    type: str
    power: Annotated[int, Meta(ge=1, le=100_000)]


class MusterRules(Settings, kw_only=True):
    system: str
    gap: Annotated[int, Meta(ge=1, le=1000)]
    leadership: Annotated[int, Meta(ge=1, le=100)]
    elite: Bonus
    mobs: dict[str, MobRow]
    decided_by: Literal["gm", "doctrine"] = "gm"

    def power_of(self, kind: str) -> int:
        return self.mobs[kind].power if kind in self.mobs else 1
