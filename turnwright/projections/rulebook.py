"""The rules in force: the rulebook that a game began with, and each house rule after it."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, ClassVar, Literal, Self, TypeVar

from msgspec import Meta

from turnwright.common import limits, names, toml
from turnwright.common.calendar import Calendar
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import Number, figure
from turnwright.common.problems import Problem, Refusal
from turnwright.common.structs import dotted
from turnwright.common.wording import label
from turnwright.events.revision import Amendment
from turnwright.projections.settings import Path, parsed, with_house_rules

Fault = tuple[Path, str]


class Settings(Frozen, kw_only=True):
    """A table of a rulebook. A setting added after a release needs a default that keeps the old behaviour."""


class Rule(Settings):
    """A paragraph of the rules. A ruling fills a gap in the source, and is never passed off as the source."""

    origin: Literal["source", "ruling"]
    text: str
    settings: tuple[str, ...] = ()


class Books(Settings):
    open: Annotated[bool, Meta(title="Open to all")]


class Transfers(Settings):
    sendable: Annotated[tuple[str, ...], Meta(title="Stocks that can be sent")]


class Deals(Settings):
    offer_turns: Annotated[int, Meta(ge=1, le=limits.TURNS, title="Turns that an offer stands")] = 4


class Rulebook(Settings, kw_only=True):
    """What every rulebook has. A game system adds its own tables by subclassing."""

    calendar: ClassVar[Calendar]

    system: str
    title: str
    credit: str
    books: Books
    transfers: Transfers = Transfers(sendable=())
    deals: Deals = Deals()
    rule: dict[str, Rule]

    @classmethod
    def calendar_in(cls, text: str) -> Calendar:
        """The calendar of a game that has this rulebook. It is the system's, unless a GM may write one."""
        return cls.calendar

    @property
    def stocks(self) -> Mapping[str, tuple[str, ...]]:
        """Each stock, with the other words for it."""
        return {}

    @property
    def derived(self) -> tuple[str, ...]:
        """The figures that follow from others."""
        return ()

    @property
    def item_names(self) -> Collection[str]:
        """What can be built, in a game where the rules list it and powers make no designs."""
        return ()

    @property
    def battles_decided_by(self) -> Literal["gm", "doctrine", "formula"]:
        """Unless the GM opens them, a campaign's battles are fought with its turn."""
        return "gm"

    def paragraph(self, rule: str) -> Rule | None:
        return self.rule.get(rule)

    def check_figure(self, field: str, before: Number, after: Number) -> None:
        """Refuse a value that the GM may not give a figure."""
        if after < 0 and not field.startswith(("stock.", "tracks.")):
            raise Refusal(f"{label(field)} cannot go below 0, and is {figure(before)}")

    def check_follows(self, earlier: Self, has_powers: bool) -> None:
        """Refuse these rules if a game that began under the earlier ones could not go on under them."""

    def changes_from(self, earlier: Self) -> tuple[Amendment, ...]:
        """How these rules differ, for players to read, if the rulebook has words for its settings."""
        return ()

    def called_now(self, name: str) -> str:
        """Today's name for a figure that has been renamed. Any other name is given back."""
        return name

    def doubts(self) -> Iterator[Fault]:
        """What can be read in two ways. New rules are refused for it, but a game that has it still opens."""
        return iter(())

    def faults(self) -> Iterator[Fault]:
        """What is wrong that the types alone cannot show."""
        for stock in self.transfers.sendable:
            if stock not in self.stocks:
                yield (
                    ("transfers", "sendable"),
                    f"there is no stock '{stock}'{names.suggestion(stock, self.stocks)}",
                )


R = TypeVar("R", bound=Rulebook, covariant=True)


def load_rules(kind: type[R], text: str, house_rules: Mapping[str, str]) -> R:
    rules = _load(kind, text, tuple(house_rules.items()))
    assert isinstance(rules, kind)
    return rules


def load_new_rules(kind: type[R], text: str) -> R:
    """A rulebook that no game has yet, and which must therefore leave nothing in doubt."""
    rules, line = load_rules(kind, text, {}), parsed(text).line
    if doubts := [Problem(f"{dotted(path)}: {doubt}", line(*path)) for path, doubt in rules.doubts()]:
        raise Refusal(*doubts)
    return rules


def check_no_new_doubts(rules: Rulebook, earlier: Rulebook) -> None:
    old = set(earlier.doubts())
    if new := [f"{dotted(path)}: {doubt}" for path, doubt in rules.doubts() if (path, doubt) not in old]:
        raise Refusal(*new)


@lru_cache(maxsize=32)
def _load(kind: type[Rulebook], text: str, house_rules: tuple[tuple[str, str], ...]) -> Rulebook:
    # With house rules, the file itself has already been accepted, so no line of it is to blame.
    line = (lambda *path: None) if house_rules else parsed(text).line
    rules = toml.convert(with_house_rules(text, dict(house_rules)), kind, line)
    if faults := [Problem(f"{dotted(path)}: {fault}", line(*path)) for path, fault in rules.faults()]:
        raise Refusal(*faults)
    return rules
