"""How the text of one argument is read."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from turnwright.common import limits, names
from turnwright.common.frozen import Frozen

C = TypeVar("C")
V = TypeVar("V", bound=Hashable)

NAME = rf"[^:]{{1,{limits.NAME_LENGTH * 2}}}"  # a name that is too long still fits, and is told so
NUMBER = r"[-+−–]?\d[\d,.]*+%?"
TEXT = r"(?s:.+)"


@dataclass(frozen=True)
class ArgumentType(Generic[C]):
    """How one kind of argument is read. `read` is given the text, the context and the earlier arguments."""

    read: Callable[[str, C, Mapping[str, Any]], object]
    shape: str = NAME
    open: bool = False  # it takes any text, so the reading that gives it the least text is preferred
    first: bool = False  # it is read before the other arguments, which depend on it
    show: Callable[[Any], str] = str
    prose: bool = False  # it is free text after a colon, which runs to the end of the line
    flag: bool = False  # a web form shows it as a tick box
    from_field: Callable[[str], str] = str  # turns what was typed in a web form into the argument's text
    # The names that it accepts, given the context and the earlier arguments. Editors offer them.
    choices: Callable[[C, Mapping[str, Any]], Iterable[str]] = lambda context, found: ()


def choice_of(
    what: str, choices: Callable[[C, Mapping[str, Any]], Iterable[str]], shape: str = NAME, hint: str = ""
) -> ArgumentType[C]:
    """An argument that is one of its choices, and is refused with the nearest of them if it is not."""
    return ArgumentType(
        lambda text, context, found: names.choose(text, choices(context, found), what, hint),
        shape,
        choices=choices,
    )


class Lookup(Frozen, Generic[C, V], eq=False):
    """A `read` that sees only the text and a vocabulary, such as the names of a power's forces.

    A line whose arguments are all read so is not read again while their vocabularies stay the same.
    """

    vocabulary: Callable[[C, str | None], V]  # given the power whose things the line names, if that is known
    find: Callable[[str, V], object]

    def __call__(self, text: str, context: C, found: Mapping[str, Any]) -> object:
        return self.find(text, self.vocabulary(context, found.get("power")))


def literal(read: Callable[[str], object]) -> Lookup[Any, None]:
    """For an argument that means the same in every game, as a number does."""
    return Lookup(lambda *_: None, lambda text, _: read(text))
