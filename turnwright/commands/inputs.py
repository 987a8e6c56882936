"""What people write, as a command takes it: a file, a reason or prose."""

from contextlib import AbstractContextManager

from turnwright.common import limits
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal, blaming
from turnwright.common.text import checked


class Source(Frozen):
    """A file that someone wrote."""

    name: str
    text: str

    def blamed(self) -> AbstractContextManager[None]:
        return blaming(self.name)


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
