"""Where in a post a new order must go, if it is to run and to change nothing else."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from turnwright.common.frozen import Frozen
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.orders.post import Post

_BLOCK_ENDS = [
    regex(rf"(?:^[^\S\n]*+)?(?:{mark})", re.IGNORECASE | re.MULTILINE)
    for mark in (r"\[/orders\]|</orders>", r"```++(?!orders)|~~~++(?! ?orders)")
]
_MOST_TRIED = 5  # ends of blocks, since the whole post is read again for each


class Gap(Frozen):
    """A post, parted where a line of its own may be put."""

    before: str
    after: str

    @property
    def number(self) -> int:
        return self.before.count("\n") + 1

    def holding(self, line: str) -> str:
        return f"{self.before}{line}\n{self.after}"


def gap_for(line: str, text: str, read: Callable[[str], Post]) -> Gap:
    """The place for an order: the end of the post, or of its last orders block if it has one.

    Where the end is quoted, or the line would belong to the one above it, it goes higher up.
    """
    before = read(text)
    others, alone = _pieces(before), _pieces(read(line))
    for gap in _gaps(text, before):
        post = read(gap.holding(line))
        added = [(each.role, each.text) for each in post.lines if each.number == gap.number]
        if added == alone and _pieces(post, without=gap.number) == others:
            return gap
    raise Refusal("the line would not run where it was put: close any quote or struck-out text in the post")


def _gaps(text: str, post: Post) -> Iterator[Gap]:
    end = _gap_at(len(text), text)
    yield end
    block_ends = (
        found.start() for pattern in _BLOCK_ENDS for found in reversed(list(pattern.finditer(text)))
    )
    yield from (_gap_at(start, text) for start in islice(block_ends, _MOST_TRIED))
    yield Gap(f"{end.before}\n", "")
    last_order = max((line.number for line in post.lines if line.role == "order"), default=0)
    quoted = (line.number for line in post.lines if line.role == "quoted" and line.number > last_order)
    typed = text.split("\n")
    for number in filter(None, [] if post.problems else [next(quoted, 0), last_order]):
        yield _gap_at(sum(len(line) + 1 for line in typed[: number - 1]), text)


def _gap_at(position: int, text: str) -> Gap:
    before = text[:position]
    return Gap(before if not before or before.endswith("\n") else f"{before}\n", text[position:])


def _pieces(post: Post, without: int | None = None) -> list[tuple[str, str]]:
    return [(line.role, line.text) for line in post.lines if line.number != without]
