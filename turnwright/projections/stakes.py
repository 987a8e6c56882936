"""What a power knows of a deal that it is party to."""

from decimal import Decimal

from msgspec import Struct

from turnwright.common.calendar import Calendar, Turn
from turnwright.events.deals import Deal, Reply, Terms, due


class Stake(Struct, omit_defaults=True):
    """An offer, or a deal in force. Both parties hold the same, but for this turn's `reply` and `words`."""

    deal: Deal
    terms: Terms
    until: Turn | None = None  # while it is an offer
    struck: Turn | None = None
    paid: int = 0  # all that fell due before the deal was this many turns old has been paid
    defaulters: tuple[str, ...] = ()
    defaulted_in: Turn | None = None
    end_sought_by: str = ""
    reply: Reply | None = None
    words: str = ""

    def age(self, turn: Turn, calendar: Calendar) -> int:
        return calendar.ordinal(turn) - calendar.ordinal(self.struck or turn)

    def owed(self, party: str, age: int) -> dict[str, Decimal]:
        """What a party has yet to pay, of all that falls due up to an age."""
        return due(self.deal.payments(party, self.terms), self.paid, age)

    def outstanding(self, party: str, age: int) -> dict[str, Decimal]:
        """All that a party has yet to pay. Of a payment without end, only what is due by this age counts."""
        payments = self.deal.payments(party, self.terms)
        return self.owed(party, max([age, *(payment.last or 0 for payment in payments)]))

    def replies(self, party: str) -> tuple[Reply, ...]:
        """What a party can do about it."""
        if self.struck:
            return ("end", "break")
        return ("withdraw",) if party == self.deal.proposer else ("accept", "decline")

    def references(self) -> list[str]:
        """What an order may call it."""
        return list(filter(None, [self.deal.number, self.deal.name]))

    def reference(self, party: str) -> str:
        """The words that tell it from a party's other deals, as they follow the verb of an order."""
        return f"deal {self.deal.number} with {self.deal.other(party)}"
