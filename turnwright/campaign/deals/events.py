"""Deals between two powers. Each party has events of its own, and an open deal has public ones too."""

from typing import Literal

from turnwright.campaign.deals.model import Breach, Deal, Terms
from turnwright.common.calendar import Turn
from turnwright.events.base import PowerEvent, PublicEvent

Reply = Literal["accept", "decline", "withdraw", "end", "break"]
Ending = Literal[
    "declined",
    "withdrawn",
    "lapsed",
    "matched",
    "unpaid",
    "undelivered",
    "fulfilled",
    "agreed",
    "renounced",
    "void",
    "annulled",
]

_ENDINGS: dict[Ending, str] = {
    "declined": "was declined by {}",
    "withdrawn": "was withdrawn by {}",
    "lapsed": "lapsed unanswered",
    "matched": "was met by the same offer from {}",
    "unpaid": "fell through, since {} could not pay, and nothing changed hands",
    "undelivered": "fell through, since {} could not hand over all that it names, and nothing changed hands",
    "fulfilled": "has run its course",
    "agreed": "was ended by agreement",
    "renounced": "was ended by {}, for the other's default",
    "void": "is void, since {} has left the game",
    "annulled": "was annulled by the GM",
}


class DealOffered(PowerEvent, tag="deal_offered"):
    deal: Deal
    terms: Terms
    until: Turn  # the last turn in which it can be accepted

    def tell(self) -> str:
        verb = "was offered" if self.power == self.deal.proposer else "is offered to you"
        return f"{self.deal.title(self.power)} {verb}, until {self.until}. {self.deal.in_words(self.terms)}"


class DealAnswered(PowerEvent, tag="deal_answered"):
    """What a party means to do about a deal, once every power has acted."""

    routine = True
    deal: Deal
    reply: Reply
    words: str = ""

    def tell(self) -> str:
        return f"{self.deal.title(self.power)}: the order was given to {self.reply} it."


class DealStruck(PowerEvent, tag="deal_struck"):
    deal: Deal
    terms: Terms
    turn: Turn
    done: bool = False  # everything was paid when it was struck, so it never comes into force

    def tell(self) -> str:
        return f"{self.deal.title(self.power)} was struck. {self.deal.in_words(self.terms)}"


class DealPaid(PowerEvent, tag="deal_paid"):
    routine = True
    deal: Deal
    age: int

    def tell(self) -> str:
        return f"{self.deal.title(self.power)}: what fell due in its turn {self.age + 1} was paid."


class DealBreached(PowerEvent, tag="deal_breached"):
    breach: Breach

    def tell(self) -> str:
        return self.breach.tell(self.power)


class DealEndSought(PowerEvent, tag="deal_end_sought"):
    deal: Deal
    by: str
    words: str = ""

    def tell(self) -> str:
        return f"{self.deal.title(self.power)}: {self.by} asks to end it." + _quote(self.words)


class DealClosed(PowerEvent, tag="deal_closed"):
    deal: Deal
    ending: Ending
    by: str = ""
    words: str = ""

    def tell(self) -> str:
        return f"{self.deal.title(self.power)} {_ENDINGS[self.ending].format(self.by)}." + _quote(self.words)


class DealPublished(PublicEvent, tag="deal_published"):
    deal: Deal
    terms: Terms
    done: bool = False

    def tell(self) -> str:
        return f"{self.deal.title()} was struck. {self.deal.in_words(self.terms)}"


class BreachPublished(PublicEvent, tag="breach_published"):
    breach: Breach

    def tell(self) -> str:
        return self.breach.tell()


class ClosingPublished(PublicEvent, tag="closing_published"):
    deal: Deal
    ending: Ending
    by: str = ""

    def tell(self) -> str:
        return f"{self.deal.title()} {_ENDINGS[self.ending].format(self.by)}."


def _quote(words: str) -> str:
    return f" “{words}”" if words else ""
