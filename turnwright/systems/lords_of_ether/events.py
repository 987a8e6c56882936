"""The events of Lords of Ether. Their tags begin with `loe.`."""

from decimal import Decimal
from typing import Literal

from msgspec import field

from turnwright.campaign.forces.events import BatchDesign, ForceEvent
from turnwright.common.calendar import Turn
from turnwright.common.numbers import figure
from turnwright.common.wording import counted, label, listed
from turnwright.events.base import PowerEvent, PublicEvent, Value
from turnwright.events.rolls import Throw

Mark = Literal["elite", "automated", "clones", "creature", "mercenary", "propaganda", "super weapon"]


class Founded(PowerEvent, tag="loe.founded"):
    form: Literal["nation", "transtellar"]
    available: Decimal
    spent: Decimal

    def tell(self) -> str:
        return f"Founded as a {self.form}, for {figure(self.spent)} of {figure(self.available)} SP."


class Held(Value):
    """An advantage, a disadvantage, a trait or a specialization, with whatever was chosen for it."""

    name: str
    choice: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.choice})" if self.choice else self.name


class FeatureChanged(PowerEvent, tag="loe.feature_changed"):
    feature: Held
    gained: bool

    def tell(self) -> str:
        return f"{'Gained' if self.gained else 'Lost'} {self.feature}."


class Repute(Value):
    """What others must know to deal with a power."""

    features: tuple[Held, ...] = ()
    places: tuple[str, ...] = ()  # its open areas and their hosts, if diplomacy turns on them


class Reputed(PublicEvent, tag="loe.reputed"):
    name: str
    repute: Repute

    def tell(self) -> str:
        known = listed(map(str, self.repute.features)) or "nothing out of the way"
        where = f", and is found at {listed(self.repute.places)}" if self.repute.places else ""
        return f"{self.name} is known for {known}{where}."


class Fusion(Value):
    technology: str
    technology_level: int
    magic: str
    magic_level: int

    @property
    def level(self) -> int:
        return self.technology_level + self.magic_level

    @property
    def pair(self) -> str:
        return f"{self.technology} and {self.magic}"

    def __str__(self) -> str:
        return f"{self.technology} {self.technology_level} with {self.magic} {self.magic_level}"


class Fused(PowerEvent, tag="loe.fused"):
    fusion: Fusion
    held: bool = True

    def tell(self) -> str:
        return f"{'Gained' if self.held else 'Lost'} the level {self.fusion.level} fusion of {self.fusion}."


class Area(Value):
    """A nation's home or colony, or a transtellar's branch. `holds` is its share of people and production."""

    name: str
    risk: str
    since: Turn
    holds: dict[str, Decimal] = field(default_factory=dict)
    host: str | None = None
    shadow: bool = False
    bound_for: str | None = None
    next_host: str | None = None
    overstayed: bool = False

    @property
    def standing(self) -> str:
        notes = {
            self.risk: True,
            f"{'hidden ' if self.shadow else ''}in {self.host}": self.host,
            f"bound for {self.bound_for}": self.bound_for,
            "overstayed": self.overstayed,
        }
        return ", ".join(note for note, holds in notes.items() if holds)


class AreaChanged(PowerEvent, tag="loe.area_changed"):
    routine = True
    area: Area

    def tell(self) -> str:
        holds = listed(f"{figure(n)} {what}" for what, n in self.area.holds.items() if n) or "nothing"
        return f"{self.area.name} ({self.area.standing}) holds {holds}."


class AreaMoved(PowerEvent, tag="loe.area_moved"):
    origin: str
    area: Area

    def tell(self) -> str:
        return f"The area at {self.origin} moved to {self.area.name}."


class AreaLost(PowerEvent, tag="loe.area_lost"):
    place: str

    def tell(self) -> str:
        return f"The area at {self.place} was lost, with the work under way there."


class Pillaged(PowerEvent, tag="loe.pillaged"):
    place: str
    points: int

    def tell(self) -> str:
        return f"Pillaged {counted(self.points, 'point')} at {self.place}."


class GuestsSeen(PowerEvent, tag="loe.guests_seen"):
    guest: str
    places: tuple[str, ...]

    def tell(self) -> str:
        if not self.places:
            return f"{self.guest} is no longer to be seen in your territory."
        return f"{self.guest} has holdings in your territory, at {listed(self.places)}."


class Works(Value):
    """Something bought with wealth that takes months to come. `gives` is the figure that it will raise."""

    id: str
    gives: str
    points: int
    paid: int
    due: Turn
    place: str | None = None

    def __str__(self) -> str:
        group, _, host = self.gives.partition(".")
        what = f"associates in {host}" if group == "associates" else label(self.gives)
        return f"{figure(self.points)} {what}" + (f" at {self.place}" if self.place else "")


class WorksBegun(PowerEvent, tag="loe.works_begun"):
    works: Works
    # The points that it takes from each construction rate.
    rates: dict[str, int] = field(default_factory=dict)

    def new_things(self) -> dict[str, tuple[str, str]]:
        return {self.works.id: (self.works.gives, self.works.place or "")}

    def tell(self) -> str:
        return f"Work began on {self.works}, due at the end of {self.works.due}."


class WorksEnded(PowerEvent, tag="loe.works_ended"):
    works: Works

    def tell(self) -> str:
        return f"Finished: {self.works}."


class MartialLawSet(PowerEvent, tag="loe.martial_law_set"):
    declared: bool

    def tell(self) -> str:
        return f"Martial law was {'declared' if self.declared else 'lifted'}."


class CivilOrderDeclined(PowerEvent, tag="loe.civil_order_declined"):
    declined: bool

    def tell(self) -> str:
        return f"This year's civil order will {'not ' if self.declined else ''}be paid as the year ends."


class GarrisonSet(ForceEvent, tag="loe.garrison_set"):
    garrison: bool

    def tell(self) -> str:
        return f"{self.force} is {'now' if self.garrison else 'no longer'} a garrison."


class YearEnded(PowerEvent, tag="loe.year_ended"):
    routine = True

    def tell(self) -> str:
        return "The year's construction rates are renewed."


class MercenariesRolled(PowerEvent, tag="loe.mercenaries_rolled"):
    year: int
    rolls: tuple[Throw, ...]

    def tell(self) -> str:
        faces = [face for throw in self.rolls for face in throw.faces]
        return f"Mercenaries for {self.year}: {' + '.join(map(str, faces))} = {figure(sum(faces))} PP."


class Design(BatchDesign):
    type: str
    draft: int
    marks: tuple[Mark, ...] = ()

    @property
    def kind(self) -> str:
        return self.type

    def __str__(self) -> str:
        figures = [f"{figure(self.cost)} PP", counted(self.units, "unit"), f"draft {figure(self.draft)}"]
        return ", ".join([self.type, *figures, *self.marks])


class Designed(PowerEvent, tag="loe.designed"):
    name: str
    design: Design

    def tell(self) -> str:
        return f"{self.name} is {self.design}."
