"""What a power knows of others."""

from typing import Self

from msgspec import field

from turnwright.campaign.intelligence import events
from turnwright.campaign.intelligence.events import Dispatch, Findings
from turnwright.events.succession import Renaming
from turnwright.projections.estate import Estate
from turnwright.projections.fold import Folds
from turnwright.projections.parts import PowerPart
from turnwright.projections.state import Power


class Intelligence(PowerPart):
    key = "intelligence"

    known: dict[str, Findings] = field(default_factory=dict)  # the latest of each figure, by its power
    dispatches: list[Dispatch] = field(default_factory=list)  # this turn's

    def published(self) -> Self:
        return type(self)()

    def rename(self, renaming: Renaming) -> None:
        self.known = renaming.keys(self.known)

    def bequeath(self, heir: Self, estate: Estate) -> None:
        """What a power has found out stays its secret. The GM can `reveal` it."""


FOLDS = Folds()


@FOLDS.on
def figures_learnt(power: Power, event: events.FiguresLearnt) -> None:
    Intelligence.of(power).known.setdefault(event.about, {}).update(event.findings)


@FOLDS.on
def intelligence_shared(power: Power, event: events.IntelligenceShared) -> None:
    Intelligence.of(power).dispatches.append(event.dispatch)


@FOLDS.on
def dispatches_delivered(power: Power, event: events.DispatchesDelivered) -> None:
    Intelligence.of(power).dispatches.clear()
