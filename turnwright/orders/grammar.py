"""Reads a line into a typed order, against the names that exist at that moment. It never guesses."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct, structs

from turnwright.common import limits, names
from turnwright.common.frozen import Frozen
from turnwright.common.memo import memoized
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.orders.advice import is_slip, likely_patterns
from turnwright.orders.forms import Budget, Cutter, Form, Tangled, Word, expand, usage
from turnwright.orders.openings import from_the_verb, verb_of

C = TypeVar("C")

NAME = rf"[^:]{{1,{limits.NAME_LENGTH * 2}}}"  # a name that is too long still fits, and is told so
NUMBER = r"[-+−–]?\d[\d,.]*+%?"
TEXT = r"(?s:.+)"

_IF_STORY = "if it is story, keep it outside an [orders] block"


# The most work that is done on one line, in all its spellings together.
MOST_STEPS = 1_500  # in cutting it into arguments
MOST_CUTS = 150
MOST_LOOKUPS = 120  # each reads one argument, and may search all of a power's names
_FEW_STEPS = 200
_LONGEST_FIRST_ARGUMENT = limits.NAME_LENGTH + 10  # a name, with quotes and an article


_CHARACTERS_A_LOOKUP = 50  # a long argument is a list, with a name in each item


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
_Cut = tuple[type[Order], Form, tuple[str, ...]]
_ByVerb = dict[str, list[tuple[type[Order], Form]]]


_Earlier = tuple[tuple[str, str, str], ...]  # the field, type and text of each argument read so far


@dataclass(frozen=True)
class ArgumentType(Generic[C]):
    """How one kind of argument is read. `read` is given the text, the context and the earlier arguments."""

    read: Callable[[str, C, Mapping[str, Any]], object]
    shape: str = NAME
    open: bool = False  # it takes any text, so the reading that gives it the least text is preferred
    first: bool = False  # it is read before the other arguments, which depend on it
    show: Callable[[Any], str] = str
    prose: bool = False  # it is free text after a colon, which runs to the end of the line
    flag: bool = False  # a web form shows it as a tick box
    from_field: Callable[[str], str] = str  # turns what was typed in a web form into the argument's text
    # The names that it accepts, given the context and the earlier arguments. Editors offer them.
    choices: Callable[[C, Mapping[str, Any]], Iterable[str]] = lambda context, found: ()


def choice_of(
    what: str, choices: Callable[[C, Mapping[str, Any]], Iterable[str]], shape: str = NAME, hint: str = ""
) -> ArgumentType[C]:
    """An argument that is one of its choices, and is refused with the nearest of them if it is not."""
    return ArgumentType(
        lambda text, context, found: names.choose(text, choices(context, found), what, hint),
        shape,
        choices=choices,
    )


class Reading(Frozen):
    order: Order
    echo: str
    has_open_text: bool = False
    splits_a_name: bool = False  # a keyword in it could also be read as part of a new name
    new_names: tuple[tuple[str, str], ...] = ()  # the type and text of each argument that takes any name


class _Attempt(Struct):
    kind: type[Order]
    form: Form
    texts: tuple[str, ...]
    values: dict[str, Any]
    faults: list[Refusal]
    open_text: int = 0
    faulty_text: int = 0

    @property
    def fit(self) -> tuple[int, int]:
        """How nearly a failed attempt read the line. The nearest attempt's fault is the one reported."""
        return len(self.form.parts) - 2 * len(self.faults), -self.faulty_text


class Unreadable(Refusal):
    """A line has the shape of no order."""

    correction: tuple[str, str] | None = None  # its verb, and the one that it misspells


class Ambiguous(Refusal):
    """A line can be read as several orders."""

    code = "ambiguous"
    lines: tuple[str, ...] = ()  # each of them, written so that it can be read in one way


