"""What the players' manual says of the map."""

from collections.abc import Iterator

from turnwright.campaign.map.chart import chart_of
from turnwright.common.numbers import figure
from turnwright.common.wording import counted, listed
from turnwright.reports.amounts import amounts
from turnwright.reports.model import Block, Paragraph, Table, without_empty_columns
from turnwright.systems.homebrew.entries import Item, Land
from turnwright.systems.homebrew.geography import way_of_travel
from turnwright.systems.homebrew.state import HomeView

_TIES = {
    "refund": "neither takes it",
    "dice": "dice decide",
    "smallest": "the nation with the fewest places takes it",
    "gm": "the GM decides",
}


def places(view: HomeView) -> Iterator[Block]:
    rules, noun, chart = view.rules, view.calendar.noun, chart_of(view)
    if not chart.layout.places:
        return
    if rules.land.claim:
        yield Paragraph(" ".join(_claims(rules.land, noun, chart.has_borders)))
    if rules.land.yields:
        yield Paragraph(
            f"Each {noun}, every place that you hold gives {amounts(rules.land.yields, signs=True)}."
        )
    terrains = [
        [name, str(each.move), f"+{each.siege}" if each.siege else "", amounts(each.yields, signs=True)]
        for name, each in rules.terrain.items()
    ]
    yield without_empty_columns(Table(["Terrain", "Points to enter", "Siege", f"Each {noun}"], terrains))
    rows = []
    for name, entry in rules.places.items():
        if place := chart.known(name):
            there = chart.layout.places[place]
            terrain = there.terrain if chart.has_borders else ""
            figures = ", ".join(f"{what} {figure(value)}" for what, value in there.figures.items())
            borders = ", ".join(sorted(chart.layout.neighbours[place]))
            rows.append(
                [place, terrain, figures, borders, amounts(entry.yields, signs=True), entry.owner, entry.text]
            )
    columns = ["Place", "Terrain", "Figures", "Borders", f"Each {noun}", "First owner", "Notes"]
    yield without_empty_columns(Table(columns, rows))


def _claims(land: Land, noun: str, has_borders: bool) -> Iterator[str]:
    often = f"Once a {noun}" if land.claims.text == "1" else f"Up to {land.claims} times a {noun}"
    yield f"{often} you may claim a place that no one holds, paying {amounts(land.claim)}."
    if has_borders:
        near = "border" if land.reach == 1 else f"be within {land.reach} borders of"
        yield f"It must {near} a place that you hold or have claimed on a line above, if you have any."
    if land.contest:
        yield f"If a rival claims it too, the highest {land.contest} takes it. On a tie, {_TIES[land.ties]}."
    else:
        yield f"If a rival claims it too, {_TIES[land.ties]}."
    yield "A claim that fails is refunded."


def item_facts(item: Item, view: HomeView) -> Iterator[tuple[str, str]]:
    chart = chart_of(view)
    if item.mob and chart.has_borders:
        way = way_of_travel(item)
        yield "Speed", f"{item.speed}, by {way}" if chart.has_sea else item.speed.text
        if chart.has_sea and way == "sea":
            yield "Carries", counted(item.carries, "item")
    if item.per_place:
        ground = f" of {listed(item.terrain, 'or')}" if item.terrain else ""
        yield "Stands in", f"a place{ground}, which may have {item.per_place:,}. It goes with the place."
        if item.siege:
            yield "Adds to a siege", counted(item.siege, view.calendar.noun)


def marches(view: HomeView) -> Iterator[Block]:
    land, chart = view.rules.land, chart_of(view)
    if chart.has_borders:
        yield Paragraph(
            "Each turn a force gets its slowest item's speed in points, and spends them to enter places. It "
            "takes the cheapest route, and keeps unspent points while it travels. It stops where it meets an "
            "enemy, and if beaten it retreats across a border."
        )
        if chart.has_sea:
            yield Paragraph(
                "An army crosses the sea by a strait, or in one force with ships that can carry it."
            )
        reach = f"within {counted(land.sight, 'border')} of" if land.sight else "in"
        yield Paragraph(
            f"You see the forces {reach} your places and forces." if land.fog else "All see all forces."
        )
    if chart.layout.places and land.conquest:
        stay = "a whole turn" if land.siege == 1 else counted(land.siege, "whole turn")
        how = f"by standing there unopposed for {stay}" if land.siege else "as it arrives there unopposed"
        yield Paragraph(f"A force takes an enemy's place {how}.")
