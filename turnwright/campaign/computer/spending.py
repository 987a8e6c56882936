"""Choosing what to build, buy, claim and attempt."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from turnwright.campaign.computer.drafts import Draft, Move
from turnwright.campaign.computer.judging import LEAST_GAIN, Judge
from turnwright.campaign.computer.moves import Option, options
from turnwright.campaign.computer.rivals import Rival

_MOST_OPTIONS = 24  # that are tried alone
_MOST_TRIALS = 16  # of those together
_MOST_SIZES = 5  # of one amount
_MOST_TARGETS = 2


class _Tried(NamedTuple):
    worth: float
    sizes: Iterable[Move]  # the move that was tried, and then its larger sizes


def spend(draft: Draft, judge: Judge, rivals: Sequence[Rival]) -> Draft:
    """Tries each option alone. Then it takes them from the best down, each for as long as it does good."""
    targets = [rival.name for rival in rivals if rival.relation != "alliance"][:_MOST_TARGETS]
    best = judge.worth(draft)
    alone = (_best_size(option, draft, judge) for option in options(draft, targets, _MOST_OPTIONS))
    good = [each for each in alone if each and each.worth > best + LEAST_GAIN]
    trials = 0
    for tried in sorted(good, key=lambda each: each.worth, reverse=True):
        sizes, size, repeats = list(tried.sizes), 0, 0
        while trials < _MOST_TRIALS and (longer := draft.after(sizes[size])):
            trials += 1
            if (worth := judge.worth(longer)) <= best + LEAST_GAIN:
                break
            draft, best, repeats = longer, worth, repeats + 1
            # What is good again and again is tried in a larger size, which saves lines and trials.
            if repeats > 1 and size + 1 < len(sizes) and draft.allows(sizes[size + 1]):
                size += 1
            while size and not draft.allows(sizes[size]):
                size -= 1
    return draft


def _best_size(option: Option, draft: Draft, judge: Judge) -> _Tried | None:
    """A count is tried at 1. An amount is tried at its most, and then at less while that is better."""
    if option.is_counted:
        longer = draft.after(option.smallest)
        return _Tried(judge.worth(longer), option.sizes) if longer else None
    best, sizes = None, list(option.sizes)[-_MOST_SIZES:]
    for size in reversed(range(len(sizes))):
        if longer := draft.after(sizes[size]):
            worth = judge.worth(longer)
            if best and worth <= best.worth:
                break
            best = _Tried(worth, sizes[size:])
    return best