@dataclass(frozen=True, eq=False)  # it is a key of the caches, by its identity
class Grammar(Generic[C]):
    kinds: Iterable[type[Order]]
    argument_types: Mapping[str, ArgumentType[C]]
    _reading_orders: dict[Form, list[int]] = field(default_factory=dict, init=False, compare=False)

    def read(self, line: str, context: C, **given: object) -> Reading:
        """The one order that the line means, or a refusal that gives the true reason."""
        return LineReader(self, context, given).read(line)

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
            not (casual and _leaves_out_count(kind, form))  # most sentences would fit that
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
    ) -> Iterator[_Cut]:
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
            if any(self.cuts(self.plainly(close + line[len(verb) :]), self.has_shape, steps)):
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


class _Cutting(NamedTuple):
    cuts: tuple[_Cut, ...]
    steps: int  # that it took


@memoized
def _cutting(line: str, grammar: Grammar[Any], casual: bool) -> _Cutting | None:
    """A line's cuts, if they are the same in every game and few enough to keep."""
    if grammar.has_first_arguments(line):
        return None
    steps = Budget(_FEW_STEPS)
    try:
        cuts = tuple(grammar.cuts(line, grammar.has_shape, steps, casual=casual))
    except Tangled:
        return None
    return _Cutting(cuts, _FEW_STEPS - steps.left)


