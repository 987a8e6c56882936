"""This game's own sections of a report and fields of `show`, and its hints for the template."""

from collections.abc import Iterator
from typing import Any, get_args

from msgspec.structs import asdict

from turnwright.campaign.forces.display import batch_cells, batch_notes, force_details, force_notes
from turnwright.campaign.forces.state import by_design, grouped
from turnwright.campaign.reports.figures import recorded
from turnwright.common.numbers import ZERO, figure, percent
from turnwright.common.wording import goods, listed
from turnwright.reports.model import (
    Block,
    Bullets,
    Facts,
    Figure,
    Item,
    Section,
    Table,
    without_empty_columns,
)
from turnwright.systems.lords_of_ether.events import Area
from turnwright.systems.lords_of_ether.processors import civil_order, construction, features, growth
from turnwright.systems.lords_of_ether.processors.designs import elite_quota
from turnwright.systems.lords_of_ether.rulebook import (
    CATALOGUES,
    MAGIC,
    PEOPLES,
    PRODUCTION,
    TECHNOLOGY,
    Arm,
    Rules,
)
from turnwright.systems.lords_of_ether.state import LordsView, Realm

_ALLOWANCES = {
    "military": "Starting military to field",
    "initial": "Initial production to begin",
    "creatures": "Creatures to summon",
    "mercenaries": "Mercenaries to hire",
}


def details(realm: Realm, view: LordsView) -> dict[str, Any]:
    return {
        "kind": realm.kind,
        "home": realm.military.home,
        "population": realm[realm.willing],
        **{
            catalogue: [str(each) for each in realm.features if each.name in view.rules.catalogue(catalogue)]
            for catalogue in CATALOGUES
        },
        "fusions": [
            {f.technology: f.technology_level, f.magic: f.magic_level} for f in realm.fusions.values()
        ],
        "areas": {name: _without_name(area) for name, area in realm.areas.items()},
        "works": [asdict(works) for works in realm.works.values()],
        "martial_law": realm.martial_law,
        "civil_order_declined": realm.declined,
        "guests": {guest: list(places) for guest, places in realm.guests.items()},
        "designs": {
            name: asdict(each) | {"marks": list(each.marks)} for name, each in realm.military.designs.items()
        },
        "batches": by_design(realm.military.batches()),
        "forces": {
            name: force_details(force, realm) | {"garrison": force.garrison}
            for name, force in realm.military.forces.items()
        },
    }


def world_details(view: LordsView) -> dict[str, Any]:
    known = {name: list(map(str, repute.features)) for name, repute in view.world.reputes.items()}
    return {"began": view.world.began, "known_for": known}


def sections(realm: Realm, view: LordsView) -> Iterator[Block]:
    yield Section("Output", [output(realm)])
    yield Section("People", list(people(realm, view.rules)))
    works = [
        [str(each), Figure(figure(each.paid), f"works.{each.id}.paid"), each.due]
        for each in realm.works.values()
    ]
    yield Section("Under construction", [Table(["Work", "Wealth paid", "Due"], works, numeric=(1,))])
    yield Section("Advancement", list(advancement(realm)))
    guests = [Item(f"{guest} has holdings at {listed(places)}.") for guest, places in realm.guests.items()]
    yield Section("Areas", [areas(realm), Bullets(guests)])
    yield Section("Forces", list(forces(realm, view.rules)))


def reference_sections(realm: Realm, view: LordsView) -> Iterator[Block]:
    yield Section("Designs", [designs(realm)])
    named = [
        (
            catalogue.capitalize(),
            ", ".join(str(each) for each in realm.features if each.name in view.rules.catalogue(catalogue)),
        )
        for catalogue in CATALOGUES
    ]
    yield Section(
        f"The {realm.kind}", [Facts([("Home", realm.military.home), *(pair for pair in named if pair[1])])]
    )


def world_sections(view: LordsView) -> Iterator[Block]:
    reputes = view.world.reputes.items()
    yield Section(
        "Known for", [Facts([(name, listed(map(str, r.features))) for name, r in reputes if r.features])]
    )


def output(realm: Realm) -> Facts:
    fields = {
        "PP a month": "monthly.industry",
        "Wealth a month": "monthly.wealth",
        "Ether a month": "monthly.ether",
        "RP a year": "yearly_research",
    }
    return Facts([(name, recorded(realm, field)) for name, field in fields.items()])


def people(realm: Realm, rules: Rules) -> Iterator[Block]:
    rows: list[list[str]] = [
        [name.capitalize(), recorded(realm, name), recorded(realm, f"housed_{name}")]
        for name in PEOPLES[realm.kind]
        if realm[name]
    ]
    rows += (
        [f"Associates in {host}", recorded(realm, f"associates.{host}"), ""]
        for host in realm.group("associates")
    )
    yield Table(["", "Units", "Housing"], rows, numeric=(1, 2))
    due, paid, loose = (
        realm["civil_order_due"],
        realm["civil_order_paid"],
        civil_order.unguarded(realm, rules),
    )
    order = (
        f"{figure(due)} a year"
        + (f", {figure(paid)} paid" if paid else "")
        + (", declined" if realm.declined else "")
    )
    facts = {
        "Growth": growth.grows(realm, rules)
        and Figure(f"{percent(realm['growth_rate'])} a year", "growth_rate"),
        "Fertility spending": realm["fertility"] and recorded(realm, "fertility"),
        "Civil order": (due or paid) and Figure(order, "civil_order_due"),
        "Martial law": realm.martial_law and "in force",
        f"Unguarded {realm.unwilling}": loose and Figure(figure(loose), realm.unwilling),
        "Draft pool": recorded(realm, "draft_pool"),
        "Drafted": realm["drafted"] and recorded(realm, "drafted"),
    }
    yield Facts([(name, text) for name, text in facts.items() if isinstance(text, str)])


