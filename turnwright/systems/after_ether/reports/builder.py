"""A nation's sheet as a form."""

from turnwright.campaign.map.chart import chart_of
from turnwright.common.wording import heading
from turnwright.reports.builder import (
    Choice,
    FormField,
    Group,
    Named,
    Number,
    Option,
    Picks,
    Rows,
    Text,
    forces,
    options,
)
from turnwright.systems.after_ether.rulebook import IDLE
from turnwright.systems.after_ether.sheet import Ratings
from turnwright.systems.after_ether.state import EtherView


def form(view: EtherView) -> list[FormField]:
    rules, name = view.rules, [Text("", "Name")]
    stock = [Number(each, heading(each), signed=True) for each in ("credits", "ether", "influence")]
    traits = [Option(each, trait.text) for each, trait in sorted(rules.traits.items())]
    aptitudes = [Number(each, heading(each), signed=True) for each in (*rules.aptitudes, "production")]
    particulars = [
        Number("logistics_rating", "Logistics rating", "1"),
        Number("growth", "Growth", signed=True, hint="Growth tokens, or below 0 years without growth"),
        Number("fabricators", "Fabricators", hint="Part of industry"),
        Number("nodes", "Nodes", hint="Part of ether"),
    ]
    design = Text("design", "Design or unit type", suggestions=list(rules.units), suggested_by=["designs"])
    project: list[FormField] = [
        design,
        Number("batches", "Batches", "1"),
        Number("paid", "IP paid into each"),
        Text("into", "Force that it joins", suggested_by=["forces"]),
    ]
    return [
        Group(
            "",
            "The nation",
            [
                Text("name", "Name"),
                Text("home", "Home system", suggestions=list(chart_of(view).layout.places)),
            ],
        ),
        Group("ratings", "Ratings", [Number(each, heading(each)) for each in Ratings.__struct_fields__]),
        Group("stock", "Stock", stock),
        Group("", "Particulars", particulars),
        Picks("traits", "Traits", traits),
        Group("aptitudes", "Aptitudes", aptitudes),
        Named("designs", "Designs", "a design", name, Text("", "Design", "Small Warship, +Weaponry, +Armor")),
        forces(design, Choice("tempo", "Tempo", options(*rules.tempo), IDLE)),
        Rows("projects", "Projects under way", "a project", Group("", "", project)),
        Named("casters", "Casters", "a caster", name, Number("", "Level", "1")),
        Named("bases", "Bases", "a base", [Text("", "Place")], Number("", "Logistics")),
        Named("tracks", "Tracks", "a track", name, Number("", "Balance", signed=True)),
    ]
