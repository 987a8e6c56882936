"""What passes from one power to another, when it is split or merged."""

from collections.abc import Collection, Iterator, Mapping
from decimal import ROUND_DOWN, Decimal

from msgspec import field

from turnwright.common.calendar import Turn
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import ZERO, exact

Figures = dict[str, Decimal]  # by path


class Estate(Frozen, kw_only=True):
    """Each part of a power reads this in its `bequeath`, to see what it gives the heir."""

    turn: Turn
    is_whole: bool  # a merge, in which the heir is a power that was already in play
    share: Decimal  # from 0 to 1, of whatever is divided
    places: Collection[str] = ()
    ratings: Collection[str] = ()  # the paths of any that the GM said to divide, or to add up
    # Each force and design that passes, with the name that the heir will know it by.
    forces: Mapping[str, str]
    designs: Mapping[str, str]
    projects: Collection[str]  # by id
    new_ids: Iterator[str]
    ids: dict[str, str] = field(default_factory=dict)  # those that `id_for` has given

    def has(self, place: str | None) -> bool:
        """Whether what stands in a place passes. Only a merge passes what stands in none."""
        return self.is_whole or place in self.places

    def id_for(self, id: str) -> str:
        """The id of a thing once it is the heir's. Each power numbers its own, so the old may be taken."""
        if id not in self.ids:
            self.ids[id] = next(self.new_ids)
        return self.ids[id]

    def part_of(self, amount: Decimal) -> Decimal:
        """The heir's share, rounded down to as many decimals as the amount has."""
        if self.is_whole:
            return amount
        decimals = min(int(exact(amount).normalize().as_tuple().exponent), 0)
        return exact((amount * self.share).quantize(Decimal(1).scaleb(decimals), ROUND_DOWN))


def move(path: str, amount: Decimal, source: Figures, target: Figures) -> None:
    source[path], target[path] = exact(source[path] - amount), exact(target.get(path, ZERO) + amount)
