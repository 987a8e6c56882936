"""The events of orders that a rulebook defines."""

from decimal import Decimal

from turnwright.events.base import GmEvent, PowerEvent, PublicEvent, Value
from turnwright.events.rolls import Throw, throws_in_words


class Attempt(Value):
    """An order that has been paid for, and waits to be settled."""

    order: str  # its name in the rulebook
    line: str
    target: str = ""
    place: str = ""
    item: str = ""
    amount: Decimal = Decimal(0)


class AttemptMade(PowerEvent, tag="attempt_made"):
    routine = True
    attempt: Attempt

    def tell(self) -> str:
        return f"Ordered `{self.attempt.line}`."


class AttemptSettled(PowerEvent, tag="attempt_settled"):
    """It holds only what the power that gave the order may know."""

    attempt: Attempt
    result: str = ""
    text: str = ""
    notes: str = ""
    rolls: tuple[Throw, ...] = ()

    def tell(self) -> str:
        told = f"{self.attempt.order} (`{self.attempt.line}`): {self.result or 'nothing came of it'}."
        return " ".join(filter(None, [told, self.text, self.notes and f"({self.notes})"]))


class AttemptWorkedOut(GmEvent, tag="attempt_worked_out"):
    """The whole working of an order, with the dice that its own power may not see."""

    name: str
    line: str
    result: str = ""
    rolls: tuple[Throw, ...] = ()

    def tell(self) -> str:
        dice = f" {throws_in_words(self.rolls)}." if self.rolls else ""
        return f"{self.name} ordered `{self.line}`: {self.result or 'nothing came of it'}.{dice}"


class AttemptExposed(PowerEvent, tag="attempt_exposed"):
    by: str
    line: str
    result: str

    def tell(self) -> str:
        return f"You learn that {self.by} ordered `{self.line}`: {self.result}."


class AttemptAnnounced(PublicEvent, tag="attempt_announced"):
    by: str
    line: str
    result: str

    def tell(self) -> str:
        return f"{self.by} ordered `{self.line}`: {self.result}."
