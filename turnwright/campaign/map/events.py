"""The events of the map. Those tagged `homebrew` were first stored by that game, and a tag never changes."""

from decimal import Decimal

from msgspec import field

from turnwright.common.wording import counted, goods, listed
from turnwright.events.base import PowerEvent, PublicEvent
from turnwright.events.rolls import Throw
from turnwright.maps.editing import Edit, describe
from turnwright.maps.layout import Layout

_MOST_TOLD = 10  # of the changes that one event makes


def _first_few(sentences: list[str]) -> str:
    more = len(sentences) - _MOST_TOLD
    return " ".join(
        [*sentences[:_MOST_TOLD], *([f"And {counted(more, 'more change')}."] if more > 0 else [])]
    )


class MapAdopted(PublicEvent, tag="map_adopted"):
    """A place that a power holds stays its own if the new map has it too, unless `owners` gives it away."""

    is_input = True
    layout: Layout
    attachments: tuple[str, ...] = ()  # the digest of its artwork, which is stored beside the log
    owners: dict[str, str] = field(default_factory=dict)  # by place
    colours: dict[str, str] = field(default_factory=dict)  # by owner
    capitals: dict[str, str] = field(default_factory=dict)  # by owner
    starts: tuple[str, ...] = ()  # a generated map's fair places to begin in
    wishes: dict[str, str] | None = None  # the colours as given, filled in when `colours` is settled

    def tell(self) -> str:
        return f"The game has a new map, of {counted(len(self.layout.places), 'place')}."


class MapEdited(PublicEvent, tag="map_edited"):
    is_input = True
    edits: tuple[Edit, ...]
    reason: str = ""
    base: Layout | None = None  # filled in when it is the rulebook's map that is edited

    def tell(self) -> str:
        return _first_few([describe(edit) for edit in self.edits])


class PlaceFiguresChanged(PublicEvent, tag="place_figures_changed"):
    """By the players' orders."""

    edits: tuple[Edit, ...]
    base: Layout | None = None  # filled in when it is the rulebook's map that changes

    def tell(self) -> str:
        return _first_few([describe(edit) for edit in self.edits])


class OwnersPainted(PublicEvent, tag="owners_painted"):
    is_input = True
    routine = True
    owners: dict[str, str | None]  # by place
    reason: str = ""

    def tell(self) -> str:
        return f"The GM set the owners of {counted(len(self.owners), 'place')}."


class PlacesRenamed(PowerEvent, tag="places_renamed"):
    """What a power has in some places follows them, as they are renamed or merged."""

    routine = True
    successors: dict[str, str]

    def tell(self) -> str:
        return _first_few([f"What was at {old} is at {new}." for old, new in self.successors.items()])


class PlaceChangedHands(PublicEvent, tag="homebrew.place_changed_hands"):
    place: str
    owner: str | None
    former: str | None = None
    conquered: bool = False

    def tell(self) -> str:
        if self.owner is None:
            return f"{self.former} no longer holds {self.place}."
        if self.former is None:
            return f"{self.owner} now holds {self.place}."
        if self.conquered:
            return f"{self.owner} took {self.place} from {self.former}."
        return f"{self.place} passed from {self.former} to {self.owner}."

    def as_listed(self) -> tuple[str, str] | None:
        return (f"{self.owner} now holds", self.place) if self.owner and self.former is None else None


class Claimed(PowerEvent, tag="homebrew.claimed"):
    place: str
    price: dict[str, Decimal]
    via: tuple[str, ...] = ()  # earlier claims, one of which must be won for this one to stand
    distance: int = 1  # in borders

    def tell(self) -> str:
        return f"Laid claim to {self.place}, for {goods(self.price) or 'nothing'}."


class ClaimFailed(PowerEvent, tag="homebrew.claim_failed"):
    place: str
    why: str

    def tell(self) -> str:
        return f"The claim to {self.place} failed, and was refunded: {self.why}."


class TieBroken(PublicEvent, tag="tie_broken"):
    place: str
    rivals: tuple[str, ...]  # the die has a face for each, in this order
    rolls: tuple[Throw, ...]

    def tell(self) -> str:
        (roll,) = self.rolls
        return f"{listed(self.rivals)} tied for {self.place}, and {roll.pool} shows {roll.faces[0]}."


class Ceding(PowerEvent, tag="homebrew.ceding"):
    place: str
    to: str

    def tell(self) -> str:
        return f"Agreed to cede {self.place} to {self.to}."


class Besieged(PowerEvent, tag="besieged"):
    place: str
    turns: int
    needed: int

    def tell(self) -> str:
        return f"{self.place} has stood {self.turns} of the {self.needed} turns of siege that would take it."


class SiegeEnded(PowerEvent, tag="siege_ended"):
    place: str

    def tell(self) -> str:
        return f"The siege of {self.place} is over."


class ForceRetreated(PowerEvent, tag="force_retreated"):
    force: str
    location: str

    def tell(self) -> str:
        return f"{self.force} retreated to {self.location}."


class SightShared(PowerEvent, tag="sight_shared"):
    ally: str
    shared: bool = True

    def tell(self) -> str:
        return f"{self.ally} {'now sees' if self.shared else 'no longer sees'} what you see."


class ColoursMovedIn(PublicEvent, tag="colours_moved_in"):
    """It comes before the sheets of the powers that a spreadsheet gives colours to."""

    routine = True
    is_input = True
    colours: dict[str, str]  # by power, with those of the powers that are already there

    def tell(self) -> str:
        return "The powers that moved in brought their colours."


class ColourChosen(PublicEvent, tag="colour_chosen"):
    name: str
    colour: str
    kept: dict[str, str] = field(default_factory=dict)  # others' colours, which were until now a default

    def tell(self) -> str:
        return f"{self.name} is now shown in {self.colour}."
