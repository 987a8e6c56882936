"""A deal, its terms, and a breach of them."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

import msgspec

from turnwright.common.calendar import Turn
from turnwright.common.numbers import ZERO, exact
from turnwright.common.wording import counted, goods, listed
from turnwright.events.base import Value


class Payment(Value):
    """Goods that fall due `after` so many turns from the striking of a deal, and then `every` so many."""

    goods: dict[str, Decimal]
    after: int = 0
    every: int = 0
    times: int | None = 1  # None means for ever

    @property
    def last(self) -> int | None:
        return None if self.times is None else self.after + self.every * (self.times - 1)

    def due_by(self, age: int) -> int:
        """How many times it has fallen due when the deal is so many turns old."""
        if age < self.after:
            return 0
        times = (age - self.after) // self.every + 1 if self.every else 1
        return times if self.times is None else min(times, self.times)

    def __str__(self) -> str:
        if not self.every:
            when = f"after {counted(self.after, 'turn')}" if self.after else "at once"
            return f"{goods(self.goods)} {when}"
        often = "a turn" if self.every == 1 else f"every {self.every} turns"
        times = "without end" if self.times is None else counted(self.times, "payment")
        first = f"after {counted(self.after, 'turn')}" if self.after else "at once"
        return f"{goods(self.goods)} {often} ({times}, the first {first})"


def due(payments: Iterable[Payment], first: int, last: int) -> dict[str, Decimal]:
    """All that falls due from one age of a deal to another, both included."""
    owed: dict[str, Decimal] = {}
    for payment in payments:
        if (times := payment.due_by(last) - payment.due_by(first - 1)) > 0:
            for stock, amount in payment.goods.items():
                owed[stock] = exact(owed.get(stock, ZERO) + amount * times)
    return owed


class Pledge(Value):
    """What a treaty holds besides payments. Passage lasts, and the rest take effect as it is struck."""

    kind: Literal["place", "units", "peace", "passage"]
    name: str = ""  # of the place, or of the units' design
    count: int = 0
    in_batches: bool = False  # the game counts units so

    def __str__(self) -> str:
        if self.kind != "units":
            return self.name or self.kind
        count = f"{counted(self.count, 'batch', 'batches')} of" if self.in_batches else str(self.count)
        return f"{count} {self.name}"


PEACE, PASSAGE = Pledge("peace"), Pledge("passage")


class Terms(Value):
    """What the proposer gives and gets. Clauses are words, which only the GM can judge."""

    gives: tuple[Payment, ...] = ()
    gets: tuple[Payment, ...] = ()
    turns: int | None = None
    clauses: str = ""
    secret: bool = False
    grants: tuple[Pledge, ...] = ()  # by the proposer
    asks: tuple[Pledge, ...] = ()

    @property
    def pledges(self) -> tuple[Pledge, ...]:
        return (*self.grants, *self.asks)

    @property
    def is_truce(self) -> bool:
        """Whether its peace has a term, in which neither side may declare war without breaking it."""
        return PEACE in self.pledges and self.turns is not None

    @property
    def last(self) -> int | None:
        """The deal's age, in turns, in its last turn. None if it runs for ever."""
        ends = [payment.last for payment in (*self.gives, *self.gets)]
        if self.clauses or PASSAGE in self.pledges or self.is_truce:
            ends.append(self.turns and self.turns - 1)
        return None if None in ends else max(filter(None, ends), default=0)


class Deal(Value):
    """Identifies a deal. It is numbered among these two powers' offers, so as to reveal no others."""

    proposer: str
    partner: str
    number: str
    name: str = ""

    @property
    def id(self) -> str:
        return f"{self.proposer}:{self.partner}:{self.number}"

    @property
    def parties(self) -> tuple[str, str]:
        return self.proposer, self.partner

    def other(self, party: str) -> str:
        return self.partner if party == self.proposer else self.proposer

    def payments(self, party: str, terms: Terms) -> tuple[Payment, ...]:
        return terms.gives if party == self.proposer else terms.gets

    def pledges(self, party: str, terms: Terms) -> tuple[Pledge, ...]:
        return terms.grants if party == self.proposer else terms.asks

    def title(self, reader: str | None = None) -> str:
        """The deal's name in a report for `reader`, who is one of its parties, or with None for anyone."""
        whose = f"with {self.other(reader)}" if reader else f"between {listed(self.parties)}"
        return f"Deal {self.number}" + (f" ({self.name})" if self.name else "") + f" {whose}"

    def in_words(self, terms: Terms) -> str:
        pays = [
            f"{party} pays {listed(map(str, payments))}."
            for party in self.parties
            if (payments := self.payments(party, terms))
        ]
        lasts = f"for {counted(terms.turns, 'turn')}" if terms.turns else "until it is ended"
        clauses = [f"Clauses, {lasts}: “{terms.clauses}”"] if terms.clauses else []
        peace = f"They make peace, and keep it {lasts}." if terms.is_truce else "They make peace."
        pledged = [peace] if PEACE in terms.pledges else []
        for party in self.parties:
            pledges = self.pledges(party, terms)
            if handed := [str(each) for each in pledges if each.name]:
                pledged.append(f"{party} hands over {listed(handed)}.")
            if PASSAGE in pledges:
                pledged.append(f"{party} grants passage, {lasts}.")
        return " ".join([*pays, *pledged, *(["It is secret."] if terms.secret else []), *clauses])


class Breach(Value):
    """A payment that was missed, or a deal that was broken on purpose."""

    deal: Deal
    kind: Literal["default", "breach"]
    by: str
    turn: Turn
    owed: dict[str, Decimal] = msgspec.field(default_factory=dict)
    words: str = ""
    secret: bool = False
    times: int = 1  # repeated defaults on one deal are kept as one breach, and this counts them

    def tell(self, reader: str | None = None) -> str:
        did = f"{self.by} defaulted" if self.kind == "default" else f"{self.by} broke it"
        when = f"in {self.turn}" if self.times == 1 else f"{self.times} times, last in {self.turn}"
        owing = f", owing {goods(self.owed)}" if self.owed else ""
        return f"{self.deal.title(reader)}: {did} {when}{owing}." + (f" “{self.words}”" if self.words else "")
