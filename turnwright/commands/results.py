"""What a command gives back: its result, and its progress on the way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypedDict, TypeVar

import msgspec

from turnwright.common.problems import Problem, in_line_order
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


class Progress(Protocol):
    """Passes items through while showing how far the work has come."""

    def __call__(self, items: Iterable[T], total: int | None, task: str, /) -> Iterable[T]: ...


def silently(items: Iterable[T], total: int | None, task: str) -> Iterable[T]:
    return items


def untitled(*lines: str | Block) -> Document:
    """A document with no title, in which each string is a paragraph."""
    return Document("", [Paragraph(line) if isinstance(line, str) else line for line in lines])
