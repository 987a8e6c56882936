"""The orders that may be given, and the ways in which a line fits their forms."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from turnwright.common import limits, names
from turnwright.common.frozen import Frozen
from turnwright.common.memo import memoized
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.orders.advice import is_slip, likely_patterns
from turnwright.orders.arguments import ArgumentType
from turnwright.orders.forms import Budget, Cutter, Form, Word, expand, usage
from turnwright.orders.openings import from_the_verb, verb_of

C = TypeVar("C")

_IF_STORY = "if it is story, keep it outside an [orders] block"


MOST_STEPS = 1_500  # in cutting one line into arguments, in all its spellings together


class Order(Frozen, kw_only=True):
    """A typed order. Its fields are the arguments of its forms."""

    forms: ClassVar[tuple[str, ...]]
    # Other ways that people put it. They are understood, but are never shown, and yield to any order's forms.
    also: ClassVar[tuple[str, ...]] = ()
    implied: ClassVar[Mapping[str, object]] = {}  # the count of a form that has none, as in `build Barge`
    supplied: ClassVar[tuple[str, ...]] = ()  # the fields that come from elsewhere than the line
    early: ClassVar[bool] = False  # it applies before the other lines, wherever it stands
    priced: ClassVar[bool] = True  # goods at the end of its line are its writer's own sum of the price


Wanted = Callable[[type[Order]], bool]
Cut = tuple[type[Order], Form, tuple[str, ...]]
_ByVerb = dict[str, list[tuple[type[Order], Form]]]


class Unreadable(Refusal):
    """A line has the shape of no order."""

    correction: tuple[str, str] | None = None  # its verb, and the one that it misspells


@dataclass(frozen=True, eq=False)  # it is a key of the caches, by its identity
class Grammar(Generic[C]):
    kinds: Iterable[type[Order]]
    argument_types: Mapping[str, ArgumentType[C]]
    _reading_orders: dict[Form, list[int]] = field(default_factory=dict, init=False, compare=False)

    def plainly(self, line: str) -> str:
        """The line without what stands before its verb, and without a colon that only follows the verb."""
        return _plainly(line, self)

    def has_verb(self, line: str, wanted: Wanted) -> bool:
        """Whether the line begins as a wanted kind of order does."""
        return any(map(wanted, _kinds_begun_by(line, self)))

    def takes_prose(self, line: str) -> bool:
        """Whether the line begins as an order does that may end in free text."""
        return verb_of(self.plainly(line)) in self._verbs_with_prose

    def fits(self, spellings: Iterable[str], wanted: Wanted) -> bool:
        """Whether a line, in any of its spellings, has a wanted order's shape. Its names need not exist."""
        steps = Budget(MOST_STEPS)
        return any(
            not (casual and leaves_out_count(kind, form))  # most sentences would fit that
            for line in map(self.plainly, spellings)
            for casual in (False, True)
            for kind, form, _ in self.cuts(line, self.has_shape, steps, wanted, casual)
        )

    def has_shape(self, argument_type: str, text: str) -> bool:
        return bool(self._shapes[argument_type].fullmatch(text))

    def cuts(
        self,
        line: str,
        fills: Callable[[str, str], bool],
        steps: Budget,
        wanted: Wanted = bool,
        casual: bool = False,
    ) -> Iterator[Cut]:
        """The cuts that fit the orders' `forms`, or if `casual`, their `also`."""
        cutter = Cutter(line, fills, steps)
        for kind, form in (self._casual_forms if casual else self._forms).get(verb_of(line), ()):
            if wanted(kind):
                for texts in cutter.cuts(form):
                    yield kind, form, texts

    def has_first_arguments(self, line: str) -> bool:
        """Whether the cuts of a line may depend on the names that exist."""
        return verb_of(line) in self._verbs_with_first

    def reading_order(self, form: Form) -> list[int]:
        """The indexes of a form's arguments, starting with those that others depend on."""
        if form not in self._reading_orders:
            is_later = [not self.argument_types[argument.type].first for argument in form.arguments]
            self._reading_orders[form] = sorted(range(len(is_later)), key=is_later.__getitem__)
        return self._reading_orders[form]

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset([*self._forms, *self._casual_forms])

    def forms_of(self, verb: str) -> list[tuple[type[Order], Form]]:
        return [*self._forms.get(verb, ()), *self._casual_forms.get(verb, ())]

    @cached_property
    def _forms(self) -> _ByVerb:
        return _by_verb((kind, pattern) for kind in self.kinds for pattern in kind.forms)

    @cached_property
    def _casual_forms(self) -> _ByVerb:
        """An order that derives from another has its own words, so `also` is not inherited."""
        return _by_verb((kind, pattern) for kind in self.kinds for pattern in vars(kind).get("also", ()))

    @cached_property
    def verbs_with_colon(self) -> set[str]:
        def has_colon(form: Form) -> bool:
            return any(isinstance(part, Word) and ":" in part.spellings for part in form.parts[1:2])

        return {verb for verb in self.verbs if any(has_colon(form) for _, form in self.forms_of(verb))}

    @cached_property
    def _shapes(self) -> dict[str, re.Pattern[str]]:
        return {
            name: re.compile(argument_type.shape, re.IGNORECASE)
            for name, argument_type in self.argument_types.items()
        }

    @cached_property
    def _verbs_with_prose(self) -> set[str]:
        return self._verbs_taking(lambda argument_type: argument_type.prose)

    @cached_property
    def _verbs_with_first(self) -> set[str]:
        return self._verbs_taking(lambda argument_type: argument_type.first)

    def _verbs_taking(self, is_wanted: Callable[[ArgumentType[C]], bool]) -> set[str]:
        return {
            verb
            for verb in self.verbs
            if any(
                is_wanted(self.argument_types[argument.type])
                for _, form in self.forms_of(verb)
                for argument in form.arguments
            )
        }

    def why_not(self, typed: str, steps: Budget) -> Unreadable:
        line = self.plainly(typed)
        verb = verb_of(line)
        patterns = (pattern for kind in self.kinds for pattern in kind.forms if verb in _verbs(pattern))
        if likely := likely_patterns(line[: limits.NAME_LENGTH * 2], patterns):
            usages = listed((f"`{usage(pattern)}`" for pattern in likely), "or")
            is_long = len(line.partition(":")[0]) > 2 * limits.NAME_LENGTH
            limit = f"; a name has at most {limits.NAME_LENGTH} characters" if is_long else ""
            story = "" if verb == verb_of(typed) else f"; {_IF_STORY}"
            return Unreadable(f"write this order as {usages}{limit}{story}")
        advice = f"see your template, or {_IF_STORY}"
        if verb in self.verbs:
            return Unreadable(f"no order that begins with {names.quoted(verb)} reads like this; {advice}")
        opening = f"no order begins with {names.quoted(verb or line)}"
        for close in (each for each in self._forms if is_slip(verb, each)):
            corrected = self.plainly(close + line[len(verb) :])
            # Most sentences would fit a casual form, so only a line as short as `biuld mill` may do so.
            ways = (False, True) if len(line.split()) == 2 else (False,)
            if any(any(self.cuts(corrected, self.has_shape, steps, casual=way)) for way in ways):
                fault = Unreadable(f"{opening}; did you mean '{close}'?")
                fault.correction = line[: len(verb)], close
                return fault
        return Unreadable(f"{opening}; {advice}")


@memoized
def _plainly(line: str, grammar: Grammar[Any]) -> str:
    line = from_the_verb(line, grammar.verbs)
    verb = verb_of(line)
    if verb in grammar.verbs and verb not in grammar.verbs_with_colon:
        return re.sub(r"^([^\s:]+) ?: ?(?=\S)", r"\1 ", line)
    return line


@memoized
def _kinds_begun_by(line: str, grammar: Grammar[Any]) -> tuple[type[Order], ...]:
    verb = verb_of(grammar.plainly(line)).rstrip(".,;!")
    return tuple(dict.fromkeys(kind for kind, _ in grammar.forms_of(verb)))


def leaves_out_count(kind: type[Order], form: Form) -> bool:
    return not kind.implied.keys() <= form.fields


def _by_verb(patterns: Iterable[tuple[type[Order], str]]) -> _ByVerb:
    by_verb: _ByVerb = {}
    for kind, pattern in patterns:
        for form in expand(pattern):
            for verb in form.verbs:
                by_verb.setdefault(verb, []).append((kind, form))
    return by_verb


def _verbs(pattern: str) -> set[str]:
    return {verb for form in expand(pattern) for verb in form.verbs}
