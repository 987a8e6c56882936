"""A rulebook's file with a figure renamed. Its uses are found from the rulebook's types."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import cache
from typing import Any

from msgspec import inspect, to_builtins

from turnwright.campaign.custom_orders.rules import AMOUNT, of_target
from turnwright.common import names, toml
from turnwright.common.problems import Refusal
from turnwright.common.structs import bare, field_key, notes_on
from turnwright.common.toml_writing import Table, as_file, lines_of
from turnwright.common.wording import label
from turnwright.formulas import Formula
from turnwright.formulas.tokens import COMPARING
from turnwright.projections.settings import Path
from turnwright.systems import RenamedRulebook
from turnwright.systems.homebrew.rulebook import Rules, named

# Any other table or list of figures says so with the `noun` of its form.
_OF_FIGURES = {("stocks",), ("ratings",), ("derived",), ("transfers", "sendable")}
_shape_of = cache(inspect.type_info)


def rename_figure(data: Mapping[str, Any], old: str, new: str, in_force: Rules | None) -> RenamedRulebook:
    """`data` is a sound rulebook. A name that is `in_force` in a game is kept as what the figure `was`."""
    rules = toml.convert(data, Rules)
    known = [*rules.stock_names, *rules.ratings, *rules.formulas]
    old, new = named(old, known) or names.choose(old, known, "figure"), names.checked(new, "figure")
    _check_is_free(old, new, known, rules)
    is_in_force = in_force is not None and in_force.path_of(old) is not None
    renamer = _Renamer(old, new, rules)
    table = renamer.value(_with_former_names(data, rules, old, new, is_in_force), _shape_of(Rules), ())
    text = "".join(f"{line.text}\n" for line in lines_of(table))
    return RenamedRulebook(text, old, new, tuple(renamer.mentions))


def renamed(rules: Rules, old: str, new: str) -> Rules:
    """The rules in force, with one figure renamed and nothing else changed."""
    data = _as_parsed(to_builtins(rules, builtin_types=[Decimal], enc_hook=str))
    data = _with_former_names(data, rules, old, new, is_in_force=True)
    return toml.convert(_as_parsed(_Renamer(old, new, rules).value(data, _shape_of(Rules), ())), Rules)


def _as_parsed(value: Any) -> Any:
    """As a file's parser would give it: with plain tables and lists, and no None."""
    if isinstance(value, dict | Table):
        entries = value.entries if isinstance(value, Table) else value.items()
        return {key: _as_parsed(each) for key, each in entries if each is not None}
    return list(value) if isinstance(value, tuple) else value


def _check_is_free(old: str, new: str, known: list[str], rules: Rules) -> None:
    if new == old:
        raise Refusal(f"{old} has that name already")
    if (other := named(new, known) or rules.former_names.get(field_key(new), old)) != old:
        raise Refusal(f"the figure {other} has that name, or once had it")
    if named(AMOUNT, [old, new]) and any(order.has(AMOUNT) for order in rules.orders.values()):
        raise Refusal(f"in the formulas of an order, `{AMOUNT}` means its {{{AMOUNT}}} and not a figure")


def _other_names(figure: str, rules: Rules) -> Iterator[str]:
    """Words of the sample's orders that may hold a figure's name without meaning it."""
    yield from (name for name in map(label, rules.paths.values()) if not named(name, [figure]))
    for name in (*rules.items, *rules.traits, *rules.places):
        if not named(name, [figure]):
            yield name
    for order in rules.orders.values():
        yield from filter(None, map(str.strip, re.split(r"\{\w+\}", order.form)))


def _with_former_names(
    data: Mapping[str, Any], rules: Rules, figure: str, new: str, is_in_force: bool
) -> dict[str, Any]:
    was = [*rules.figure(figure).was, figure] if is_in_force else rules.figure(figure).was
    heading = named("figures", data) or "figures"
    figures = data.get(heading, {})
    entry = named(figure, figures) or figure
    terms = {key: value for key, value in figures.get(entry, {}).items() if field_key(key) != "was"}
    if former := [each for each in was if not named(each, [new])]:
        terms["was"] = former
    return {**data, heading: figures | {entry: terms}} if terms or entry in figures else dict(data)


class _Renamer:
    """Walks a rulebook and its type together. `mentions` gets the path of any prose that has the old name."""

    def __init__(self, old: str, new: str, rules: Rules) -> None:
        self._old, self._new = old, new
        self._word = r"[\s_-]+".join(map(re.escape, field_key(old).split("_")))
        self._others = sorted(_other_names(old, rules), key=len, reverse=True)
        self.mentions: list[Path] = []

    def value(self, value: Any, declared: inspect.Type, path: Path) -> Any:
        notes = notes_on(declared)
        of_figures = path in _OF_FIGURES or notes.get("noun") in ("figure", "stock")
        match shape := bare(declared):
            case inspect.StructType():
                fields = {field_key(each.encode_name): each.type for each in shape.fields}
                entries = [
                    (key, self.value(each, fields[field_key(key)], (*path, field_key(key))))
                    for key, each in value.items()
                ]
                return Table(entries, headed=True)
            case inspect.DictType():
                keys = map(self._name, value) if of_figures else value
                pairs = zip(keys, value.values(), strict=True)
                return Table([(key, self.value(each, shape.value_type, (*path, key))) for key, each in pairs])
            case inspect.VarTupleType() if of_figures:
                return list(map(self._name, value))
            case inspect.CustomType() if shape.cls is Formula and isinstance(value, str):
                return self._formula(value)
        if path == ("sample", "sheet"):
            return self._sheet(value)
        if path == ("sample", "orders"):
            return self._orders(value)
        is_prose = notes.get("style") == "prose"
        if is_prose and re.search(rf"(?<!\w){self._word}(?!\w)", value, re.IGNORECASE):
            self.mentions.append(path)
        return value

    def _name(self, name: str) -> str:
        return self._new if named(name, [self._old]) else name

    def _formula(self, typed: str) -> str:
        """`PLACE(gold)` reads a figure of the map, and so is left alone."""
        formula = Formula(typed)
        text = formula.text
        for reference in sorted(formula.references, key=lambda each: each.span, reverse=True):
            name = of_target(reference) or reference.name
            if reference.function in ("", *COMPARING) and named(name, [self._old]):
                start = text.rindex(name, *reference.span)
                text = text[:start] + self._new + text[start + len(name) :]
        return typed if text == formula.text else text

    def _sheet(self, text: str) -> str:
        """One that cannot be read is left for the preview to report."""
        with suppress(Refusal):
            sheet = toml.Document(text).data
            renamed = {
                key: {self._name(name): each for name, each in value.items()}
                for key, value in sheet.items()
                if named(key, ["stock", "ratings"]) and isinstance(value, dict)
            }
            if sheet | renamed != sheet:
                return as_file(sheet | renamed)
        return text

    def _orders(self, text: str) -> str:
        others = "".join(f"{re.escape(name)}|" for name in self._others)
        pattern = rf"(?<!\w)(?:{others}(?P<old>{self._word}))(?!\w)"
        return re.sub(
            pattern, lambda found: label(self._new) if found["old"] else found[0], text, flags=re.IGNORECASE
        )