class LineReader(Generic[C]):
    """Reads the spellings of one line on one budget. The context must not change meanwhile."""

    def __init__(self, grammar: Grammar[C], context: C, given: Mapping[str, object]) -> None:
        self._grammar, self._context, self._given = grammar, context, given
        self._steps, self._cuts, self._lookups = Budget(MOST_STEPS), Budget(MOST_CUTS), Budget(MOST_LOOKUPS)
        self._looked_up: dict[tuple[str, str, _Earlier], object] = {}

    def read(self, typed: str) -> Reading:
        line = self._grammar.plainly(typed)
        attempts = self._attempts(line, casual=False)
        if all(attempt.faults or attempt.open_text for attempt in attempts):
            with suppress(Tangled):
                attempts += _worth_counting(self._attempts(line, casual=True), attempts)
        if not attempts:
            raise self._grammar.why_not(typed, self._steps)
        sound = [attempt for attempt in attempts if not attempt.faults]
        if not sound:
            raise max(attempts, key=lambda attempt: attempt.fit).faults[0]
        least = min(attempt.open_text for attempt in sound)
        first, *others = (attempt for attempt in sound if attempt.open_text == least)
        best = self._reading(first)
        if rival := next((other for other in others if self._reading(other).order != best.order), None):
            raise self._ambiguity(first, rival)
        splits_a_name = any(attempt.open_text > least for attempt in sound)
        return structs.replace(best, splits_a_name=True) if splits_a_name else best

    def _attempts(self, line: str, casual: bool) -> list[_Attempt]:
        cuts = self._kept_cuts(line, casual)
        if cuts is None:
            cuts = self._likely_cuts(line, casual)
        self._cuts.spend(len(cuts))
        return [self._attempt(*cut) for cut in cuts]

    def _kept_cuts(self, line: str, casual: bool) -> Sequence[_Cut] | None:
        """They are charged as if made afresh, so that no verdict depends on what was read before."""
        cutting = _cutting(line, self._grammar, casual)
        if cutting is None or cutting.steps > self._steps.left:
            return None
        self._steps.spend(cutting.steps)
        return cutting.cuts

    def _ambiguity(self, *attempts: _Attempt) -> Ambiguous:
        one, other = lines = tuple(map(self._with_names_quoted, attempts))
        if one == other:
            return Ambiguous("this can be read in more than one way, since two things have one name")
        fault = Ambiguous(f"this can be read in more than one way: write `{one}` or `{other}`")
        fault.lines = lines
        return fault

    def _with_names_quoted(self, attempt: _Attempt) -> str:
        texts = {}
        for argument, text in zip(attempt.form.arguments, attempt.texts, strict=True):
            is_name = self._grammar.argument_types[argument.type].shape.endswith(NAME) and not re.search(
                '["“]', text
            )
            texts[argument.field] = f'"{text}"' if is_name and " " in text else text
        return attempt.form.fill(texts)

    def _likely_cuts(self, line: str, casual: bool) -> list[_Cut]:
        """The cuts whose `first` arguments can be read, or every cut if there is no such one."""
        grammar, passed_over = self._grammar, False

        def fills(argument_type: str, text: str) -> bool:
            nonlocal passed_over
            if not grammar.has_shape(argument_type, text):
                return False
            if not grammar.argument_types[argument_type].first:
                return True
            if len(text) <= _LONGEST_FIRST_ARGUMENT:
                value = self._look_up(argument_type, text, (), self._given)
                if not isinstance(value, Refusal) and not _cuts_a_name_short(text, value, line):
                    return True
            passed_over = True
            return False

        cuts = list(grammar.cuts(line, fills, self._steps, casual=casual))
        if passed_over and not cuts:
            cuts = list(grammar.cuts(line, grammar.has_shape, self._steps, casual=casual))
        return cuts

    def _attempt(self, kind: type[Order], form: Form, texts: tuple[str, ...]) -> _Attempt:
        attempt = _Attempt(kind, form, texts, dict(self._given), faults=[])
        earlier: _Earlier = ()
        lacks_count = _leaves_out_count(kind, form)
        for index in self._grammar.reading_order(form):
            argument, text = form.arguments[index], texts[index]
            attempt.open_text += len(text) if self._grammar.argument_types[argument.type].open else 0
            value = self._look_up(argument.type, text, earlier, attempt.values)
            if lacks_count and isinstance(value, str) and names.is_plural(text, value):
                value = Refusal(f"say how many, as in `{form.verbs[0]} 2 {text}`")
            if isinstance(value, Refusal):
                attempt.faults.append(value)
                attempt.faulty_text += len(text)
            else:
                attempt.values[argument.field] = value
                earlier = (*earlier, (argument.field, argument.type, text))
        return attempt

    def _look_up(self, argument_type: str, text: str, earlier: _Earlier, found: Mapping[str, Any]) -> object:
        """An argument's value, or its refusal. `found` has the values of the `earlier` arguments."""
        key = argument_type, text, earlier
        if key not in self._looked_up:
            is_parsed = not self._grammar.argument_types[argument_type].open
            self._lookups.spend(1 + len(text) // _CHARACTERS_A_LOOKUP if is_parsed else 1)
            try:
                self._looked_up[key] = self._grammar.argument_types[argument_type].read(
                    text, self._context, found
                )
            except Refusal as fault:
                # Its traceback would keep the whole game in memory until Python next collected garbage.
                self._looked_up[key] = fault.with_traceback(None)
        return self._looked_up[key]

    def _reading(self, attempt: _Attempt) -> Reading:
        kind, argument_types = attempt.kind, self._grammar.argument_types
        values = {**kind.implied, **attempt.values}
        usual = _usual_form(kind, attempt.form)
        shown = {
            argument.field: argument_types[argument.type].show(values[argument.field])
            for argument in usual.arguments
        }
        new_names = tuple(
            (argument.type, text)
            for argument, text in zip(attempt.form.arguments, attempt.texts, strict=True)
            if argument_types[argument.type].open and argument_types[argument.type].shape.endswith(NAME)
        )
        return Reading(kind(**values), usual.fill(shown), attempt.open_text > 0, new_names=new_names)


def _worth_counting(casual: list[_Attempt], usual: list[_Attempt]) -> list[_Attempt]:
    """The attempts with `also` forms that beat the usual forms. The rest may have fitted by chance."""
    if sound := [attempt.open_text for attempt in usual if not attempt.faults]:
        return [attempt for attempt in casual if attempt.open_text < min(sound)]
    return [attempt for attempt in casual if not (usual and attempt.faults)]


def _cuts_a_name_short(text: str, name: object, line: str) -> bool:
    """Whether the text is a short name only because it stops in the middle of the full one."""
    if not isinstance(name, str):
        return False
    short, full = names.key(text), names.key(name)
    return short != full and short in full and short not in names.key(line).replace(full, "")


@lru_cache(maxsize=1024)
def _usual_form(kind: type[Order], typed: Form) -> Form:
    """The one in which an order is echoed."""
    forms = (form for pattern in kind.forms for form in expand(pattern))
    return next(form for form in forms if form.fields == typed.fields | kind.implied.keys())


def _leaves_out_count(kind: type[Order], form: Form) -> bool:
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
