"""Reads a line into a typed order, against the names that exist at that moment. It never guesses."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from turnwright.common import limits, names
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.orders.forms import Budget, Cutter, Form, expand, usage

C = TypeVar("C")

NAME = rf"[^:]{{1,{limits.NAME_LENGTH * 2}}}"  # a name that is too long still fits, and is told so
NUMBER = r"[-+−–]?\d[\d,.]*+%?"
TEXT = r"(?s:.+)"
_AFTER_VERB = re.compile(r"[\s:(]")

# The most work that is done on one line, in all its spellings together.
MOST_STEPS = 1_500  # in cutting it into blanks
MOST_CUTS = 150
MOST_LOOKUPS = 120  # each reads one blank, and may search all of a power's names
_CHARACTERS_A_LOOKUP = 50  # a long blank is a list, with a name in each item


class Order(Frozen, kw_only=True):
    """A typed order. Its fields are the blanks of its forms."""

    forms: ClassVar[tuple[str, ...]]
    early: ClassVar[bool] = False  # it applies before the other lines, wherever it stands
    priced: ClassVar[bool] = True  # goods at the end of its line are the price as its writer reckons it


Wanted = Callable[[type[Order]], bool]
_Cut = tuple[type[Order], Form, tuple[str, ...]]
_Earlier = tuple[tuple[str, str, str], ...]  # the field, slot and text of each blank that has been read


@dataclass(frozen=True)
class Slot(Generic[C]):
    """What may fill a blank. `read` is given the text, the context and the blanks read so far."""

    read: Callable[[str, C, Mapping[str, Any]], object]
    shape: str = NAME
    open: bool = False  # it takes any text, so a reading that leaves it less is the better one
    first: bool = False  # it is read before the other blanks, which depend on it
    show: Callable[[Any], str] = str
    prose: bool = False  # it is free text after a colon, which runs to the end of the line
    flag: bool = False  # a form has a tick box for it
    from_field: Callable[[str], str] = str  # how a form's field is written in the blank


@dataclass(frozen=True)
class Reading:
    order: Order
    echo: str
    has_open_text: bool = False
    splits_a_name: bool = False  # a keyword in it could also be read as part of a new name


@dataclass
class _Attempt:
    kind: type[Order]
    form: Form
    values: dict[str, Any]
    faults: list[Refusal] = field(default_factory=list)
    open_text: int = 0
    faulty_text: int = 0

    @property
    def fit(self) -> tuple[int, int]:
        """How nearly a failed attempt read the line: its fault is then the one that the writer made."""
        return len(self.form.parts) - 2 * len(self.faults), -self.faulty_text


class Unreadable(Refusal):
    """A line has the shape of no order."""


@dataclass(frozen=True)
class Grammar(Generic[C]):
    kinds: Iterable[type[Order]]
    slots: Mapping[str, Slot[C]]
    _reading_orders: dict[Form, list[int]] = field(default_factory=dict, init=False, compare=False)

    def read(self, line: str, context: C, **given: object) -> Reading:
        """The one order that the line means, or a refusal that gives the true reason."""
        return LineReader(self, context, given).read(line)

    def has_verb(self, line: str, wanted: Wanted) -> bool:
        """Whether the line begins as a wanted kind of order does."""
        return any(wanted(kind) for kind, _ in self._forms.get(_verb(line).rstrip(".,;!"), ()))

    def takes_prose(self, line: str) -> bool:
        """Whether the line begins as an order does that may end in free text."""
        return _verb(line) in self._verbs_with_prose

    def fits(self, spellings: Iterable[str], wanted: Wanted) -> bool:
        """Whether a line, in any of its spellings, has a wanted order's shape. Its names need not exist."""
        steps = Budget(MOST_STEPS)
        return any(any(self.cuts(line, self.has_shape, steps, wanted)) for line in spellings)

    def has_shape(self, slot: str, text: str) -> bool:
        return bool(self._shapes[slot].fullmatch(text))

    def cuts(
        self, line: str, fills: Callable[[str, str], bool], steps: Budget, wanted: Wanted = bool
    ) -> Iterator[_Cut]:
        cutter = Cutter(line, fills, steps)
        for kind, form in self._forms.get(_verb(line), ()):
            if wanted(kind):
                for texts in cutter.cuts(form):
                    yield kind, form, texts

    def reading_order(self, form: Form) -> list[int]:
        """The places of a form's blanks, with first those that others depend on."""
        if form not in self._reading_orders:
            is_later = [not self.slots[blank.slot].first for blank in form.blanks]
            self._reading_orders[form] = sorted(range(len(is_later)), key=is_later.__getitem__)
        return self._reading_orders[form]

    def usages(self, verb: str) -> list[str]:
        return [usage(pattern) for kind in self.kinds for pattern in kind.forms if verb in _verbs(pattern)]

    @cached_property
    def _forms(self) -> dict[str, list[tuple[type[Order], Form]]]:
        by_verb: dict[str, list[tuple[type[Order], Form]]] = {}
        for kind in self.kinds:
            for form in (form for pattern in kind.forms for form in expand(pattern)):
                for verb in form.verbs:
                    by_verb.setdefault(verb, []).append((kind, form))
        return by_verb

    @cached_property
    def _shapes(self) -> dict[str, re.Pattern[str]]:
        return {name: re.compile(slot.shape, re.IGNORECASE) for name, slot in self.slots.items()}

    @cached_property
    def _verbs_with_prose(self) -> set[str]:
        return {
            verb
            for verb, forms in self._forms.items()
            if any(self.slots[blank.slot].prose for _, form in forms for blank in form.blanks)
        }

    def why_not(self, line: str) -> str:
        verb = _verb(line)
        if verb in self._forms:
            usages = listed((f"`{text}`" for text in self.usages(verb)), "or")
            is_long = len(line.partition(":")[0]) > 2 * limits.NAME_LENGTH
            limit = f"; a name has at most {limits.NAME_LENGTH} characters" if is_long else ""
            return f"write this order as {usages}{limit}"
        close = names.nearest(verb, self._forms)
        advice = (
            f"did you mean '{close}'?"
            if close
            else "see your template, or if it is story, put the orders in [orders] and [/orders]"
        )
        return f"no order begins with {names.quoted(verb or line)}; {advice}"


