"""From a sheet to the events that found a power, or to a list of all its faults."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from msgspec.structs import asdict

from turnwright.campaign.forces.events import BatchesAdded, ForcePlaced, HomeSet
from turnwright.campaign.founding import Founding
from turnwright.common import names
from turnwright.common.numbers import exact, figure, percent
from turnwright.common.problems import Problem, Refusal
from turnwright.common.toml import Document
from turnwright.events.base import Event, Step
from turnwright.processors.accounts import opening
from turnwright.processors.context import Events
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.events import Area, Held
from turnwright.systems.lords_of_ether.orders.words import (
    read_category,
    read_design,
    read_feature,
    read_fusion,
    read_word,
)
from turnwright.systems.lords_of_ether.processors import designs, features, hosts, points, splits, units
from turnwright.systems.lords_of_ether.processors.production import bonus_in
from turnwright.systems.lords_of_ether.processors.research import fusion_faults
from turnwright.systems.lords_of_ether.rulebook import (
    CATEGORIES,
    MAGIC,
    PEOPLES,
    PRODUCTION,
    SAFE,
    Feature,
    Rules,
)
from turnwright.systems.lords_of_ether.sheet import OWN_KEYS, AreaEntry, ForceEntry, Sheet
from turnwright.systems.lords_of_ether.state import Galaxy, LordsContext, Realm

_STOCKS = ("geodes", "research", "pp", "iuu")
_TALLIES = ("ether_sources", "civil_order_paid", "toward_next_geode", "allowance.mercenaries")


def found(document: Document, name: str, context: LordsContext, moved_in: bool = False) -> Iterable[Event]:
    return Creation(document, name, context, moved_in).recorded()


class Creation(Founding[Galaxy, Realm, Rules]):
    """It goes on past every fault, so that even a faulty sheet is priced."""

    def __init__(self, document: Document, name: str, context: LordsContext, moved_in: bool = False) -> None:
        super().__init__(document, name, context, moved_in)
        self.sheet, self.problems = document.read_what_fits(Sheet)
        self.game = context
        self.power.kind = self.sheet.kind
        self.bill = points.Bill([], [])
        self.initial_production = 0
        self._keys: dict[Held, str] = {}  # where on the sheet each feature is listed

    def events(self) -> Events:
        self._check_keys()
        yield from self._features()
        yield from self._advancement()
        yield from self._fusions()
        self._check_features()
        self.bill = points.bill(self.sheet, self.power, self.context)
        available, spent = self.bill.available, self.bill.spent
        if spent > available and not self.moved_in:
            over = f"{figure(spent - available)} more than the {figure(available)} available"
            self.problems.append(Problem(f"the sheet spends {figure(spent)} starting points, {over}"))
        yield events.Founded(self.name, self.sheet.kind, available, spent)
        yield from self._figures()
        yield from self._associates()
        yield from self._areas()
        yield from self._military()

    def _check_keys(self) -> None:
        blank = Sheet()
        for kind, keys in OWN_KEYS.items():
            if kind != self.sheet.kind:
                for key in keys:
                    if getattr(self.sheet, key) != getattr(blank, key):
                        self._fault(f"only a {kind} has this, and the sheet's kind is {self.sheet.kind}", key)
                        setattr(self.sheet, key, getattr(blank, key))

    def _features(self) -> Events:
        sheet = self.sheet
        lists = {
            "traits": ("traits", sheet.traits),
            "specialization": ("specializations", list(filter(None, [sheet.specialization]))),
            "advantages": ("advantages", sheet.advantages),
            "disadvantages": ("disadvantages", sheet.disadvantages),
            "ineptitudes": ("disadvantages", [f"Ineptitude ({text})" for text in sheet.ineptitudes]),
        }
        for key, (catalogue, texts) in lists.items():
            for text in texts:
                with self.entry(key):
                    feature = read_feature(text, self.rules, catalogue.removesuffix("s"))
                    if (own := features.catalogue_of(feature.name, self.rules)) != catalogue:
                        raise Refusal(f"{feature.name} is one of the {own}")
                    if feature in self._keys:
                        raise Refusal(f"{feature} is listed twice")
                    self._keys[feature] = key
                    yield events.FeatureChanged(self.name, feature, gained=True)

    def _advancement(self) -> Events:
        stated: dict[str, int] = {}
        for text, value in self.sheet.advancement.items():
            with self.entry("advancement", text):
                if (category := read_category(text)) in stated:
                    raise Refusal(f"{category} is listed twice")
                stated[category] = value
                least = points.starting_value(category, self.power, self.rules)[0]
                most, flaw = features.ceiling(self.power, self.rules, category)
                if value > most:
                    raise Refusal(
                        f"{category} is at most {most}{f' with {flaw}' if flaw else ''}, not {value:,}"
                    )
                if value < least:
                    raise Refusal(f"{category} starts at {least} points, and cannot be lowered to {value}")
        for category in CATEGORIES:
            value = stated.get(category, points.starting_value(category, self.power, self.rules)[0])
            yield opening(self.name, f"advancement.{category}", value)

    def _fusions(self) -> Events:
        for index, levels in enumerate(self.sheet.fusions):
            with self.entry("fusions", index):
                if (fusion := read_fusion(levels.items())).pair in self.power.fusions:
                    raise Refusal(f"{fusion.pair} are fused twice")
                yield events.Fused(self.name, fusion)
                if faults := list(fusion_faults(fusion, self.power, self.rules)):
                    raise Refusal(*faults)

    def _check_features(self) -> None:
        for each, fault in features.faults(self.power.features, self.sheet.kind, self.rules):
            self._fault(fault, self._keys[each])
        if self.moved_in:
            return
        for each, feature in features.held(self.power, self.rules):
            for fault in filter(None, self._unmet(feature)):
                self._fault(f"{each} {fault}", self._keys[each])

    def _unmet(self, feature: Feature) -> Iterator[str]:
        """What a feature asks of a sheet that this one does not give."""
        if feature.refund:
            yield points.refund_fault(feature.refund, self.power)
        if gift := feature.gift:
            magic, usual = [self.power[f"advancement.{name}"] for name in MAGIC], self.rules.advancement.start
            if sum(magic) < gift.magic or sum(n > usual for n in magic) < gift.categories:
                yield f"needs {gift.magic:,} points of magic, with {gift.categories} categories above {usual}"
        amounts = asdict(self.sheet.production) | {"people": sum(self._people().values())}
        if self.sheet.kind == "nation":
            for what, most in feature.starting_limits.items():
                if amounts[what] > most:
                    unit = "units of population and subjects" if what == "people" else what
                    yield f"allows at most {most} {unit} at the start, not {figure(amounts[what])}"
        if "homebound" in feature.effects and len(self.sheet.areas) > 1:
            yield f"allows one area, not {len(self.sheet.areas)}"

    def _people(self) -> dict[str, Decimal]:
        by = features.factors(self.power, self.rules, "population")
        return {name: features.scaled(getattr(self.sheet, name), by) for name in PEOPLES[self.sheet.kind]}

    def _figures(self) -> Events:
        bought, start = self.sheet.production, self.rules.start
        yield from self._population()
        for name, value in asdict(bought).items():
            yield opening(self.name, f"ratings.{name}", value)
        for name, months in (("wealth", start.treasury), ("ether", start.reserve)):
            step = Step("stocks", f"{getattr(bought, name):,} × {figure(months)}")
            yield opening(self.name, f"stock.{name}", getattr(bought, name) * months, step)
        for field in (*(f"stock.{name}" for name in _STOCKS), *_TALLIES):
            yield opening(self.name, field, 0)

    def _population(self) -> Events:
        """An advantage multiplies the people that are bought, and not their housing."""
        by = features.factors(self.power, self.rules, "population")
        for name in PEOPLES[self.sheet.kind]:
            written = getattr(self.sheet, name)
            if self.moved_in:  # the figure includes the multiplier
                yield opening(self.name, name, written)
                yield opening(self.name, f"housed_{name}", written // max(features.scaled(1, by), 1))
            else:
                step = Step("prices", f"{written:,} bought{features.in_words(by)}")
                yield opening(self.name, name, features.scaled(written, by), step)
                yield opening(self.name, f"housed_{name}", written)

    def _associates(self) -> Events:
        sheet = self.sheet
        for text, count in self.named("associates", sheet.associates, "host"):
            host = names.same(text, self.context.world.roster) or text
            yield opening(self.name, f"associates.{host}", count)
            if (room := hosts.room_for_associates(host, self.game)) is not None and count > room:
                share = percent(self.rules.areas.associate_share)
                self._fault(
                    f"{count:,} units are more than {share} of {host}'s population", "associates", text
                )
        if count := sum(sheet.associates.values()):
            with self.entry("associates"):
                features.require(self.power, self.rules, "associates", "have associates")
            if count > sheet.members and not self.moved_in:
                self._fault(
                    f"{count:,} units are more than the {sheet.members:,} of core members", "associates"
                )

    def _areas(self) -> Events:
        sheet, realm = self.sheet, self.power
        home = self.name or "Home"
        with self.entry("home"):
            home = self.place(sheet.home) if sheet.home else home
        if not sheet.areas:
            holds = {what: realm[field] for what, field in realm.holdings.items()}
            yield events.AreaChanged(self.name, Area(home, SAFE, self.context.turn, holds))
        else:
            totals = {what: int(realm[field]) for what, field in realm.holdings.items()}
            shares = enumerate(zip(sheet.areas, splits.split(totals, sheet.areas), strict=True))
            areas = [self._area(index, entry, share) for index, (entry, share) in shares]
            for index, area in enumerate(areas):
                if names.same(area.name, realm.areas):
                    self._fault(f"{area.name} is listed twice", "areas", index)
                yield events.AreaChanged(self.name, area)
            for fault in splits.faults(totals, areas, self.rules):
                self._fault(fault, "areas")
        if len(sheet.areas) > (most := self.rules.areas.most_at_start) and not self.moved_in:
            self._fault(f"a transtellar starts with at most {most} areas, not {len(sheet.areas)}", "areas")
        yield HomeSet(self.name, next(iter(realm.areas)))

    def _area(self, index: int, entry: AreaEntry, share: Mapping[str, int]) -> Area:
        name, risk, host = entry.name, SAFE, None
        with self.entry("areas", index):
            name = self.place(names.checked(entry.name, "area"))
            risk = read_word(entry.risk, self.rules.risks, "risk")
        with self.entry("areas", index):
            player = names.same(entry.host or "", self.context.world.roster)
            host = player or (names.checked(entry.host, "host") if entry.host else None)
            if player and risk != SAFE:
                raise Refusal(f"{name} is in a player's territory, which is always {SAFE}")
            if entry.shadow:
                features.require(self.power, self.rules, "shadow", "keep a shadow area")
            if entry.shadow and not host:
                raise Refusal('a shadow area hides in a host, as in host = "Veyra"')
        return Area(
            name, risk, self.context.turn, {what: exact(n) for what, n in share.items()}, host, entry.shadow
        )

    def _military(self) -> Events:
        sheet, realm, rules = self.sheet, self.power, self.rules
        bought, bonus = (
            sum(asdict(sheet.production).values()),
            sum(bonus_in(n, realm, rules)[0] for n in PRODUCTION),
        )
        creatures = sum(f.creatures for _, f in features.held(realm, rules)) if sheet.kind == "nation" else 0
        self.initial_production = bought + bonus + creatures
        step = Step("military", f"{bought:,} of production + a bonus of {bonus:,}")
        yield opening(self.name, "allowance.military", sheet.military)
        yield opening(self.name, "allowance.initial", bought + bonus, step)
        yield opening(self.name, "allowance.creatures", creatures, Step("military", "one month's creatures"))
        for name, text in self.named("designs", sheet.designs, "design"):
            with self.entry("designs", name):
                design = read_design(text, rules)
                designs.check_legal(design, realm, rules)
                yield from designs.record(realm, name, design, rules)
        for name, force in self.named("forces", sheet.forces, "force"):
            yield from self._force(name, force)
        for text, count in sheet.initial_production.items():
            with self.entry("initial_production", text):
                if design_name := self._design(text):
                    yield from units.begin_initial(design_name, count, None, realm, self.context)

    def _force(self, name: str, entry: ForceEntry) -> Events:
        realm, location = self.power, self.power.military.home
        with self.entry("forces", name, "location"):
            if entry.location:
                location = self.place(entry.location)
        yield ForcePlaced(self.name, name, location)
        if entry.garrison:
            yield events.GarrisonSet(self.name, name, garrison=True)
        for text, count in entry.batches.items():
            with self.entry("forces", name, "batches", text):
                if design_name := self._design(text):
                    design = realm.military.designs[design_name]
                    wild = "creature" in design.marks and design.cost * count <= realm["allowance.creatures"]
                    allowance = "creatures" if wild else "military"
                    serving = yield from units.draw_starting(design_name, count, allowance, realm, self.rules)
                    yield BatchesAdded(self.name, name, serving, realm.new_ids(self.context.turn, count))

    def _design(self, text: str) -> str | None:
        """The design that an entry names, or None if that design's own fault has been reported."""
        if names.find(text, self.sheet.designs) and not names.find(text, self.power.military.designs):
            return None
        return names.choose(text, self.power.military.designs, "design")

    def _fault(self, message: str, *path: str | int) -> None:
        self.problems += self.document.problems(Refusal(message), *path)
