"""The events of a game's end."""

from turnwright.common.calendar import Turn
from turnwright.common.wording import listed
from turnwright.events.base import PublicEvent


class GameEnded(PublicEvent, tag="game_ended"):
    winners: tuple[str, ...]
    why: str

    def tell(self) -> str:
        if not self.winners:
            return f"The game is over: {self.why}. It has no winner."
        won = "share the victory" if self.winners[1:] else "has won"
        return f"The game is over: {self.why}. {listed(self.winners)} {won}."


class PowerEliminated(PublicEvent, tag="power_eliminated"):
    name: str
    turn: Turn

    def tell(self) -> str:
        return f"{self.name} was eliminated."


class Ranked(PublicEvent, tag="ranked"):
    """Each power's rank by a public score, as a turn ended."""

    routine = True
    ranks: dict[str, int]

    def tell(self) -> str:
        return "The powers were ranked by their scores."


class SecretsOpened(PublicEvent, tag="secrets_opened"):
    def tell(self) -> str:
        return "The GM opened the game's secrets: everyone may now read all of its books and its log."
