"""Reads a line into a typed order, against the names that exist at that moment. It never guesses."""

import re
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct, structs

from turnwright.common import limits, names
from turnwright.common.frozen import Frozen
from turnwright.common.memo import memoized
from turnwright.common.problems import Refusal
from turnwright.orders.arguments import NAME, ArgumentType, Lookup
from turnwright.orders.forms import Budget, Form, Tangled, expand
from turnwright.orders.grammar import MOST_STEPS, Cut, Grammar, Order, leaves_out_count

C = TypeVar("C")

# The most work that is done on one line, in all its spellings together.
MOST_CUTS = 150
MOST_LOOKUPS = 120  # each reads one argument, and may search all of a power's names
_FEW_STEPS = 200
_LONGEST_FIRST_ARGUMENT = limits.NAME_LENGTH + 10  # a name, with quotes and an article
_CHARACTERS_A_LOOKUP = 50  # a long argument is a list, with a name in each item

_Earlier = tuple[tuple[str, str, str], ...]  # the field, type and text of each argument read so far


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


class Ambiguous(Refusal):
    """A line can be read as several orders."""

    code = "ambiguous"
    lines: tuple[str, ...] = ()  # each of them, written so that it can be read in one way


def parse_order(line: str, grammar: Grammar[C], context: C, **given: object) -> Reading:
    """The one order that the line means, or a refusal that gives the true reason."""
    return LineReader(grammar, context, given).read(line)


class _Cutting(NamedTuple):
    cuts: tuple[Cut, ...]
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
        if reading := self._remembered(line):
            return reading
        attempts = self._attempts(line, casual=False)
        if all(attempt.faults or attempt.open_text for attempt in attempts):
            with suppress(Tangled):
                attempts += _worth_counting(self._attempts(line, casual=True), attempts)
        if not attempts:
            raise self._grammar.why_not(typed, self._steps)
        return self._best_of(attempts)

    def _remembered(self, line: str) -> Reading | None:
        """It has a budget of its own, so it is tried only before any of this one is spent on lookups."""
        power = self._given.get("power")
        if self._looked_up or not isinstance(power, str) or len(self._given) > 1:
            return None
        if (lookups := _lookups_for(line, self._grammar)) is None:
            return None
        vocabularies = tuple([(lookup, lookup.vocabulary(self._context, power)) for lookup in lookups])
        if reading := _reading_among(line, self._grammar, vocabularies):
            return structs.replace(reading, order=structs.replace(reading.order, power=power))
        return None

    def _best_of(self, attempts: Sequence[_Attempt]) -> Reading:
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

    def _kept_cuts(self, line: str, casual: bool) -> Sequence[Cut] | None:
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

    def _likely_cuts(self, line: str, casual: bool) -> list[Cut]:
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
        lacks_count = leaves_out_count(kind, form)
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
            kind = self._grammar.argument_types[argument_type]
            self._lookups.spend(1 if kind.open else 1 + len(text) // _CHARACTERS_A_LOOKUP)
            try:
                self._looked_up[key] = self._value(kind, text, found)
            except Refusal as fault:
                # Its traceback would keep the whole game in memory until Python next collected garbage.
                self._looked_up[key] = fault.with_traceback(None)
        return self._looked_up[key]

    def _value(self, argument_type: ArgumentType[C], text: str, found: Mapping[str, Any]) -> object:
        return argument_type.read(text, self._context, found)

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


class _VocabularyReader(LineReader[Mapping[object, Hashable]]):
    """Its context is no game, but only the vocabulary of each `Lookup`."""

    def read_usual_forms(self, line: str) -> Reading:
        return self._best_of(self._attempts(line, casual=False))

    def _value(self, argument_type: ArgumentType[Any], text: str, found: Mapping[str, Any]) -> object:
        assert isinstance(argument_type.read, Lookup)
        return argument_type.read.find(text, self._context[argument_type.read])


@memoized
def _lookups_for(line: str, grammar: Grammar[Any]) -> tuple[Lookup[Any, Any], ...] | None:
    """What reads the arguments of a line's usual forms, unless any takes open text or is no `Lookup`."""
    if not (cutting := _cutting(line, grammar, False)) or not cutting.cuts:
        return None
    lookups = []
    for argument in (argument for _, form, _ in cutting.cuts for argument in form.arguments):
        kind = grammar.argument_types[argument.type]
        if not isinstance(kind.read, Lookup) or kind.open or argument.field == "power":
            return None
        lookups.append(kind.read)
    return tuple(dict.fromkeys(lookups))


@memoized
def _reading_among(
    line: str, grammar: Grammar[Any], vocabularies: tuple[tuple[object, Hashable], ...]
) -> Reading | None:
    """A standing order is read every turn, and seldom among other names. The order is given no power."""
    try:
        return _VocabularyReader(grammar, dict(vocabularies), {"power": ""}).read_usual_forms(line)
    except Refusal:
        return None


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
    """The one in which an order is echoed, which is the typed one if no other has the same arguments."""
    forms = (form for pattern in kind.forms for form in expand(pattern))
    return next((form for form in forms if form.fields == typed.fields | kind.implied.keys()), typed)
