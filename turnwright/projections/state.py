"""The state of a game: a public part, the GM's part, and a part for each power."""

from collections.abc import Container, Iterator, Sequence
from decimal import Decimal
from itertools import chain, count, islice
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct, field

from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.numbers import ZERO, total
from turnwright.events.corrections import Numbering
from turnwright.events.figures import Modifier
from turnwright.events.game import OrdersSubmitted
from turnwright.projections.parts import parts_of

S = TypeVar("S", bound=Struct)


def only(whole: S, *fields: str, **others: object) -> S:
    """A copy with these fields, and with the rest at their defaults unless `others` gives them."""
    return type(whole)(**{name: getattr(whole, name) for name in fields}, **others)


class World(Struct):
    """What everyone knows. Each mechanic adds a part, and a game its own fields."""

    system: str = ""
    turn: Turn = ""
    commitment: str = ""
    ended: str = ""  # how, once the game is over
    rolls: int = 0  # story rolls made on this turn's seed
    dice_known: tuple[Turn, ...] = ()  # turns that keep a seed that was shown before a rewind
    rulebook: str = ""
    edited: tuple[str, ...] = ()
    house_rules: dict[str, str] = field(default_factory=dict)
    roster: dict[str, bool] = field(default_factory=dict)  # each power, and whether it is in play
    nicknames: dict[str, str] = field(default_factory=dict)  # each with its power

    def public_names(self) -> list[str]:
        return list(self.roster)


class GmState(Struct):
    """What only the GM knows."""

    seed: str = ""
    phrase: str | None = None
    private_seed: str = ""  # none in a turn of 0.1.0, whose dice are all rolled on its seed
    kept_seeds: dict[Turn, str] = field(default_factory=dict)
    kept_private_seeds: dict[Turn, str] = field(default_factory=dict)
    first_holders: dict[str, str] = field(default_factory=dict)  # see `SeedsKept.first_holders`


class Power(Struct):
    """What one power knows of itself. Each mechanic adds a part, and a game its own fields."""

    least_rating: ClassVar[Decimal | None] = ZERO  # no modifier takes a rating below this

    name: str
    id: str = ""  # tells it from an earlier power of the same name, which a rewind undid
    figures: dict[str, Decimal] = field(default_factory=dict)  # by path, such as `stock.credits`
    modifiers: list[Modifier] = field(default_factory=list)
    posts: list[OrdersSubmitted] = field(default_factory=list)
    # The meanings that short names had when `posts` were sent.
    kept_names: dict[str, tuple[str, ...]] = field(default_factory=dict)
    ids_used: int = 0  # this turn
    # The ids to give out this turn, if a mend is playing it again.
    numbering: Numbering = field(default_factory=Numbering)
    turns_missed: int = 0  # in a row

    def __getitem__(self, path: str) -> Decimal:
        return self.figures.get(path, ZERO)

    def group(self, name: str) -> dict[str, Decimal]:
        """The figures under one heading, such as `stock`."""
        prefix = f"{name}."
        return {
            path.removeprefix(prefix): value
            for path, value in self.figures.items()
            if path.startswith(prefix)
        }

    def rating(self, name: str, lapsed: Container[Turn] = ()) -> Decimal:
        """A rating with its modifiers, but for those whose last turn is in `lapsed`. Percentages add up."""
        base = self[f"ratings.{name}"]
        held = [m for m in self.modifiers if m.rating == name and not (m.until and m.until in lapsed)]
        rating = total([base, *(base * m.by / 100 if m.percent else m.by for m in held)])
        return rating if self.least_rating is None else max(self.least_rating, rating)

    def own_names(self) -> list[str]:
        """The names of the power's own things, which must not be taken for markup in its orders."""
        return [*self.group("tracks"), *(name for part in parts_of(self) for name in part.own_names(self))]

    def published(self) -> Self:
        """The power as open books show it. A field that `public_fields` leaves out is private."""
        return type(self)(**self.public_fields())

    def public_fields(self) -> dict[str, Any]:
        """What it has, without what it intends or what the GM has told it. A subclass adds its own."""
        return {
            "name": self.name,
            "figures": self.figures,
            # A modifier is named after the GM's reason, which was given to this power alone.
            "modifiers": [
                only(each, "rating", "by", "percent", "until", name="a ruling") for each in self.modifiers
            ],
            **{part.key: part.published() for part in parts_of(self)},
        }

    def posts_for(self, turn: Turn) -> list[OrdersSubmitted]:
        """A power that was retired and restored may still hold orders for a turn that has gone."""
        return [post for post in self.posts if post.turn == turn]

    def new_ids(self, turn: Turn, wanted: int) -> tuple[str, ...]:
        used = self.ids_used - self.numbering.after
        numbers = islice(counting_on(self.numbering.numbers or [1], step=1), used, used + wanted)
        return tuple(f"{turn}/{number}" for number in numbers)


def counting_on(numbers: Sequence[int], step: int) -> Iterator[int]:
    return chain(numbers[:-1], count(numbers[-1], step))


W = TypeVar("W", bound=World, covariant=True)
P = TypeVar("P", bound=Power, covariant=True)


class State(Struct, Generic[W, P]):
    world: W
    gm: GmState = field(default_factory=GmState)
    powers: dict[str, P] = field(default_factory=dict)

    def in_play(self) -> list[P]:
        """The powers that act, by name, so that the order in which they joined changes nothing."""
        return [
            self.powers[name] for name in sorted(self.powers, key=names.key) if self.world.roster.get(name)
        ]

    def seen_by(self, power: str) -> "State[W, P]":
        """What one power may know. It shares its parts with this state."""
        return State(self.world, type(self.gm)(), {power: self.powers[power]} if power in self.powers else {})
