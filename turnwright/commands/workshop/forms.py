"""A rulebook as forms. Their fields are read off its types, so no form can fall behind."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import NODEFAULT, inspect

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Nothing, Result, untitled
from turnwright.commands.rules.editions import edition, named_system
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.common.structs import bare, notes_on
from turnwright.common.wording import heading
from turnwright.projections.settings import parsed, with_house_rules
from turnwright.projections.view import AnyView
from turnwright.reports.builder import Choice, Flag, FormField, Group, Named, Number, Option, Text, Words
from turnwright.reports.model import Document
from turnwright.systems import AnyWorkshop, System, system_named


class Forms(Frozen):
    system: str
    fields: Sequence[FormField]  # a group for each section
    rules: Mapping[str, Any]
    guide: Document


def forms_of(name: str) -> Forms:
    chosen = edition(name)
    return _forms(chosen.system, parsed(chosen.text).data)


def forms_in_force(view: AnyView) -> Forms:
    world = view.world
    return _forms(system_named(world.system), with_house_rules(world.rulebook, world.house_rules))


@query(Permission.GAME_CREATOR)
def check_rulebook(grant: Grant, rules: Source) -> Result[Nothing]:
    workshop_of(named_system(rules, "a rulebook"))
    edition(rules)
    return Result({}, untitled("The rules are sound."))


def workshop_of(system: System) -> AnyWorkshop:
    if system.tools.workshop is None:
        raise Refusal(f"the rules of {system.name} are not written in forms")
    return system.tools.workshop


def _forms(system: System, rules: Mapping[str, Any]) -> Forms:
    guide = workshop_of(system).guide
    return Forms(system.name, _sections(system.engine.rulebook), rules, guide)


@cache
def _sections(rulebook: type) -> list[FormField]:
    """A group of fields for each section. A setting with no section is not shown, and is kept as it is."""
    shape = inspect.type_info(rulebook)
    assert isinstance(shape, inspect.StructType)
    sections: dict[str, list[FormField]] = {}
    for each in shape.fields:
        if section := notes_on(each.type).get("section"):
            sections.setdefault(section, []).append(_declared(each))
    return [Group("", title, fields) for title, fields in sections.items()]


def _declared(field: inspect.Field) -> FormField:
    label = notes_on(field.type).get("title") or heading(field.encode_name)
    return field_for(
        field.encode_name, label, field.type, None if field.default is NODEFAULT else field.default
    )


def field_for(key: str, label: str, declared: inspect.Type, default: Any = None) -> FormField:
    notes = notes_on(declared)
    hint, usual = notes.get("description", ""), "" if default is None else str(default)
    match shape := bare(declared):
        case inspect.StructType():
            return Group(key, label, [_declared(each) for each in shape.fields], hint=hint)
        case inspect.DictType():
            noun = notes["noun"]
            name = Text("", "", noun, suggested_by=notes.get("suggested_by", ()))
            one = f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
            return Named(key, label, one, [name], field_for("", "", shape.value_type), hint=hint)
        case inspect.VarTupleType():
            return Words(key, label, ", ".join(default), hint=hint)
        case inspect.BoolType():
            return Flag(key, label, default, hint=hint)
        case inspect.LiteralType():
            options = [Option(str(each), label=heading(str(each))) for each in shape.values]
            if default is None:  # or the first option would be written for a setting that was left out
                options.insert(0, Option("", label="None"))
            return Choice(key, label, options, usual, hint=hint)
        case inspect.StrType():
            return Text(key, label, usual, notes.get("style", "words"), hint=hint)
        case inspect.CustomType():
            return Text(key, label, usual, "formula", hint=hint)
    return Number(key, label, usual, signed=True, hint=hint)
