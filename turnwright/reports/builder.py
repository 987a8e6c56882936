"""A sheet or a rulebook, described so that a page can offer it as a form without knowing the game.

The form only writes the file's TOML, which is then judged as any other file is.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

When = tuple[str, str]  # it is offered only while this key of the file has this value


class Option(Struct, frozen=True, omit_defaults=True):
    value: str
    text: str = ""
    price: str = ""
    when: When | None = None
    asks: str = ""  # what may follow it in brackets
    label: str = ""  # what is shown, if that is not its value


class _Field(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", tag=str.lower):
    hint: str = ""
    when: When | None = None


class Text(_Field, frozen=True):
    key: str
    label: str
    example: str = ""
    style: Literal["words", "prose", "code", "formula"] = "words"
    suggestions: Sequence[str] = ()
    suggested_by: Sequence[str] = ()  # the keys of lists and tables in the file, whose names it may be


class Words(_Field, frozen=True):
    """A list, typed with commas between its items."""

    key: str
    label: str
    example: str = ""


class Number(_Field, frozen=True):
    key: str
    label: str
    usual: str = "0"  # what it counts as if left empty
    signed: bool = False  # it may be below 0, so a phone must offer more keys than digits


class Flag(_Field, frozen=True):
    key: str
    label: str
    usual: bool = False


class Choice(_Field, frozen=True):
    """One of some options. The `usual` one, or else the first, stands until another is chosen."""

    key: str
    label: str
    options: Sequence[Option]
    usual: str = ""  # the option that leaves the key out


class Picks(_Field, frozen=True):
    """A list of any of some options."""

    key: str
    label: str
    options: Sequence[Option]


class Group(_Field, frozen=True):
    """A table with these keys. With no key of its own, its keys are those of the table around it."""

    key: str
    label: str
    fields: "Sequence[FormField]"


class Rows(_Field, frozen=True):
    """A list of as many items as the player adds. `noun` is one of them, as in "a force"."""

    key: str
    label: str
    noun: str
    item: "FormField"


class Named(_Field, frozen=True):
    """A table whose keys the player names. With several `names`, it has one entry for each and no more."""

    key: str
    label: str
    noun: str
    names: "Sequence[Text | Choice]"
    value: "FormField"


FormField = Text | Words | Number | Flag | Choice | Picks | Group | Rows | Named


def forces(name: Text | Choice, *more: FormField, key: str = "batches") -> Named:
    """The `forces` table that campaigns share. `name` takes a design, and `more` are a game's own keys."""
    held = Named(key, "", key, [name], Number("", key.capitalize(), "1"))
    force = Group("", "", [Text("location", "Place", "Home"), *more, held])
    return Named("forces", "Forces", "a force", [Text("", "Name")], force)


def options(*values: str) -> list[Option]:
    return [Option(value) for value in values]
