"""What every command gives back, and what some are given."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Generic, Protocol, TypedDict, TypeVar

import msgspec

from turnwright.common import limits, names
from turnwright.common.problems import Problem, Refusal, blaming, in_line_order
from turnwright.common.text import checked
from turnwright.history import History
from turnwright.processors.context import AnyContext
from turnwright.projections.view import AnyView
from turnwright.reports.model import Block, Document, Figure, Paragraph, Styled

T = TypeVar("T")
Data = TypeVar("Data", bound=Mapping[str, object], covariant=True)


@dataclass(frozen=True)
class Result(Generic[Data]):
    """`data` is for programs, and is a `TypedDict`. `document` is for people. `problems` are faults found."""

    data: Data
    document: Document
    problems: Sequence[Problem] = ()
    warnings: Sequence[Problem] = ()
    self_explanatory: bool = False  # the document already shows the problems and warnings
    advice: str = ""  # what to type next, which only the command line shows


AnyResult = Result[Mapping[str, object]]


class Nothing(TypedDict):
    """There is nothing to say but that it was done."""


def as_json(
    data: Mapping[str, object], problems: Iterable[Problem] = (), warnings: Iterable[Problem] = ()
) -> bytes:
    """The one object that `--json` prints and the API sends."""
    notes = [
        {"message": each.message, "line": each.line, "file": each.file} for each in in_line_order(warnings)
    ]
    return _encode({**data, "problems": in_line_order(problems), "warnings": notes})


def encode(result: AnyResult) -> bytes:
    return as_json(result.data, result.problems, result.warnings)


def _plain(value: object) -> str:
    if isinstance(value, Figure | Styled):
        return str(value)
    raise NotImplementedError


_encode = msgspec.json.Encoder(decimal_format="number", enc_hook=_plain).encode


@dataclass(frozen=True)
class Source:
    """A file that someone wrote."""

    name: str
    text: str

    def blamed(self) -> AbstractContextManager[None]:
        return blaming(self.name)


class Progress(Protocol):
    """Passes items through while showing how far the work has come."""

    def __call__(self, items: Iterable[T], total: int | None, task: str, /) -> Iterable[T]: ...


def silently(items: Iterable[T], total: int | None, task: str) -> Iterable[T]:
    return items


def untitled(*lines: str | Block) -> Document:
    """A document with no title, in which each string is a paragraph."""
    return Document("", [Paragraph(line) if isinstance(line, str) else line for line in lines])


def checked_reason(text: str, otherwise: str) -> str:
    """One line of text for the log. If it is empty, the refusal says `otherwise`."""
    text = " ".join(checked(text).split())
    if not text:
        raise Refusal(otherwise)
    if len(text) > limits.LINE_LENGTH:
        raise Refusal(f"a reason is at most {limits.LINE_LENGTH:,} characters long", code="over_limit")
    return text


def checked_prose(text: str) -> str:
    """Words that go into the log as they were written, with their paragraphs."""
    text = "\n".join(line.rstrip() for line in checked(text).strip().splitlines())
    if len(text) > limits.PROSE_LENGTH:
        raise Refusal(
            f"this has {len(text):,} characters, and may have at most {limits.PROSE_LENGTH:,}",
            code="over_limit",
        )
    return text


def power_named(text: str, view: AnyView) -> str:
    """By its name, or by one that it has given up."""
    return (
        names.same(text, view.world.roster) or view.power_names().formerly(text) or _unknown_power(text, view)
    )


def view_of(text: str, history: History) -> tuple[str, AnyContext]:
    """A power's name, and the game as it may know it."""
    power = power_named(text, history.view(""))
    return power, history.view(power)


def viewer_named(text: str | None, view: AnyView) -> str | None:
    """The power that a command is run as. None is the GM."""
    return None if text is None else power_named(text, view)


def _unknown_power(text: str, view: AnyView) -> str:
    raise names.UnknownName(
        f"there is no power {names.quoted(text)}{names.suggestion(text, view.world.roster)}"
    )
