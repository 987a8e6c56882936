"""A letter, of which each party has a copy. It is out of play, so no rewind or mend takes it back."""

from typing import Literal

from turnwright.campaign.deals.model import Terms
from turnwright.common.calendar import Turn
from turnwright.common.wording import listed
from turnwright.events.base import PowerEvent, Value

Answer = Literal["accept", "decline"]


class Party(Value):
    """A power, with the name that it had when the letter was sent. Only its id says who it is."""

    id: str
    name: str


class Proposal(Value):
    """An offer as its sender typed it. Each side is worded as in an order: `20 gold and Quarry`."""

    gives: str = ""
    gets: str = ""
    term: str = ""  # in turns
    clauses: str = ""
    secret: bool = False


class AttachedOffer(Value):
    proposal: Proposal
    terms: Terms  # as the sender's order was read


class OfferAnswer(Value):
    letter: str  # the id of the one that holds the offer
    answer: Answer


class Letter(Value):
    id: str
    turn: Turn  # the one that its sender saw open
    sender: Party
    recipients: tuple[Party, ...]
    text: str
    offer: AttachedOffer | None = None
    answers: OfferAnswer | None = None

    @property
    def parties(self) -> tuple[Party, ...]:
        return (self.sender, *self.recipients)


class LetterCopy(PowerEvent):
    routine = True
    out_of_play = True
    power_id: str
    letter: Letter

    def tell(self) -> str:
        recipients = listed([each.name for each in self.letter.recipients])
        return f"A letter from {self.letter.sender.name} to {recipients}:\n{self.letter.text}"


class LetterSent(LetterCopy, tag="letter_sent"):
    is_input = True


class LetterReceived(LetterCopy, tag="letter_received"):
    pass
