"""What a GM's own game adds to `show`, to reports and to the template."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from turnwright.campaign.forces.display import batch_cells, force_details, force_notes
from turnwright.campaign.forces.state import by_design, grouped
from turnwright.campaign.map.claims import claimable
from turnwright.campaign.map.display import owner_of_each
from turnwright.campaign.map.state import holdings_of
from turnwright.campaign.reports.figures import recorded
from turnwright.common.numbers import figure
from turnwright.common.wording import heading, label
from turnwright.reports.model import Block, Facts, Figure, Section, Table
from turnwright.systems.homebrew.events import so_many
from turnwright.systems.homebrew.processors.building import offers
from turnwright.systems.homebrew.state import HomeView, Realm, held


def realm_details(realm: Realm, view: HomeView) -> dict[str, Any]:
    built = {name: int(count) for name, count in realm.group("items").items() if count}
    return {
        **{group: realm.group(group) for group in ("stock", "ratings", "derived", "items")},
        "home": realm.military.home,
        "traits": list(realm.traits),
        "places": list(holdings_of(view.world, realm.name)),
        **(
            {"buildings": {place: dict(items) for place, items in realm.buildings.items()}}
            if realm.buildings
            else {}
        ),
        "batches": {name: n for name, n in built.items() if not _fights(name, view)}
        | by_design(realm.military.batches()),
        "forces": {name: force_details(force, realm) for name, force in realm.military.forces.items()},
    }


def _fights(item: str, view: HomeView) -> bool:
    return item in view.rules.items and view.rules.items[item].mob is not None


def realm_sections(realm: Realm, view: HomeView) -> Iterator[Block]:
    derived = [
        (heading(name), Figure(figure(value), f"derived.{name}", realm.name))
        for name, value in realm.group("derived").items()
    ]
    yield Section("Derived figures", [Facts(derived)])
    built = [name for name, count in realm.group("items").items() if count and not _fights(name, view)]
    holdings = [
        *([("Traits", ", ".join(realm.traits))] if realm.traits else []),
        *((name, recorded(realm, f"items.{name}")) for name in built),
        *(
            (f"At {place}", ", ".join(so_many(count, name) for name, count in items.items()))
            for place, items in realm.buildings.items()
        ),
    ]
    yield Section("Holdings", [Facts(holdings)])
    rows = []
    for force in realm.military.forces.values():
        rows.append([force.name, "", force_notes(force, realm)])
        for batches in grouped(force.batches.values()).values():
            item, count, _ = batch_cells(force, batches, realm)
            rows.append([item, count, ""])
    bold = [index for index, row in enumerate(rows) if not row[1]]
    yield Section("Forces", [Table(["Force", "Count", "Where"], rows, numeric=(1,), bold=bold)])


def country_details(view: HomeView) -> dict[str, Any]:
    return {
        "public": figures_of(public_paths(view), view),
        "places": owner_of_each(view),
    }


def country_sections(view: HomeView) -> Iterator[Block]:
    yield Section("Known to all", [figures_table(public_paths(view), view)])


def public_paths(view: HomeView) -> list[str]:
    rules = view.rules
    figures = rules.group("stock", "ratings", "derived")
    return [
        *(path for path in figures if rules.figure(path).visibility == "public"),
        *(f"items.{name}" for name, item in rules.items.items() if item.visibility == "public" and item.kept),
    ]


def figures_of(paths: Sequence[str], view: HomeView) -> dict[str, dict[str, Decimal]]:
    """By nation, and then by name."""
    return {
        realm.name: {path.partition(".")[2]: held(realm, path, view) for path in paths}
        for realm in view.state.in_play()
    }


def figures_table(paths: Sequence[str], view: HomeView) -> Table:
    def cell(realm: Realm, path: str) -> str:
        if path.startswith("secret."):
            return Figure(figure(held(realm, path, view)), path, realm.name)
        return recorded(realm, path)

    realms = view.state.in_play() if paths else []
    rows = [[realm.name, *(cell(realm, path) for path in paths)] for realm in realms]
    columns = ["Nation", *map(heading, paths)]
    return Table(columns, rows, numeric=range(1, len(columns)))


def hints(realm: Realm, view: HomeView) -> Iterator[str]:
    rules = view.rules
    on_offer = list(offers(realm, view))
    if on_offer:
        yield from ("", "What you can build, at today's prices:")
        yield from (f"e.g.  build 1 {name}  # {terms}" for name, terms in on_offer)
    yield ""
    if rules.land.claim and (free := claimable(realm.name, view)):
        yield f"e.g.  claim {free[0]}"
    others = view.world.playing(but=realm.name)
    if rules.transfers.sendable and (other := min(others, default=None)):
        yield f"e.g.  send 10 {label(rules.transfers.sendable[0])} to {other}"
    if on_offer and rules.stock_names:
        yield f"e.g.  every turn: if {label(rules.stock_names[0])} >= 100: build 1 {on_offer[0][0]}"
    yield "e.g.  action: anything else, in your own words, for the GM to answer"
