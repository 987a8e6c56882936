"""A sheet, priced item by item and ready to post."""

from collections.abc import Iterator

from msgspec.structs import asdict

from turnwright.campaign.projects.display import project_section
from turnwright.common import limits
from turnwright.common.numbers import exact, figure
from turnwright.common.toml import Document as Toml
from turnwright.reports.model import Block, Bullets, Document, Facts, Item, Paragraph, Section, Table
from turnwright.systems import Appraisal
from turnwright.systems.lords_of_ether.events import Held
from turnwright.systems.lords_of_ether.processors.derived import derived
from turnwright.systems.lords_of_ether.processors.features import held
from turnwright.systems.lords_of_ether.processors.founding import Creation
from turnwright.systems.lords_of_ether.processors.growth import grows
from turnwright.systems.lords_of_ether.processors.points import Bill, PricedChoice
from turnwright.systems.lords_of_ether.processors.units import forecast
from turnwright.systems.lords_of_ether.reports import sections
from turnwright.systems.lords_of_ether.rulebook import Feature
from turnwright.systems.lords_of_ether.state import LordsContext


def appraise(document: Toml, context: LordsContext) -> Appraisal:
    name = document.get("name")
    creation = Creation(
        document, " ".join(name.split())[: limits.NAME_LENGTH] if isinstance(name, str) else "", context
    )
    creation.tried()
    realm, bill, view = creation.power, creation.bill, creation.context
    realm.figures |= {field: value for field, (value, _) in derived(realm, view).items()}
    left = exact(bill.available - bill.spent)
    data = {
        "name": realm.name,
        "kind": realm.kind,
        "points": {
            "available": bill.available,
            "spent": bill.spent,
            "left": left,
            "gains": [asdict(entry) for entry in bill.gains],
            "costs": [asdict(entry) for entry in bill.costs],
        },
        **{group: realm.group(group) for group in ("monthly", "stock", "advancement", "allowance")},
        **{field: realm[field] for field in ("yearly_research", "draft_pool", "drafted", "civil_order_due")},
        "population": realm[realm.willing],
        "initial_production": creation.initial_production,
        **({"growth_rate": realm["growth_rate"]} if grows(realm, view.rules) else {}),
    }
    balance = f"{figure(left)} left" if left >= 0 else f"{figure(-left)} over"
    points = f"{figure(bill.spent)} of {figure(bill.available)} SP spent, {balance}"
    subtitle = f"A {realm.kind} of {view.rules.title}: {points}."
    page = Document(realm.name or "No name yet", list(_blocks(creation)), subtitle)
    return Appraisal(data, page, creation.problems)


def _blocks(creation: Creation) -> Iterator[Block]:
    realm, rules = creation.power, creation.rules
    if creation.sheet.about:
        yield Paragraph(creation.sheet.about.strip())
    yield Section("Starting points", [_bill(creation.bill)])
    told = [Item(str(each), feature.text + _remark(each, feature)) for each, feature in held(realm, rules)]
    yield Section("Character", [Bullets(told)])
    yield Section("Advancement", list(sections.advancement(realm)))
    yield Section("People", list(sections.people(realm, rules)))
    creatures = realm["allowance.creatures"]
    share = f", of which {figure(creatures)} are left for creatures" if creatures else ""
    opening = [
        ("Treasury", figure(realm["stock.wealth"])),
        ("Ether reserve", figure(realm["stock.ether"])),
        ("Initial production", f"{creation.initial_production:,} PP{share}"),
    ]
    yield Section("Production", [Facts([*sections.output(realm).pairs, *opening])])
    yield Section("Areas", [sections.areas(realm)])
    yield Section("Forces", list(sections.forces(realm, rules)))
    yield project_section(realm, forecast(realm, creation.context), creation.context.calendar.noun)
    yield Section("Designs", [sections.designs(realm)])


def _remark(each: Held, feature: Feature) -> str:
    if "special_relationship" in feature.effects and not each.choice:
        return f" It names none, so it changes no price: write `{each.name} (GROUP, POWER)`."
    return " The GM judges its effect." if feature.is_judged else ""


def _bill(bill: Bill) -> Table:
    def rows(entries: list[PricedChoice]) -> list[list[str]]:
        return [[entry.item, entry.working, figure(entry.points)] for entry in entries]

    gains = [*rows(bill.gains), ["Available", "", figure(bill.available)]]
    lines = [
        *gains,
        *rows(bill.costs),
        ["Spent", "", figure(bill.spent)],
        ["Left", "", figure(bill.available - bill.spent)],
    ]
    return Table(
        ["Item", "", "SP"], lines, numeric=(2,), bold=(len(gains) - 1, len(lines) - 2, len(lines) - 1)
    )
