"""What each order comes to, worked out before any of them takes effect."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from turnwright.campaign.custom_orders.evaluation import Evaluator, Reckoning
from turnwright.campaign.custom_orders.events import Attempt
from turnwright.campaign.custom_orders.figures import Figures, known_path, rules_of
from turnwright.campaign.custom_orders.rules import ITEM, OrderResult, Table
from turnwright.campaign.custom_orders.state import Attempts
from turnwright.campaign.intelligence.events import FiguresLearnt
from turnwright.campaign.intelligence.findings import findings_on
from turnwright.events.base import Step
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView

UNSEEN = "Foreign interference"
_WITHHELD = "the working uses figures that you cannot see, so only the GM has it"


@dataclass
class Outcome:
    power: Power
    attempt: Attempt
    roll: Reckoning | None = None
    name: str = ""  # of its result, if it has one
    result: OrderResult = field(default_factory=OrderResult)
    # For each table of the result, by a figure's path, an item's name or the name of a figure of the map.
    tables: defaultdict[Table, dict[str, Reckoning]] = field(default_factory=lambda: defaultdict(dict))
    learnt: FiguresLearnt | None = None

    @property
    def reckonings(self) -> list[Reckoning]:
        changes = (each for table in self.tables.values() for each in table.values())
        return [*filter(None, [self.roll]), *changes]

    def changes(self, table: Table) -> Iterator[tuple[str, Decimal, Reckoning]]:
        """What the table changes and by how much, but for the formulas that came to nothing."""
        return ((name, each.value, each) for name, each in self.tables[table].items() if each.value)

    @property
    def memo(self) -> str:
        return f"{self.attempt.order}: {self.name}"

    @property
    def memo_for_target(self) -> str:
        return f"{self.attempt.order} by {self.power.name}" if self.result.is_traced else UNSEEN


def withheld(reckoning: Reckoning) -> Step:
    return Step(reckoning.step.rule, _WITHHELD)


def outcomes_of(power: Power, figures: Figures, view: AnyView) -> Iterator[Outcome]:
    """An order's dice go by its line, so that moving it among the power's others changes no roll."""
    given = Counter[str]()
    for attempt in Attempts.of(power).waiting:
        if attempt.target and attempt.target not in view.state.powers:
            continue  # this is a power's own look ahead, which holds no other
        given[attempt.line] += 1
        yield _outcome(Evaluator(figures, power, attempt, view, f"{attempt.line} ({given[attempt.line]})"))


def _outcome(evaluator: Evaluator) -> Outcome:
    attempt, view = evaluator.attempt, evaluator.view
    terms = rules_of(view).custom_orders[attempt.order]
    roll = evaluator.reckon(terms.roll, "roll") if terms.roll else None
    outcome = Outcome(evaluator.power, attempt, roll, "" if terms.results else "Done")
    if (rolled := roll.value if roll else Decimal(0)) is None:
        return outcome
    name = next((name for name, each in terms.results.items() if each.covers(math.floor(rolled))), None)
    if name is None:
        return outcome
    outcome.name, outcome.result = name, terms.results[name]
    for table, changes in outcome.result.tables.items():
        for key, formula in changes.items():
            subject = _subject(table, key, attempt, view)
            outcome.tables[table][subject] = evaluator.reckon(formula, "results", name, table, key)
    if paths := [known_path(figure, view) for figure in outcome.result.reveals]:
        found = findings_on(view[attempt.target], paths, attempt.order, evaluator.figures.value, view)
        outcome.learnt = FiguresLearnt(evaluator.power.name, attempt.target, found)
    return outcome


def _subject(table: Table, key: str, attempt: Attempt, view: AnyView) -> str:
    if table in ("items", "target_items"):
        return attempt.item if attempt.item and key.lower() == ITEM else rules_of(view).item_named(key) or key
    return key if table == "place_gives" else known_path(key, view)
