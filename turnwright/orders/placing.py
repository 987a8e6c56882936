"""Where in a post a new order must go, if it is to run and to change nothing else."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from turnwright.common.problems import Refusal
from turnwright.orders.post import Post

_BLOCK_ENDS = [
    re.compile(rf"(?:^[^\S\n]*+)?(?:{mark})", re.IGNORECASE | re.MULTILINE)
    for mark in (r"\[/orders\]|</orders>", r"```++(?!orders)|~~~++(?! ?orders)")
]
_MOST_TRIED = 6  # since the whole post is read again for each


@dataclass(frozen=True)
class Gap:
    """A post, parted where a line of its own may be put."""

    before: str
    after: str

    @property
    def number(self) -> int:
        return self.before.count("\n") + 1

    def holding(self, line: str) -> str:
        return f"{self.before}{line}\n{self.after}"


def gap_for(line: str, text: str, read: Callable[[str], Post]) -> Gap:
    """The place for an order: the end of the post, or of its last orders block if it has one."""
    others = _pieces(read(text))
    for gap in islice(_gaps(text), _MOST_TRIED):
        post = read(gap.holding(line))
        added = [each.role for each in post.lines if each.number == gap.number]
        if added == ["order"] and _pieces(post, without=gap.number) == others:
            return gap
    raise Refusal("the line would not run where it was put: close any quote or struck-out text in the post")


def _gaps(text: str) -> Iterator[Gap]:
    yield _gap_at(len(text), text)
    for pattern in _BLOCK_ENDS:
        for start in reversed([found.start() for found in pattern.finditer(text)]):
            yield _gap_at(start, text)


def _gap_at(position: int, text: str) -> Gap:
    before = text[:position]
    return Gap(before if not before or before.endswith("\n") else f"{before}\n", text[position:])


def _pieces(post: Post, without: int | None = None) -> list[tuple[str, str]]:
    return [(line.role, line.text) for line in post.lines if line.number != without]