class LineReader(Generic[C]):
    """Reads the spellings of one line on one budget. The context must not change meanwhile."""

    def __init__(self, grammar: Grammar[C], context: C, given: Mapping[str, object]) -> None:
        self._grammar, self._context, self._given = grammar, context, given
        self._steps, self._cuts, self._lookups = Budget(MOST_STEPS), Budget(MOST_CUTS), Budget(MOST_LOOKUPS)
        self._looked_up: dict[tuple[str, str, _Earlier], object] = {}

    def read(self, line: str) -> Reading:
        attempts = [self._attempt(*cut) for cut in self._likely_cuts(line)]
        if not attempts:
            raise Unreadable(self._grammar.why_not(line))
        sound = [attempt for attempt in attempts if not attempt.faults]
        if not sound:
            raise max(attempts, key=lambda attempt: attempt.fit).faults[0]
        least = min(attempt.open_text for attempt in sound)
        best, *others = (self._reading(attempt) for attempt in sound if attempt.open_text == least)
        if any(other.order != best.order for other in others):
            raise Refusal("this can be read in more than one way: put the names in double quotes")
        splits_a_name = any(attempt.open_text > least for attempt in sound)
        return replace(best, splits_a_name=True) if splits_a_name else best

    def _likely_cuts(self, line: str) -> list[_Cut]:
        """The cuts in which the blanks that others depend on can be read, or if there is none, all."""
        grammar, passed_over = self._grammar, False

        def fills(slot: str, text: str) -> bool:
            nonlocal passed_over
            if not grammar.has_shape(slot, text):
                return False
            if grammar.slots[slot].first and isinstance(self._look_up(slot, text, (), self._given), Refusal):
                passed_over = True
                return False
            return True

        cuts = list(grammar.cuts(line, fills, self._steps))
        if passed_over and not cuts:
            cuts = list(grammar.cuts(line, grammar.has_shape, self._steps))
        self._cuts.spend(len(cuts))
        return cuts

    def _attempt(self, kind: type[Order], form: Form, texts: tuple[str, ...]) -> _Attempt:
        attempt = _Attempt(kind, form, dict(self._given))
        earlier: _Earlier = ()
        for index in self._grammar.reading_order(form):
            blank, text = form.blanks[index], texts[index]
            attempt.open_text += len(text) if self._grammar.slots[blank.slot].open else 0
            value = self._look_up(blank.slot, text, earlier, attempt.values)
            if isinstance(value, Refusal):
                attempt.faults.append(value)
                attempt.faulty_text += len(text)
            else:
                attempt.values[blank.field] = value
                earlier = (*earlier, (blank.field, blank.slot, text))
        return attempt

    def _look_up(self, slot: str, text: str, earlier: _Earlier, found: Mapping[str, Any]) -> object:
        """What a blank means, or the refusal of it. `found` is what the `earlier` blanks meant."""
        key = slot, text, earlier
        if key not in self._looked_up:
            is_parsed = not self._grammar.slots[slot].open
            self._lookups.spend(1 + len(text) // _CHARACTERS_A_LOOKUP if is_parsed else 1)
            try:
                self._looked_up[key] = self._grammar.slots[slot].read(text, self._context, found)
            except Refusal as fault:
                self._looked_up[key] = fault
        return self._looked_up[key]

    def _reading(self, attempt: _Attempt) -> Reading:
        values, slots = attempt.values, self._grammar.slots
        shown = {blank.field: slots[blank.slot].show(values[blank.field]) for blank in attempt.form.blanks}
        forms = (form for pattern in attempt.kind.forms for form in expand(pattern))
        usual = next(form for form in forms if form.fields == shown.keys())
        return Reading(attempt.kind(**values), usual.fill(shown), attempt.open_text > 0)


def _verb(line: str) -> str:
    return _AFTER_VERB.split(line, maxsplit=1)[0].casefold()


def _verbs(pattern: str) -> set[str]:
    return {verb for form in expand(pattern) for verb in form.verbs}
