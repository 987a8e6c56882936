"""What the store must hold, kept from the answers that people were given and from nothing else."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple


class Power(NamedTuple):
    name: str
    number: int  # a namesake has another


@dataclass
class Books:
    """All that a rewind takes back."""

    turn: int = 0
    powers: dict[str, Power] = field(default_factory=dict)
    posts: dict[tuple[Power, int], list[str]] = field(default_factory=dict)  # by power and turn
    answered: set[str] = field(default_factory=set)  # the texts of actions

    def open_posts(self, power: Power) -> list[str]:
        return self.posts.get((power, self.turn), [])


class Point(NamedTuple):
    """An event that the GM may rewind to."""

    event: int
    books: Books
    earlier: tuple["Point", ...]


class Letter(NamedTuple):
    text: str
    parties: tuple[Power, Power]


@dataclass
class Game:
    gms: list[str]
    books: Books = field(default_factory=Books)
    points: tuple[Point, ...] = ()  # those that still stand
    undone: Point | None = None  # where the last rewind began
    seats: dict[str, Power | None] = field(default_factory=dict)  # by player
    sheets: dict[str, str] = field(default_factory=dict)  # those that wait, by player
    joined_with: dict[Power, str] = field(default_factory=dict)  # each power's latest sheet
    drafts: dict[str, set[str]] = field(default_factory=dict)  # by person
    letters: list[Letter] = field(default_factory=list)
    updates: dict[str, str] = field(default_factory=dict)  # by the name of their turn

    def power_of(self, player: str) -> Power | None:
        """None while a rewind has undone its joining."""
        power = self.seats.get(player)
        return power if power in self.books.powers.values() else None

    def waiting_sheets(self) -> dict[str, str]:
        undone = {who: power for who, power in self.seats.items() if power and not self.power_of(who)}
        sent = {who: text for who, text in self.sheets.items() if who in self.seats}
        return {who: self.joined_with[power] for who, power in undone.items()} | sent

    def point(self, event: int) -> Point:
        return Point(event, deepcopy(self.books), self.points)

    def rewind(self, to: Point, began_at: int) -> None:
        """Orders for the turn that opens again stand."""
        later, stood = self.books, any(point.event == to.event for point in self.points)
        self.undone, self.books, self.points = self.point(began_at), deepcopy(to.books), (*to.earlier, to)
        for power in self.books.powers.values() if stood else ():
            self.books.posts[power, self.books.turn] = later.posts.get((power, self.books.turn), [])


@dataclass
class World:
    """All that a restore takes back."""

    games: dict[str, Game] = field(default_factory=dict)
    receipts: dict[str, str] = field(default_factory=dict)  # each answer, by its request's key