def advancement(realm: Realm) -> Iterator[Block]:
    for kind, categories in (("Technology", TECHNOLOGY), ("Magic", MAGIC)):
        rows = [[name.capitalize(), recorded(realm, f"advancement.{name}")] for name in categories]
        yield Table([kind, "Points"], rows, numeric=(1,))
    yield Bullets([Item(f"A level {each.level} fusion of {each}.") for each in realm.fusions.values()])


def areas(realm: Realm) -> Table:
    """A nation that has only its home has nothing to tell."""
    shown = realm.areas.values() if realm.kind == "transtellar" or len(realm.areas) > 1 else ()
    rows = [
        [
            area.name,
            *(
                Figure(figure(n), f"areas.{area.name}.holds.{what}") if (n := area.holds.get(what)) else ""
                for what in realm.holdings
            ),
            area.standing,
        ]
        for area in shown
    ]
    columns = ["Area", *(what.capitalize() for what in realm.holdings), "Notes"]
    return without_empty_columns(Table(columns, rows, numeric=range(1, len(columns) - 1)))


def forces(realm: Realm, rules: Rules) -> Iterator[Block]:
    rows = []
    for force in realm.military.forces.values():
        rows.append(
            [force.name, "", "", force_notes(force, realm, *(["garrison"] if force.garrison else []))]
        )
        for batches in grouped(force.batches.values()).values():
            rows.append([*batch_cells(force, batches, realm), batch_notes(batches)])
    bold = [index for index, row in enumerate(rows) if not row[1]]
    yield without_empty_columns(
        Table(["Force", "Batches", "Units", "Notes"], rows, numeric=(1, 2), bold=bold)
    )
    facts: list[tuple[str, str]] = [
        (text, Figure(f"{figure(realm[field])} PP", field))
        for name, text in _ALLOWANCES.items()
        if realm[field := f"allowance.{name}"]
    ]
    for arm in get_args(Arm):
        if (quota := elite_quota(arm, realm, rules)) is not None:
            raised = f"elite_{arm}_raised"
            left = f"{figure(max(quota - realm[raised], ZERO))} of {quota} batches left"
            facts.append((f"Elite {arm} this year", Figure(left, raised) if realm[raised] else left))
    yield Facts(facts)


def designs(realm: Realm) -> Table:
    rows = [
        [
            name,
            ", ".join([each.type, *each.marks]),
            *(
                Figure(figure(getattr(each, field)), f"designs.{name}.{field}")
                for field in ("units", "cost", "draft")
            ),
        ]
        for name, each in realm.military.designs.items()
    ]
    return Table(["Name", "Design", "Units", "PP", "Draft"], rows, numeric=(2, 3, 4))


def hints(realm: Realm, view: LordsView) -> Iterator[str]:
    rules = view.rules
    income = {name.replace("industry", "pp"): amount for name, amount in realm.group("monthly").items()}
    yield f"A month brings {goods(income) or 'nothing'}."
    if (owed := realm["civil_order_due"] - realm["civil_order_paid"]) > 0 and not realm.declined:
        yield f"Civil order will take {figure(owed)} wealth as the year ends, unless you pay it sooner in PP."
    prices = {
        name: features.scaled(
            rules.construction.prices[name],
            construction.price_factors(name, realm.military.home, realm, rules),
        )
        for name in PRODUCTION
    }
    yield f"Wealth for a point at home: {', '.join(f'{name} {figure(n)}' for name, n in prices.items())}."
    rates = {
        name: n
        for area in realm.areas.values()
        for name, n in construction.rates_at(area, realm, rules).items()
    }
    left = (f"{n:,} {name}".removesuffix(" base") for name, n in construction.left_of(rates, realm).items())
    yield f"Points left in this year's construction rate: {listed(left)}."
    if realm.military.forces:
        yield f"Your forces are {listed(realm.military.forces)}."
    if realm.military.designs:
        priced = (f"{name} ({each.cost:,} PP)" for name, each in realm.military.designs.items())
        yield f"Your designs are {listed(priced)}."
    design = next(iter(realm.military.designs), "Rifles")
    examples = {
        "expand industry 5": True,
        "research engineering 10": True,
        "design Rifles: Infantry, 3 PP": not realm.military.designs,
        f"build 2 batches of {design}": True,
        f"field 2 batches of {design}": realm["allowance.military"],
        f"begin 2 batches of {design}": realm["allowance.initial"],
        "every turn: spend 10 PP on civil order": realm["civil_order_due"],
        f"relocate {realm.military.home} to Farside": features.granting(realm, rules, "nomadic"),
        "action (40 wealth): fund a dig": True,
    }
    yield ""
    yield from (f"e.g.  {text}" for text, fits in examples.items() if fits)


def _without_name(area: Area) -> dict[str, Any]:
    return {key: value for key, value in asdict(area).items() if key != "name"}
