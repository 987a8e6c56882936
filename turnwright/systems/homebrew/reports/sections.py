"""What a GM's own game adds to `show`, to reports and to the template."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from turnwright.common.numbers import figure
from turnwright.common.wording import heading, label
from turnwright.projections.forces import by_design, grouped
from turnwright.reports import war
from turnwright.reports.forces import batch_cells, force_details, force_notes
from turnwright.reports.model import Block, Facts, Figure, Section, Table
from turnwright.reports.standing import recorded
from turnwright.systems.homebrew.processors.building import offers
from turnwright.systems.homebrew.state import HomeBoard, Realm, held


def realm_details(realm: Realm, board: HomeBoard) -> dict[str, Any]:
    built = {name: int(count) for name, count in realm.group("items").items() if count}
    return {
        **{group: realm.group(group) for group in ("stock", "ratings", "derived", "items")},
        "home": realm.home,
        "traits": list(realm.traits),
        "places": board.world.holdings(realm.name),
        "batches": {name: n for name, n in built.items() if not _fights(name, board)}
        | by_design(realm.batches()),
        "forces": {name: force_details(force, realm) for name, force in realm.forces.items()},
        **war.power_details(realm, board.world),
    }


def _fights(item: str, board: HomeBoard) -> bool:
    return item in board.rules.items and board.rules.items[item].mob is not None


def realm_sections(realm: Realm, board: HomeBoard) -> Iterator[Block]:
    derived = [
        (heading(name), Figure(figure(value), f"derived.{name}", realm.name))
        for name, value in realm.group("derived").items()
    ]
    yield Section("Derived figures", [Facts(derived)])
    named = {"Traits": realm.traits, "Places": board.world.holdings(realm.name)}
    built = [name for name, count in realm.group("items").items() if count and not _fights(name, board)]
    holdings = [
        *((what, ", ".join(all)) for what, all in named.items() if all),
        *((name, recorded(realm, f"items.{name}")) for name in built),
    ]
    yield Section("Holdings", [Facts(holdings)])
    rows = []
    for force in realm.forces.values():
        rows.append([force.name, "", force_notes(force, realm)])
        for batches in grouped(force.batches.values()).values():
            item, count, _ = batch_cells(force, batches, realm)
            rows.append([item, count, ""])
    bold = [index for index, row in enumerate(rows) if not row[1]]
    yield Section("Forces", [Table(["Force", "Count", "Where"], rows, numeric=(1,), bold=bold)])
    yield from war.power_sections(realm, board.world)


def country_details(board: HomeBoard) -> dict[str, Any]:
    return {
        "public": figures_of(public_paths(board), board),
        "places": {place: board.world.owners.get(place) for place in board.rules.places},
        **war.world_details(board.world),
    }


def country_sections(board: HomeBoard) -> Iterator[Block]:
    yield Section("Known to all", [figures_table(public_paths(board), board)])
    rows = [[place, board.world.owners.get(place, "no one")] for place in board.rules.places]
    yield Section("Places", [Table(["Place", "Held by"], rows)])
    yield from war.world_sections(board.world)


def public_paths(board: HomeBoard) -> list[str]:
    rules = board.rules
    figures = rules.group("stock", "ratings", "derived")
    return [
        *(path for path in figures if rules.figure(path).visibility == "public"),
        *(f"items.{name}" for name, item in rules.items.items() if item.visibility == "public" and item.kept),
    ]


def figures_of(paths: Sequence[str], board: HomeBoard) -> dict[str, dict[str, Decimal]]:
    """By nation, and then by name."""
    return {
        realm.name: {path.partition(".")[2]: held(realm, path, board) for path in paths}
        for realm in board.state.in_play()
    }


def figures_table(paths: Sequence[str], board: HomeBoard) -> Table:
    def cell(realm: Realm, path: str) -> str:
        if path.startswith("secret."):
            return Figure(figure(held(realm, path, board)), path, realm.name)
        return recorded(realm, path)

    realms = board.state.in_play() if paths else []
    rows = [[realm.name, *(cell(realm, path) for path in paths)] for realm in realms]
    columns = ["Nation", *map(heading, paths)]
    return Table(columns, rows, numeric=range(1, len(columns)))


def hints(realm: Realm, board: HomeBoard) -> Iterator[str]:
    rules = board.rules
    on_offer = list(offers(realm, board))
    if on_offer:
        yield from ("", "What you can build, at today's prices:")
        yield from (f"e.g.  build 1 {name}  # {terms}" for name, terms in on_offer)
    yield ""
    if rules.land.claim and (free := [place for place in rules.places if place not in board.world.owners]):
        yield f"e.g.  claim {free[0]}"
    others = (name for name, playing in board.world.roster.items() if playing and name != realm.name)
    if rules.transfers.sendable and (other := min(others, default=None)):
        yield f"e.g.  send 10 {label(rules.transfers.sendable[0])} to {other}"
    if on_offer and rules.stock_names:
        yield f"e.g.  every turn: if {label(rules.stock_names[0])} >= 100: build 1 {on_offer[0][0]}"
    yield "e.g.  action: anything else, in your own words, for the GM to answer"
