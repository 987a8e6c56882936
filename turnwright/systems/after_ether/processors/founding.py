"""From a sheet to the events that found a nation, or to a list of all its faults."""

from collections.abc import Generator, Iterable
from decimal import Decimal

from msgspec.structs import asdict

from turnwright.campaign.forces.batches import check_batch_room
from turnwright.campaign.forces.events import BatchesAdded, ForcePlaced, HomeSet
from turnwright.campaign.forces.state import RESERVE
from turnwright.campaign.founding import Founding
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.toml import Document
from turnwright.events.base import Event, Step
from turnwright.processors.accounts import opening
from turnwright.processors.context import Events
from turnwright.systems.after_ether import events
from turnwright.systems.after_ether.orders.blueprints import read_aptitude, read_blueprint, read_trait
from turnwright.systems.after_ether.processors.arguments import design_or_type
from turnwright.systems.after_ether.processors.building import start_building
from turnwright.systems.after_ether.processors.designs import rate, record_draft, unit_named
from turnwright.systems.after_ether.processors.expansion import record_expansion
from turnwright.systems.after_ether.processors.legality import check_legal, trait_faults
from turnwright.systems.after_ether.processors.pricing import Maker
from turnwright.systems.after_ether.processors.upkeep import tempo_rate
from turnwright.systems.after_ether.rulebook import AREAS, IDLE, MARKS, Rules
from turnwright.systems.after_ether.sheet import ForceEntry, ProjectEntry, Sheet
from turnwright.systems.after_ether.state import EtherContext, Galaxy, Nation


def found(document: Document, name: str, context: EtherContext, moved_in: bool = False) -> Iterable[Event]:
    return _Founding(document, name, context, moved_in).recorded()


