"""After Ether's sections of a report, and its hints for the template."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from turnwright.campaign.forces.display import batch_cells, batch_notes, force_notes
from turnwright.campaign.forces.state import grouped
from turnwright.campaign.reports.figures import recorded
from turnwright.common.numbers import figure, signed, total
from turnwright.common.wording import counted, label, listed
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
from turnwright.systems.after_ether.processors.expansion import most_points, point_price
from turnwright.systems.after_ether.processors.systems import starways_in
from turnwright.systems.after_ether.processors.upkeep import ether_for, ether_load
from turnwright.systems.after_ether.rulebook import AREAS, MARKS
from turnwright.systems.after_ether.state import EtherView, Force, Nation


def nation_sections(nation: Nation, view: EtherView) -> Iterator[Block]:
    yield Section("Expansion under way", list(_expansion(nation)))
    logistics = Figure(f"{figure(nation['load'])} of {figure(nation.rating('logistics'))}", "load")
    rows = [row for force in nation.military.forces.values() for row in _force_rows(force, nation, view)]
    columns = ["Force", "Batches", "Units", "Load", "Ether", "Notes"]
    bold = [index for index, row in enumerate(rows) if not row[1]]
    table = without_empty_columns(Table(columns, rows, numeric=(1, 2, 3, 4), bold=bold))
    yield Section("Forces", [table, Facts([("Load on logistics", logistics)] if rows else [])])


def reference_sections(nation: Nation, view: EtherView) -> Iterator[Block]:
    designs = [
        [
            name,
            str(design.blueprint),
            *(
                Figure(figure(getattr(design, field)), f"designs.{name}.{field}")
                for field in ("units", "cost", "quarters", "load")
            ),
        ]
        for name, design in nation.military.designs.items()
    ]
    yield Section(
        "Designs",
        [Table(["Name", "Design", "Units", "IP", "Quarters", "Load"], designs, numeric=range(2, 6))],
    )
    yield Section("The nation", [Facts([(name, text) for name, text in _particulars(nation) if text])])


def galaxy_sections(view: EtherView, before: EtherView | None = None) -> Iterator[Block]:
    """Given the game as it was `before`, only the places whose starways have changed are listed."""
    yield Section("NPCs", [Facts([(name, str(npc)) for name, npc in view.world.npcs.items()])])
    earlier = starways_in(before) if before else {}
    ways = [
        (here, ", ".join(f"{there} {figure(length)} GL" for there, length in ways.items()))
        for here, ways in starways_in(view).items()
        if ways != earlier.get(here)
    ]
    yield Section("Starways", [Facts(ways)])


def hints(nation: Nation, view: EtherView) -> Iterator[str]:
    rules, same_year = view.rules, nation.year == view.calendar.year(view.turn)
    for area in AREAS:
        expansion = nation.expansion.get(area)
        if (nation["stagnant_years"] and area != "logistics") or (expansion and expansion.flat):
            yield f"No more {area} can be bought this year."
            continue
        start = nation.year_start[area] if same_year else nation[f"ratings.{area}"]
        room = [
            max(most - (expansion.points if expansion else 0), 0)
            for most in most_points(start, nation, rules)
        ]
        price = point_price(area, nation["logistics_rating"], rules)
        price *= math.prod(rules.traits[name].expansion.get(area, 1) for name in nation.traits)
        bands = [
            f"{figure(n)} at ×{figure(m)}"
            for (cheaper, n), m in zip(pairwise([0, *room]), rules.expansion.multipliers, strict=True)
            if n > cheaper
        ]
        yield f"A point of {area} is {figure(price)} credits; room for {listed(bands, 'or') or 'no more'}."
    if nation.military.forces:
        yield f"Your forces are {listed(nation.military.forces)}."
    if nation.military.designs:
        prices = (f"{name} ({figure(design.cost)} IP)" for name, design in nation.military.designs.items())
        yield f"Your designs are {listed(prices)}."
    design, force = (
        next(iter(nation.military.designs), "Dogfighters"),
        next(iter(nation.military.forces), None),
    )
    yield ""
    yield "e.g.  expand logistics 10"
    yield "e.g.  design Warden: Medium Warship, +2 Armor, -Mobility"
    yield f"e.g.  build 1 batch of {design}" + (f" into {force}" if force else "")
    if force:
        yield f"e.g.  tempo {force} patrol"
    yield "e.g.  action (40 credits): hold a festival"


def _expansion(nation: Nation) -> Iterator[Block]:
    rows = [
        [
            area.capitalize() + (" (flat)" if expansion.flat else ""),
            Figure(signed(expansion.points), f"expansion.{area}.points"),
            Figure(figure(expansion.paid), f"expansion.{area}.paid"),
        ]
        for area, expansion in nation.expansion.items()
    ]
    yield Table(["Area", "At the year's end", "Credits paid"], rows, numeric=(1, 2))
    notes = {
        f"{figure(nation['ip_owed'])} IP are still owed.": nation["ip_owed"],
        "A growth token is in use this year.": nation.token_used,
    }
    yield Bullets([Item(note) for note, holds in notes.items() if holds])


def _force_rows(force: Force, nation: Nation, view: EtherView) -> Iterator[list[str]]:
    load = total(nation.military.designs[batch.design].load for batch in force.batches.values())
    ether = ether_for(ether_load(force, nation), force.rate, view.rules)
    rates = view.rules.tempo[force.tempo]
    tempo = f"{force.tempo} {force.rate}" if rates.least < rates.most else force.tempo
    path = f"forces.{force.name}"
    yield [
        force.name,
        "",
        "",
        Figure(figure(load), f"{path}.load"),
        Figure(figure(ether), f"{path}.ether") if ether else "",
        force_notes(force, nation, tempo),
    ]
    for name, batches in grouped(force.batches.values()).items():
        spells = Counter(str(each) for batch in batches for each in batch.enchantments)
        yield [
            *batch_cells(force, batches, nation),
            Figure(figure(len(batches) * nation.military.designs[name].load), f"{path}.loads.{name}"),
            "",
            batch_notes(batches, *(f"{n} with {each}" for each, n in spells.items())),
        ]


def _particulars(nation: Nation) -> Iterator[tuple[str, str]]:
    yield "Home", nation.military.home
    yield "Traits", ", ".join(nation.traits)
    aptitudes = (f"{label(name)} {signed(n)}" for name, n in nation.group("aptitudes").items() if n)
    yield "Aptitudes", Figure(", ".join(aptitudes), "aptitudes")
    yield "Logistics rating", recorded(nation, "logistics_rating")
    casters = (f"{name} (level {level})" for name, level in nation.casters.items())
    yield "Casters", Figure(", ".join(casters), "casters")
    bases = (f"{place} ({figure(points)})" for place, points in nation.group("bases").items())
    yield "Bases", Figure(", ".join(bases), "bases")
    for mark, area in MARKS.items():
        yield (
            mark.capitalize(),
            Figure(f"{figure(nation[mark])} of the {area} rating", mark) if nation[mark] else "",
        )
    yield (
        "Negative growth",
        Figure(f"{counted(years, 'year')} left", "stagnant_years")
        if (years := nation["stagnant_years"])
        else "",
    )
