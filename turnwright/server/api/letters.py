"""Letters between powers. The GM may read them all, and write for any power."""

from typing import Annotated

from pydantic import Field

from turnwright.campaign.letters.events import Answer, Proposal
from turnwright.commands.actors import Actor
from turnwright.commands.letters import reading, sending
from turnwright.commands.results import AnyResult
from turnwright.server.api.bodies import Body, GameName, Line, PowerName, Text, source
from turnwright.server.api.routing import Routes

routes = Routes("letters")

Side = Annotated[Line, Field(description="A side of an offer, as in an order: `20 gold and Quarry`.")]


class NewLetter(Text):
    to: list[Line]
    conversation: Line | None = Field(
        None, description="The one that you saw. If a name has since passed to another power, 409."
    )
    gives: Side = ""
    gets: Side = ""
    term: Line = Field("", description="In turns.")
    clauses: Line = ""
    secret: bool = False

    def offer(self) -> Proposal | None:
        typed = Proposal(self.gives, self.gets, self.term, self.clauses, self.secret)
        return None if typed == Proposal() else typed


class LetterAnswer(Body):
    letter: Line
    answer: Answer


class Opened(Body):
    letters: list[Line]


@routes.get("/letters", reading.letters)
def list_letters(actor: Actor, game: GameName) -> AnyResult:
    """Oldest first. This marks none as read."""
    return reading.letters(actor, game)


@routes.get("/letters/unread", reading.count_unread)
def count_unread_letters(actor: Actor, game: GameName) -> AnyResult:
    return reading.count_unread(actor, game)


@routes.put("/letters/read", reading.mark_read)
def mark_letters_read(actor: Actor, game: GameName, body: Opened) -> AnyResult:
    return reading.mark_read(actor, game, body.letters)


@routes.post("/powers/{power}/letters", sending.send)
def send_letter(actor: Actor, game: GameName, power: PowerName, body: NewLetter) -> AnyResult:
    """It arrives at once. An offer in it is added to the sender's orders."""
    text = source("the letter", body.text)
    return sending.send(actor, game, power, body.to, text, body.offer(), body.conversation)


@routes.post("/powers/{power}/letters/answer", sending.answer)
def answer_letter(actor: Actor, game: GameName, power: PowerName, body: LetterAnswer) -> AnyResult:
    """Adds the answer to the power's orders, and tells the offer's sender."""
    return sending.answer(actor, game, power, body.letter, body.answer)
