"""Whether an item's `when` holds for each one that is ordered.

An item gives nothing until it is delivered. So that one point of a rating cannot pay for fifty of them,
each is also tested on the nation as those ordered before it will leave it.
"""

import dataclasses
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal

from msgspec.structs import replace

from turnwright.campaign.projects.events import Plan
from turnwright.campaign.projects.state import projects_of
from turnwright.common.numbers import ZERO
from turnwright.common.problems import Refusal
from turnwright.systems.homebrew.processors.evaluation import Sum, evaluate_rule
from turnwright.systems.homebrew.state import HomeView, Realm


def unmet_later(realm: Realm, plan: Plan, count: int, view: HomeView) -> str | None:
    """Why some fail a test that holds today. It is tried as they fall due, and once all work is done."""
    if not view.rules.items[plan.design].when:
        return None
    projects = projects_of(realm).values()
    sooner = Counter(p.plan.design for p in projects if p.plan.turns - p.steps <= plan.turns)
    every = Counter(p.plan.design for p in projects)
    reason = None
    for ahead in [every] if sooner == every else [sooner, every]:
        outlook = _Outlook(realm, plan, ahead, view)
        if count and (sound := outlook.first_to_fail(count)) is not None:
            count, reason = sound, outlook.refusal(sound)
    return reason


class _Outlook:
    """The nation once the items `ahead` are delivered, and then with each of a line's."""

    def __init__(self, realm: Realm, plan: Plan, ahead: Counter[str], view: HomeView) -> None:
        self._name, self._item, self._ahead = plan.design, view.rules.items[plan.design], ahead
        # The nation's own view has no seed, so dice count at their average and a refusal gives no roll away.
        self._view = dataclasses.replace(view, state=view.state.seen_by(realm.name))
        for name, count in ahead.items():
            realm = _changed(realm, dict(self._gifts(name, realm)), count)
        self._realm, self._each = realm, dict(self._gifts(plan.design, realm))
        for stock, price in plan.price.items():
            self._each[f"stock.{stock}"] = self._each.get(f"stock.{stock}", ZERO) - price

    def refusal(self, sound: int) -> str:
        advice = f"only {sound:,} can be built" if sound else "no more can be built"
        return (
            f"{self._name} can be built only when {self._item.when}, and after what is ordered before it "
            f"that is {self._test(sound).filled}, so {advice}"
        )

    def first_to_fail(self, count: int) -> int | None:
        """A refused line uses nothing up and can be given a thousand times, so it is judged in few steps."""
        if self._fails(0):
            return 0
        if self._fails(count - 1):
            return bisect_left(range(count), True, key=self._fails)
        return next(filter(self._fails, range(1, count - 1)), None)

    def _fails(self, before: int) -> bool:
        return not self._test(before).value

    def _test(self, before: int) -> Sum:
        assert self._item.when
        coming = self._ahead + Counter({self._name: before})
        kept = {name: count for name, count in coming.items() if self._view.rules.items[name].kept}
        realm = _changed(self._realm, self._each, before)
        return evaluate_rule(self._item.when, ("items", self._name, "when"), realm, self._view, kept)

    def _gifts(self, item: str, realm: Realm) -> Iterator[tuple[str, Decimal]]:
        """What one of an item gives that the nation can see, each formula seeing what those above it did."""
        rules = self._view.rules
        for name, formula in rules.items[item].gives.items():
            if (path := rules.path(name)).startswith("secret."):
                continue
            try:
                gift = evaluate_rule(formula, ("items", item, "gives", name), realm, self._view).value
            except Refusal:  # on delivery, too, a formula with no value gives nothing
                continue
            realm = _changed(realm, {path: gift}, 1)
            yield path, gift


def _changed(realm: Realm, changes: Mapping[str, Decimal], times: int) -> Realm:
    return replace(
        realm, figures=realm.figures | {path: realm[path] + by * times for path, by in changes.items()}
    )