class _Founding(Founding[Galaxy, Nation, Rules]):
    def __init__(self, document: Document, name: str, context: EtherContext, moved_in: bool) -> None:
        super().__init__(document, name, context, moved_in)
        self.sheet = document.read(Sheet)

    def events(self) -> Events:
        with self.entry("name"):
            if npc := names.same(self.name, self.context.world.npcs):
                raise Refusal(f"{npc} is an NPC; the GM can strike it off with `npc {npc} is gone`")
        yield from self._traits()
        yield from self._figures()
        yield from self._places_and_people()
        for name, text in self.named("designs", self.sheet.designs, "design"):
            with self.entry("designs", name):
                blueprint = read_blueprint(text, self.rules)
                yield from record_draft(self.power, name, blueprint, self.rules)
                if not self.moved_in:  # the GM may have given it a relic
                    check_legal(Maker.of(self.power, self.rules).make(blueprint))
        for name, force in self.named("forces", self.sheet.forces, "force"):
            yield from self._force(name, force)
        for index, project in enumerate(self.sheet.projects):
            with self.entry("projects", index):
                yield from self._project(project)
        yield from self._this_year()

    def _traits(self) -> Events:
        for text in self.sheet.traits:
            with self.entry("traits"):
                if (trait := read_trait(text, self.rules)) in self.power.traits:
                    raise Refusal(f"{trait} is listed twice")
                yield events.TraitChanged(self.name, trait, held=True)
        self.problems += (
            self.document.problem(fault, "traits") for fault in trait_faults(self.power.traits, self.rules)
        )

    def _figures(self) -> Events:
        sheet, stock = self.sheet, self.sheet.stock
        growth = sheet.growth + sum(self.rules.traits[name].growth for name in self.power.traits)
        step = Step("tokens", f"growth of {growth}, traits included")
        for name, value in asdict(sheet.ratings).items():
            yield opening(self.name, f"ratings.{name}", value)
        for name in ("credits", "ether", "influence"):
            yield opening(self.name, f"stock.{name}", getattr(stock, name))
        if stock.growth_tokens is None:
            yield opening(self.name, "stock.growth_tokens", max(growth, 0), step)
        else:
            yield opening(self.name, "stock.growth_tokens", stock.growth_tokens)
        yield opening(self.name, "stagnant_years", max(-growth, 0), step)
        others: dict[str, Decimal | int] = {
            "stock.ip": 0,
            "load": 0,
            "logistics_rating": sheet.logistics_rating,
            "ip_owed": sheet.this_year.ip_owed,
        }
        for field, value in others.items():
            yield opening(self.name, field, value)
        for mark, area in MARKS.items():
            with self.entry(mark):
                yield opening(self.name, mark, getattr(sheet, mark))
                if self.power[mark] > self.power[f"ratings.{area}"]:
                    raise Refusal(f"{mark} are part of the {area} rating, so there cannot be more of them")
        yield from self._aptitudes()
        for name, value in self.named("tracks", sheet.tracks, "track"):
            yield opening(self.name, f"tracks.{name}", value)

    def _aptitudes(self) -> Events:
        levels: dict[str, int] = {}
        for text, level in self.sheet.aptitudes.items():
            with self.entry("aptitudes", text):
                if (name := read_aptitude(text, self.rules, "production")) in levels:
                    raise Refusal(f"{name} is listed twice")
                levels[name] = level
        for name in (*self.rules.aptitudes, "production"):
            yield opening(self.name, f"aptitudes.{name}", levels.get(name, 0))

    def _places_and_people(self) -> Events:
        sheet = self.sheet
        locations = (force.location for force in sheet.forces.values() if force.location)
        with self.entry("home"):
            yield HomeSet(self.name, self.place(sheet.home or next(locations, self.name)))
        for place, points in self.named("bases", sheet.bases, "place"):
            with self.entry("bases", place):
                if names.key(place) == names.key(self.power.military.home):
                    raise Refusal(f"a base cannot be in the home system, {self.power.military.home}")
                yield opening(self.name, f"bases.{self.place(place)}", points)
        for name, level in self.named("casters", sheet.casters, "caster"):
            with self.entry("casters", name):
                if level > self.rules.enchantment.highest:
                    raise Refusal(f"casters go up to level {self.rules.enchantment.highest}")
                yield events.CasterListed(self.name, name, level)

    def _force(self, name: str, entry: ForceEntry) -> Events:
        location = self.power.military.home
        with self.entry("forces", name, "location"):
            location = self.place(entry.location) if entry.location else location
        yield ForcePlaced(self.name, name, location)
        with self.entry("forces", name, "tempo"):
            tempo = names.choose(entry.tempo, self.rules.tempo, "tempo")
            if (burn := tempo_rate(tempo, entry.rate, self.rules)) or tempo != IDLE:
                yield events.TempoSet(self.name, name, tempo, burn)
        for text, count in entry.batches.items():
            with self.entry("forces", name, "batches", text):
                if design := (yield from self._design(text)):
                    check_batch_room(self.power, count)
                    yield BatchesAdded(self.name, name, design, self.power.new_ids(self.context.turn, count))

    def _project(self, entry: ProjectEntry) -> Events:
        into = entry.into and names.choose(entry.into, [*self.power.military.forces, RESERVE], "force")
        if name := (yield from self._design(entry.design)):
            yield from start_building(self.power, name, entry.batches, into or None, self.context, entry.paid)

    def _this_year(self) -> Events:
        year = self.sheet.this_year
        if year.influence_received:
            ratings = {area: self.power[f"ratings.{area}"] for area in AREAS}
            yield events.YearBegan(self.name, self.context.calendar.year(self.context.turn), ratings)
        if year.growth_token:
            yield events.TokenUsed(self.name)
        for text, entry in year.expansion.items():
            with self.entry("this_year", "expansion", text):
                if (area := names.choose(text, AREAS, "area")) in self.power.expansion:
                    raise Refusal(f"{area} is listed twice")
                yield from record_expansion(
                    self.power, area, entry.points, entry.paid, entry.flat, self.rules
                )

    def _design(self, text: str) -> Generator[Event, None, str | None]:
        """The design that an entry names, or None if that design's own fault has been reported."""
        if names.find(text, self.sheet.designs) and not names.find(text, self.power.military.designs):
            return None
        name = design_or_type(text, self.power, self.rules)
        yield from rate(self.power, name, unit_named(name, self.power, self.rules))
        return name
