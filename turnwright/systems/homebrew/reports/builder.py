"""A nation's sheet as a form, made from the GM's own rulebook."""

from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.state import owners_of
from turnwright.common.numbers import figure
from turnwright.common.wording import counted, heading
from turnwright.reports.builder import Choice, FormField, Group, Number, Option, Picks, Text, forces, options
from turnwright.systems.homebrew.geography import first_owners
from turnwright.systems.homebrew.rulebook import Rules
from turnwright.systems.homebrew.state import HomeView


def form(view: HomeView) -> list[FormField]:
    """What the rulebook does not have is left out, and so is what the GM keeps from a nation."""
    rules = view.rules
    kept = {name: item for name, item in rules.items.items() if item.kept}
    chart, owners = chart_of(view), owners_of(view.world)
    promised, texts = first_owners(rules, chart), {chart.known(n): p.text for n, p in rules.places.items()}
    land = [name for name, place in chart.layout.places.items() if not place.is_sea]
    free = [Option(name, texts.get(name, "")) for name in land if name not in promised and name not in owners]
    groups = [
        Group("", "The nation", [Text("name", "Name"), Text("home", "Home", suggestions=land)]),
        Group("ratings", "Ratings", _figures("ratings", rules)),
        Group("stock", "Stock", _figures("stock", rules)),
        Group(
            "items",
            "Already built",
            [Number(name, name, hint=item.text) for name, item in kept.items() if not item.mob],
        ),
    ]
    picks = [_traits(rules), Picks("places", "Places", free)]
    fields: list[FormField] = [
        *(each for each in groups if each.fields),
        *(each for each in picks if each.options),
    ]
    if fighters := [name for name, item in kept.items() if item.mob]:
        fields.append(forces(Choice("", "Item", options(*fighters)), key="items"))
    return fields


def _figures(group: str, rules: Rules) -> list[FormField]:
    terms = {path: rules.figure(path) for path in rules.group(group)}
    return [
        Number(path.partition(".")[2], heading(path), figure(each.start), signed=True, hint=each.text)
        for path, each in terms.items()
    ]


def _traits(rules: Rules) -> Picks:
    allowed = rules.trait_points
    offered = [
        Option(name, trait.text, "" if allowed is None else counted(trait.points, "point"))
        for name, trait in rules.traits.items()
        if not trait.earned
    ]
    return Picks(
        "traits", "Traits", offered, hint="" if allowed is None else f"Up to {counted(allowed, 'point')}."
    )
