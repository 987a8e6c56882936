"""The sheet as a form, with this game's prices."""

from collections.abc import Iterator
from decimal import Decimal

from turnwright.common.numbers import figure, percent, round_half_up
from turnwright.common.wording import listed
from turnwright.reports.builder import (
    Choice,
    Flag,
    FormField,
    Group,
    Named,
    Number,
    Option,
    Picks,
    Rows,
    Text,
    When,
    forces,
    options,
)
from turnwright.systems.lords_of_ether.rulebook import (
    CATEGORIES,
    KINDS,
    LEVEL,
    MAGIC,
    MEMBERS,
    PEOPLES,
    PRODUCTION,
    TECHNOLOGY,
    Feature,
    Kind,
    Rules,
)
from turnwright.systems.lords_of_ether.state import LordsView

_NATION, _TRANSTELLAR = ("kind", "nation"), ("kind", "transtellar")
_ASKS = {"powers": "The group, and the powers in it", "words": "Which, or what"}


def form(view: LordsView) -> list[FormField]:
    rules, players = view.rules, list(view.world.roster)
    specializations = [Option(""), *_options("specializations", rules)]
    return [
        Group(
            "",
            "The power",
            [
                Choice("kind", "Kind", options(*KINDS)),
                Text("name", "Name"),
                Text("home", "Home system", when=_NATION),
                Text("about", "Description", style="prose"),
            ],
        ),
        Picks(
            "traits",
            "Traits",
            _options("traits", rules),
            hint=f"Up to {rules.start.traits}, for nothing.",
            when=_TRANSTELLAR,
        ),
        Group("", "People", [*_people("nation", rules), *_people("transtellar", rules)]),
        Named(
            "associates",
            "Associates",
            "a host",
            [Text("", "Host nation", suggestions=players)],
            Number("", "Units"),
            hint=f"{figure(rules.transtellar.prices['associates'])} SP a unit, for the Networked.",
            when=_TRANSTELLAR,
        ),
        Group(
            "",
            "Specialization",
            [Choice("specialization", "At most one", specializations)],
            when=_TRANSTELLAR,
        ),
        _production(rules),
        _advancement(rules),
        _ineptitudes(rules),
        _fusions(rules),
        _areas(rules, players),
        Picks("advantages", "Advantages", _options("advantages", rules)),
        Picks("disadvantages", "Disadvantages", _options("disadvantages", rules)),
        *_military(rules),
    ]


def _people(kind: Kind, rules: Rules) -> Iterator[FormField]:
    for name in PEOPLES[kind]:
        yield Number(
            name,
            name.capitalize(),
            hint=f"{figure(rules.of(kind).prices[name])} SP a unit",
            when=("kind", kind),
        )


def _production(rules: Rules) -> FormField:
    fields = []
    for name in PRODUCTION:
        usual, own = rules.nation.prices[name], rules.transtellar.prices[name]
        hint = f"{figure(usual)} SP a point" + (
            f", or {figure(own)} for a transtellar" if own != usual else ""
        )
        fields.append(Number(name, name.capitalize(), hint=hint))
    return Group("production", "Production", fields)


def _advancement(rules: Rules) -> FormField:
    own = rules.advancement
    hint = (
        f"1 SP buys {own.per_starting_point} points above {own.start}, up to {own.most}. A level is {LEVEL}."
    )
    fields = [Number(name, name.capitalize(), str(own.start)) for name in CATEGORIES]
    return Group("advancement", "Advancement", fields, hint=hint)


def _ineptitudes(rules: Rules) -> FormField:
    flaw = rules.disadvantages["Ineptitude"]
    price = f"+{figure(flaw.price)} SP"
    return Picks(
        "ineptitudes", "Ineptitudes", [Option(name, price=price) for name in CATEGORIES], hint=flaw.text
    )


def _fusions(rules: Rules) -> FormField:
    names = [Choice("", "Technology", options(*TECHNOLOGY)), Choice("", "Magic", options(*MAGIC))]
    price = figure(round_half_up(Decimal(LEVEL) / rules.advancement.per_starting_point, 2))
    gap = rules.advancement.fusion_gap
    hint = f"{price} SP a level, of two levels that you own and that are at most {gap} apart."
    return Rows(
        "fusions", "Fusions", "a fusion", Named("", "", "level", names, Number("", "Level")), hint=hint
    )


def _areas(rules: Rules, players: list[str]) -> FormField:
    fields: list[FormField] = [
        Text("name", "Place"),
        Choice("risk", "Risk", [Option(name, risk.text) for name, risk in rules.risks.items()]),
        Text("host", "Host, if any", suggestions=players),
        Flag("shadow", "Hidden from its host"),
        *(Number(name, name.capitalize(), "even") for name in (*PEOPLES["transtellar"], *PRODUCTION)),
    ]
    price, most = figure(rules.transtellar.prices["area"]), rules.areas.most_at_start
    hint = f"Up to {most}. The first is free, each other {price} SP. Leave the shares empty to split evenly."
    return Rows("areas", "Areas of influence", "an area", Group("", "", fields), hint=hint, when=_TRANSTELLAR)


def _military(rules: Rules) -> Iterator[FormField]:
    pp = Number("military", "Production points", hint=f"1 SP buys {rules.start.pp_per_point}")
    yield Group("", "Military", [pp], hint="What you give to no force here, you can field in play.")
    hint = (
        f"A type and a price, and if you wish a size, a draft and marks. The types are {listed(rules.units)}."
    )
    design = Text("", "Design", "Vehicles, 6 PP, draft 1,000")
    yield Named("designs", "Designs", "a design", [Text("", "Name")], design, hint=hint)
    name, done = Text("", "Design", suggested_by=["designs"]), percent(rules.start.initial_done)
    yield forces(name, Flag("garrison", "Garrison"))
    hint = f"Batches that start {done} done, worth up to your production and bonus."
    yield Named(
        "initial_production", "Initial production", "batches", [name], Number("", "Batches", "1"), hint=hint
    )


def _options(catalogue: str, rules: Rules) -> list[Option]:
    """Ineptitudes have a list of their own, and what is only a ruling is the GM's to grant."""
    return [
        Option(
            f"{name} ({kind})" if kind else name,
            _text(feature),
            _price(catalogue, feature),
            _when(feature),
            _ASKS.get(feature.choice or "", ""),
        )
        for name, feature in sorted(rules.catalogue(catalogue).items())
        if feature.choice != "category" and not (feature.ruling and not feature.price)
        for kind in (MEMBERS if feature.choice == "members" else [""])
    ]


def _text(feature: Feature) -> str:
    notes = [feature.text]
    if feature.needs:
        notes.append(f"A transtellar needs {feature.needs}.")
    for price in dict.fromkeys(feature.price_with.values()):
        others = (name for name, each in feature.price_with.items() if each == price)
        notes.append(f"{figure(price)} SP with {listed(others, 'or')}.")
    return " ".join(notes)


def _price(catalogue: str, feature: Feature) -> str:
    if feature.refund:
        return "varies"
    sign = "+" if catalogue == "disadvantages" else ""
    return f"{sign}{figure(feature.price)} SP" if feature.price else ""


def _when(feature: Feature) -> When | None:
    return ("kind", feature.only) if feature.only else None
