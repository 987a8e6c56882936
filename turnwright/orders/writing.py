"""From the fields of a form to a typed order, and to a line that is proved to mean exactly that order."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from turnwright.common import limits, names
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.common.text import checked
from turnwright.common.wording import label, listed
from turnwright.orders import markup
from turnwright.orders.arguments import NAME
from turnwright.orders.forms import Argument, Form, expand, usage
from turnwright.orders.grammar import Grammar, Order


class Phrase(Frozen):
    """One way to write one kind of order."""

    kind: type[Order]
    pattern: str

    @property
    def usage(self) -> str:
        return usage(self.pattern)

    @property
    def arguments(self) -> list[Argument]:
        return expand(self.pattern)[0].arguments

    def form_for(self, texts: Mapping[str, str]) -> Form:
        """The form that has just these arguments."""
        forms = expand(self.pattern)
        roomy = [form for form in forms if form.fields >= texts.keys()]
        nearest = min(roomy, key=lambda form: len(form.fields))
        if missing := [_called(argument) for argument in nearest.arguments if argument.field not in texts]:
            raise Refusal(f"fill in {listed(missing)}")
        return nearest


def phrase_used_as(wanted: str, grammar: Grammar[Any]) -> Phrase:
    phrases = (Phrase(kind, pattern) for kind in grammar.kinds for pattern in kind.forms)
    if phrase := next((each for each in phrases if each.usage == wanted), None):
        return phrase
    raise Refusal(f"no order is written as {names.quoted(wanted)}")


class Writer(Frozen):
    grammar: Grammar[Any]
    context: object
    given: Mapping[str, str]  # the order's fields that are no arguments, such as whose it is
    read_back: Callable[[str], Order | None]  # what a line means when it is read as any post is
    lead: str = ""  # what stands before the verb

    def write(self, phrase: Phrase, fields: Mapping[str, str]) -> str:
        """The plainest line that is read back as the order that the fields make."""
        texts = self._texts(phrase, fields)
        order = self._order(phrase, texts)
        for line in self._spellings(phrase, texts, order):
            if len(line) > limits.LINE_LENGTH:
                raise Refusal(
                    f"this order is longer than the limit of {limits.LINE_LENGTH:,} characters",
                    code="over_limit",
                )
            for typed in dict.fromkeys([line, markup.escaped(line)]):
                with suppress(Refusal):
                    if self.read_back(typed) == order:
                        return typed
        raise Refusal("no line would be read as just this order: try it with simpler names")

    def _texts(self, phrase: Phrase, fields: Mapping[str, str]) -> dict[str, str]:
        """The text of each argument. An empty field is left out, and a tick box that is not sent is off."""
        known = [argument.field for argument in phrase.arguments]
        if stray := next((field for field in fields if field not in known), None):
            raise names.unknown(stray, known, "field")
        texts = {}
        for argument in phrase.arguments:
            argument_type = self.grammar.argument_types[argument.type]
            text = markup.on_one_line(checked(f" {fields.get(argument.field, '')}"))
            if text or argument_type.flag:
                texts[argument.field] = argument_type.from_field(text or "no")
        return texts

    def _order(self, phrase: Phrase, texts: Mapping[str, str]) -> Order:
        values: dict[str, Any] = dict(self.given)
        form = phrase.form_for(texts)
        for argument in (form.arguments[index] for index in self.grammar.reading_order(form)):
            text = texts[argument.field]
            if not self.grammar.has_shape(argument.type, text):
                why = ", since it holds a colon" if ":" in text else ""
                raise Refusal(f"{names.quoted(text)} will not do as {_called(argument)}{why}")
            values[argument.field] = self.grammar.argument_types[argument.type].read(
                text, self.context, values
            )
        return phrase.kind(**values)

    def _spellings(self, phrase: Phrase, texts: dict[str, str], order: Order) -> Iterator[str]:
        """The lines that might mean an order, plainest first. Later ones quote names, and spell out flags."""
        argument_types = {
            argument.field: self.grammar.argument_types[argument.type] for argument in phrase.arguments
        }
        ticked = {
            field: text
            for field, text in texts.items()
            if not argument_types[field].flag or getattr(order, field)
        }
        quotable = [field for field in texts if argument_types[field].shape.endswith(NAME)]
        for said in [ticked] if ticked == texts else [ticked, texts]:
            for quoted in [[], *([field] for field in quotable), quotable]:
                in_quotes = {field: f'"{said[field]}"' for field in quoted}
                yield self.lead + phrase.form_for(said).fill(said | in_quotes)


def _called(argument: Argument) -> str:
    return f"the {label(argument.field)}"
