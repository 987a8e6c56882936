"""The GM's updates, and the holding back of a turn's results until its update is out."""

from msgspec import field

from turnwright.common.calendar import Turn
from turnwright.events.base import PublicEvent


class UpdatePublished(PublicEvent, tag="update_published"):
    """A turn's story, in Markdown. The turn's last in the log is in force, whatever has been rewound."""

    routine = True
    is_input = True
    out_of_play = True
    turn: Turn
    text: str
    pictures: dict[str, str] = field(default_factory=dict)  # each digest, by its address in the text
    attachments: tuple[str, ...] = ()
    is_correction: bool = False

    def tell(self) -> str:
        return f"The update for {self.turn} was {'corrected' if self.is_correction else 'published'}."


class ResultsHeld(PublicEvent, tag="results_held"):
    """For all but the GM, the log ends with this event until a `ResultsReleased` follows it."""

    routine = True
    is_input = True
    out_of_play = True
    turn: Turn

    def tell(self) -> str:
        return f"The results of {self.turn} were held back until its update."


class ResultsReleased(PublicEvent, tag="results_released"):
    routine = True
    is_input = True
    out_of_play = True

    def tell(self) -> str:
        return "The results that were held back were released."
