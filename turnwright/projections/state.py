"""The state of a game: a public part, the GM's part, and a part for each power."""

from collections.abc import Container, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import chain, count, islice
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from turnwright.common import names
from turnwright.common.calendar import Turn
from turnwright.common.numbers import ZERO, total
from turnwright.events.corrections import Numbering
from turnwright.events.figures import Modifier
from turnwright.events.game import OrdersSubmitted
from turnwright.events.succession import Renaming
from turnwright.projections.estate import Estate, move
from turnwright.projections.parts import parts_of, rename_parts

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
    former_names: dict[str, list[str]] = field(default_factory=dict)  # by power, from the first
    merged: dict[str, str] = field(default_factory=dict)  # each power that became part of another, with that

    def playing(self, but: str | None = None) -> list[str]:
        """The powers in play, in the order in which they joined."""
        return [name for name, in_play in self.roster.items() if in_play and name != but]

    def public_names(self) -> list[str]:
        return [*self.roster, *chain.from_iterable(self.former_names.values())]

    def unplayed_names(self) -> list[str]:
        """Those of states that are no powers, which a power cannot take."""
        return []

    def first_name(self, power: str) -> str:
        """The name under which a power joined."""
        return self.former_names.get(power, [power])[0]

    def rename(self, renaming: Renaming) -> None:
        """A subclass adds its own fields."""
        self.former_names.setdefault(renaming.old, []).append(renaming.old)
        self.roster, self.former_names = renaming.keys(self.roster), renaming.keys(self.former_names)
        self.nicknames = {nickname: renaming(power) for nickname, power in self.nicknames.items()}
        self.merged = {renaming(power): renaming(heir) for power, heir in self.merged.items()}
        rename_parts(self, renaming)


class GmState(Struct):
    """What only the GM knows."""

    seed: str = ""
    phrase: str | None = None
    private_seed: str = ""  # none in a turn of 0.1.0, whose dice are all rolled on its seed
    kept_seeds: dict[Turn, str] = field(default_factory=dict)
    kept_private_seeds: dict[Turn, str] = field(default_factory=dict)
    first_holders: dict[str, str] = field(default_factory=dict)  # see `SeedsKept.first_holders`

    def secrets_of(self, power: str) -> dict[str, Decimal]:
        """The figures of a power that are kept from it, by path, if they have ever changed."""
        return {}

    def rename(self, renaming: Renaming) -> None:
        """A subclass adds its own fields."""
        rename_parts(self, renaming)


class Power(Struct):
    """What one power knows of itself. Each mechanic adds a part, and a game its own fields."""

    least_rating: ClassVar[Decimal | None] = ZERO  # no modifier takes a rating below this
    sparse: ClassVar[tuple[str, ...]] = ()  # groups of figures in which even a name at 0 tells something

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
        figures = self.figures
        return {short: figures[path] for path, short in _paths_under(name, tuple(figures))}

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

    def rename(self, renaming: Renaming) -> None:
        """Follow any power's change of name. A subclass adds its own fields."""
        self.name = renaming(self.name)
        self.posts = [replace(post, power=self.name) for post in self.posts]
        self.modifiers = [
            replace(each, source=renaming(each.source), against=each.against and renaming(each.against))
            for each in self.modifiers
        ]
        self.kept_names = {short: tuple(map(renaming, meant)) for short, meant in self.kept_names.items()}
        self.numbering = replace(self.numbering, deals=renaming.keys(self.numbering.deals))
        rename_parts(self, renaming)

    def bequeath(self, heir: Self, estate: Estate) -> None:
        """Move to the heir what a split or a merge gives it. A subclass adds its own fields."""
        portions = {
            path: estate.part_of(value) if path in estate.ratings else self.portion(path, estate)
            for path, value in self.figures.items()
        }
        for path, amount in portions.items():
            if amount is None and not (estate.is_whole or path.startswith("tracks.")):
                heir.figures[path] = self[path]
            elif amount or (amount is not None and not path.startswith(self.sparse)):
                move(path, amount, self.figures, heir.figures)
        for part in parts_of(self):
            part.bequeath(getattr(heir, part.key), estate)

    def obstacle_to_merging(self, heir: Self) -> str:
        """Why the game's rules cannot make it part of another, if they cannot."""
        return ""

    def portion(self, path: str, estate: Estate) -> Decimal | None:
        """How much of a figure passes. None for a quality, which a new power copies and an old one keeps."""
        return estate.part_of(self[path]) if path.startswith("stock.") else None

    def posts_for(self, turn: Turn) -> list[OrdersSubmitted]:
        """A power that was retired and restored may still hold orders for a turn that has gone."""
        return [post for post in self.posts if post.turn == turn]

    def new_ids(self, turn: Turn, wanted: int) -> tuple[str, ...]:
        used = self.ids_used - self.numbering.after
        numbers = islice(counting_on(self.numbering.numbers or [1], step=1), used, used + wanted)
        return tuple(f"{turn}/{number}" for number in numbers)


@lru_cache(maxsize=256)
def _paths_under(heading: str, paths: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each with its name under that heading. Most powers of a game have the same paths."""
    prefix = f"{heading}."
    return [(path, path.removeprefix(prefix)) for path in paths if path.startswith(prefix)]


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

    def rename(self, renaming: Renaming) -> None:
        self.powers = renaming.keys(self.powers)
        self.world.rename(renaming)
        self.gm.rename(renaming)
        for power in self.powers.values():
            power.rename(renaming)

    def seen_by(self, power: str) -> "State[W, P]":
        """What one power may know. It shares its parts with this state."""
        return State(self.world, type(self.gm)(), {power: self.powers[power]} if power in self.powers else {})
