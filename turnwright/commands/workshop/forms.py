"""A rulebook as blanks to fill in, and back. The blanks are read off its types, so no form can fall behind.

What is in a blank is text, or true or false for a flag. A group holds an object of its blanks, and a table a
list of names with their values, since both their order and a name that is given twice matter.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Any, Literal

from msgspec import NODEFAULT, inspect

from turnwright.commands.answer import Answer, Source, said
from turnwright.commands.editions import edition, named_system
from turnwright.common import structs, toml
from turnwright.common.problems import Problem, Refusal
from turnwright.common.text import checked
from turnwright.common.toml_writing import as_key, as_toml
from turnwright.projections.board import AnyBoard
from turnwright.projections.settings import Path, with_house_rules
from turnwright.systems import System, system_named

Kind = Literal[
    "text", "prose", "code", "number", "formula", "list", "flag", "choice", "group", "table", "kept"
]

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,9})?")


@dataclass(frozen=True)
class Blank:
    """One that is `kept` has no place on the forms, and carries its part of the file along as TOML."""

    key: str
    kind: Kind
    title: str = ""
    help: str = ""
    section: str = ""  # of the forms, for a blank at the top
    default: str | bool = ""
    choices: Sequence[str] = ()
    noun: str = ""  # what a table's entries are
    suggests: Sequence[str] = ()  # the lists at the top whose names they may have
    blanks: "Sequence[Blank]" = ()  # a group's, or the one for each of a table's entries


def workshop_system(name: str) -> System:
    system = system_named(name)
    if system.workshop is None:
        raise Refusal(f"the rules of {system.name} are not written in forms")
    return system


def forms_of(rules: str | Source) -> Answer:
    """A rulebook with faults can be put in the forms to be mended, unless they would lose a part of it."""
    system = workshop_system(rules if isinstance(rules, str) else named_system(rules, "a rulebook").name)
    source = Source(system.name, system.rulebook()) if isinstance(rules, str) else rules
    try:
        return _forms(system, toml.Document(source.text).data)
    except _Unfit:
        edition(source)
        raise Refusal("the forms cannot show all of this rulebook") from None


def forms_in_force(board: AnyBoard) -> Answer:
    world = board.world
    return _forms(workshop_system(world.system), with_house_rules(world.rulebook, world.house_rules))


def written(system: str, filled: Mapping[str, Any]) -> Answer:
    """The rulebook that the forms make, and each of its `faults` with the path of the blank that holds it."""
    chosen, page = workshop_system(system), _Page()
    try:
        page.group(_blanks(chosen.engine.rulebook), {**filled, "system": as_toml(chosen.name)}, (), ())
    except _Unfit:
        raise Refusal("these are not the forms of this system; open the page afresh") from None
    text = "\n".join(line for line, _ in page.lines) + "\n"
    try:
        if not page.faults:
            edition(Source("", checked(text)))
    except Refusal as refusal:
        page.faults += (_fault(problem, page) for problem in refusal.problems)
    faults = [{"path": path, "message": message} for path, message in page.faults]
    problems = [
        Problem(f"{structs.dotted(path)}: {message}" if path else message) for path, message in page.faults
    ]
    return Answer({"rulebook": text, "faults": faults}, said(), problems)


def _forms(system: System, data: Mapping[str, Any]) -> Answer:
    assert system.workshop
    top = _blanks(system.engine.rulebook)
    forms = {"system": system.name, "blanks": top.blanks, "filled": _filled(top, data)}
    return Answer(forms, system.workshop.guide)


def _fault(problem: Problem, page: "_Page") -> tuple[Path, str]:
    path = page.lines[problem.line - 1][1] if problem.line and problem.line <= len(page.lines) else ()
    return path, re.sub(rf"^{re.escape(structs.dotted(path))}(?: cannot be read)?:? ", "", problem.message)


class _Unfit(Exception):
    """A value has not the shape of its blank."""


def _expect(value: Any, kind: Any) -> Any:
    if not isinstance(value, kind):
        raise _Unfit
    return value


@cache
def _blanks(rulebook: type) -> Blank:
    top = _blank("", inspect.type_info(rulebook), NODEFAULT)
    return Blank(
        "", "group", blanks=[each if each.section else Blank(each.key, "kept") for each in top.blanks]
    )


def _blank(key: str, shape: inspect.Type, default: Any) -> Blank:
    said, extra = (getattr(shape, name, None) or {} for name in ("extra_json_schema", "extra"))
    parts: dict[str, Any] = {
        "title": said.get("title") or key.replace("_", " ").capitalize(),
        "help": said.get("description", ""),
        "section": extra.get("section", ""),
    }
    match shape := structs.bare(shape):
        case inspect.StructType():
            blanks = [_blank(each.encode_name, each.type, each.default) for each in shape.fields]
            return Blank(key, "group", blanks=blanks, **parts)
        case inspect.DictType():
            entry = _blank("", shape.value_type, NODEFAULT)
            parts |= {"noun": extra.get("noun", "entry"), "suggests": extra.get("suggests", ())}
            return Blank(key, "table", blanks=[entry], **parts)
        case inspect.BoolType():
            return Blank(key, "flag", default=default is True, **parts)
        case inspect.LiteralType():
            parts["choices"] = list(map(str, shape.values))
    kinds: dict[type, Kind] = {
        inspect.StrType: extra.get("kind", "text"),
        inspect.LiteralType: "choice",
        inspect.CustomType: "formula",
        inspect.VarTupleType: "list",
    }
    shown = (
        "" if default in (None, NODEFAULT) else ", ".join(default) if isinstance(default, tuple) else default
    )
    return Blank(key, kinds.get(type(shape), "number"), default=str(shown), **parts)


def _filled(blank: Blank, value: Any) -> Any:
    match blank.kind:
        case "kept":
            return as_toml(value)
        case "group":
            known = {structs.field_key(each.key): each for each in blank.blanks}
            given = _expect(value, dict).items()
            pairs = [(_expect(known.pop(structs.field_key(key), None), Blank), item) for key, item in given]
            return {each.key: _filled(each, item) for each, item in pairs}
        case "table":
            return [[name, _filled(blank.blanks[0], item)] for name, item in _expect(value, dict).items()]
        case "list":
            return ", ".join(_quoted_if_need_be(_expect(item, str)) for item in _expect(value, list))
        case "flag":
            return _expect(value, bool)
        case "choice":
            return structs.field_key(_expect(value, str))
    return f"{value:f}" if isinstance(value, Decimal) else str(_expect(value, str | int))


def _quoted_if_need_be(name: str) -> str:
    return f'"{name}"' if "," in name else name


@dataclass
class _Page:
    """A file being written. Each value has a line to itself, so that a fault's line gives its blank."""

    lines: list[tuple[str, Path]] = field(default_factory=list)
    faults: list[tuple[Path, str]] = field(default_factory=list)

    def group(self, blank: Blank, value: Any, path: Path, under: Path) -> None:
        """`under` is the heading in force. What is nested gets its own, unless it is within an entry."""
        given = [(each, value[each.key]) for each in blank.blanks if each.key in _expect(value, dict)]
        for each, item in sorted(given, key=lambda pair: _has_heading(pair[0], path)):
            here = (*path, each.key)
            if not _has_heading(each, path):
                self.value(each, item, here, under)
                continue
            start = len(self.lines)
            self.value(each, item, here, here)
            if len(self.lines) > start and not _holds_groups(each):
                self.lines[start:start] = _heading(here)

    def value(self, blank: Blank, value: Any, path: Path, under: Path) -> None:
        if blank.kind == "group":
            self.group(blank, value, path, under)
        elif blank.kind == "table":
            for name, item in self._entries(value, path):
                if _holds_groups(blank):
                    self.lines += _heading((*path, name))
                    self.group(blank.blanks[0], item, (*path, name), (*path, name))
                else:
                    self._line((*path, name), under, _as_toml(blank.blanks[0], item) or '""')
        elif text := _as_toml(blank, value):
            self._line(path, under, text)

    def _line(self, path: Path, under: Path, text: str) -> None:
        self.lines += ((line, path) for line in f"{as_key(path[len(under) :])} = {text}".split("\n"))

    def _entries(self, value: Any, path: Path) -> Iterator[tuple[str, Any]]:
        seen = set()
        for entry in _expect(value, list):
            name, item = entry if len(_expect(entry, list)) == 2 else (None, None)
            name = " ".join(_expect(name, str).split())
            if not name or name in seen:
                self.faults.append(((*path, name), f"{name} is given twice" if name else "this needs a name"))
            else:
                seen.add(name)
                yield name, item


def _holds_groups(blank: Blank) -> bool:
    return blank.kind == "table" and blank.blanks[0].kind == "group"


def _has_heading(blank: Blank, within: Path) -> bool:
    return _holds_groups(blank) or (blank.kind in ("group", "table") and not within)


def _heading(path: Path) -> list[tuple[str, Path]]:
    return [("", path), (f"[{as_key(path)}]", path)]


def _as_toml(blank: Blank, value: Any) -> str:
    """Nothing, for a blank that is empty or as it would be anyway."""
    if blank.kind == "flag":
        return as_toml(value) if _expect(value, bool) != blank.default else ""
    text = "\n".join(_expect(value, str).strip().splitlines())
    if not text or (blank.kind == "choice" and text == blank.default):
        return ""
    match blank.kind:
        case "kept":
            return as_toml(toml.parse_value(text))
        case "list":
            items = (quoted or bare.strip() for quoted, bare in re.findall(r'\s*"([^"]*)"|([^,]+)', text))
            return as_toml([item for item in items if item])
        case "number" | "formula" if _NUMBER.fullmatch(text):
            return text
    if "\n" not in text:
        return as_toml(text)
    return '"""\n' + "\n".join(as_toml(line)[1:-1] for line in text.split("\n")) + '"""'
