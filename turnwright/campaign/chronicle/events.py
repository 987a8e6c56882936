"""A story is published by its turn. What the GM does to it, and a nation's page, are out of play."""

from turnwright.common.calendar import Turn
from turnwright.events.base import PublicEvent


class StoryPublished(PublicEvent, tag="story_published"):
    name: str  # of the power
    text: str

    def tell(self) -> str:
        return f"{self.name} published a story."


class StoryModerated(PublicEvent, tag="story_moderated"):
    """The last one about a story is in force, even if its turn is run again."""

    routine = True
    is_input = True
    out_of_play = True
    story: str
    turn: Turn
    taken_down: bool

    def tell(self) -> str:
        return f"The GM {'took down' if self.taken_down else 'put back'} a story of {self.turn}."


class NationDescribed(PublicEvent, tag="nation_described"):
    """The whole of a nation's page. The last one for a power is in force."""

    routine = True
    is_input = True
    out_of_play = True
    name: str
    power_id: str
    description: str = ""
    attachments: tuple[str, ...] = ()  # its flag, if it has one

    def tell(self) -> str:
        return f"{self.name}'s page was changed."
