"""The events of any game: its inputs, and the opening and closing of turns."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from turnwright.common.calendar import Turn
from turnwright.events.base import GmEvent, PowerEvent, PublicEvent
from turnwright.events.orders import Action
from turnwright.events.revision import Amendment


class GameStarted(PublicEvent, tag="game_started"):
    routine = True
    is_input = True
    system: str
    turn: Turn
    version: str
    rulebook: str
    settings: tuple[tuple[str, str], ...] = ()
    edited: tuple[str, ...] = ()  # the keys at which this rulebook differs from the system's own

    def tell(self) -> str:
        return f"The game began at {self.turn}, under the {self.system} rules."


class SheetSubmitted(PowerEvent, tag="sheet_submitted"):
    routine = True
    is_input = True

    text: str
    id: str = ""  # the power's, which tells it from a namesake. Those that joined under 0.1.0 have none.
    moved_in: bool = False  # from the GM's spreadsheet: its figures stand, and no rule for new powers applies

    def tell(self) -> str:
        return f"The sheet was handed in:\n{self.text}"


class OrdersSubmitted(PowerEvent, tag="orders_submitted"):
    routine = True
    is_input = True
    turn: Turn
    text: str
    add: bool = False
    late: bool = False  # sent when the turn's dice had been shown, before a rewind
    sender: str | None = None  # on a battle's side that allies share, the one whose orders these are
    actions: tuple[Action, ...] = ()  # those that the power's orders would file, with the ids that they keep
    void: bool = False  # it had no sound order when it was sent, so its sender is still waited for
    by_computer: bool = False
    from_letter: bool = False  # it is only an offer that a letter made, or the answer to one

    @property
    def is_turn_in(self) -> bool:
        """Whether its sender has given orders for the turn, and is no longer waited for."""
        return not (self.void or self.from_letter)

    def tell(self) -> str:
        how = "sent by the computer" if self.by_computer else "added" if self.add else "sent"
        return f"Orders for {self.turn} were {how}:\n{self.text}"


class TurnCalled(PublicEvent, tag="turn_called"):
    routine = True
    is_input = True
    turn: Turn
    version: str

    def tell(self) -> str:
        return f"{self.turn} was run by Turnwright {self.version}."


class SeedDrawn(GmEvent, tag="seed_drawn"):
    is_input = True
    turn: Turn
    seed: str
    phrase: str | None = None  # what later seeds are derived from, in a repeatable game
    private_seed: str = ""  # none in a turn of 0.1.0, whose dice are all rolled on its seed

    def tell(self) -> str:
        return f"The seed of {self.turn} was drawn."


class TurnOpened(PublicEvent, tag="turn_opened"):
    routine = True
    turn: Turn
    commitment: str
    key_commitments: dict[str, str] = field(default_factory=dict)  # by audience

    def tell(self) -> str:
        return f"{self.turn} opened. The hash of its seed is {self.commitment}."


class TurnClosed(PublicEvent, tag="turn_closed"):
    routine = True
    turn: Turn
    seed: str

    def tell(self) -> str:
        return f"{self.turn} closed. Its seed was {self.seed}."


class SettingChanged(PublicEvent, tag="setting_changed"):
    key: str
    value: str  # as TOML
    changes: tuple[Amendment, ...] = ()  # if the rulebook has words for its settings

    def unworded(self) -> Self:
        return replace(self, changes=())

    def tell(self) -> str:
        if self.changes:
            return "House rule. " + "\n".join(f"{each}." for each in self.changes)
        return f"House rule: {self.key} = {self.value}."


class PowerJoined(PublicEvent, tag="power_joined"):
    name: str

    def tell(self) -> str:
        return f"{self.name} joined the game."


class PowerRetired(PublicEvent, tag="power_retired"):
    name: str

    def tell(self) -> str:
        return f"{self.name} was retired."


class PowerRestored(PublicEvent, tag="power_restored"):
    name: str

    def tell(self) -> str:
        return f"{self.name} returned to play."


class Announced(PublicEvent, tag="announced"):
    text: str

    def tell(self) -> str:
        return self.text


class Told(PowerEvent, tag="told"):
    text: str

    def tell(self) -> str:
        return self.text


class Noted(GmEvent, tag="noted"):
    text: str
    about: str | None = None

    def tell(self) -> str:
        return f"{self.about}: {self.text}" if self.about else self.text


class BooksClosed(PowerEvent, tag="books_closed"):
    """The power's turn is over: its orders are spent, and what it sent has gone."""

    routine = True

    def tell(self) -> str:
        return "The turn's books were closed."
