"""The players' manual. It is made from the rules in force, so it cannot fall behind them."""

import math
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

from turnwright.campaign.custom_orders.manual import own_orders
from turnwright.campaign.map.chart import chart_of
from turnwright.common.numbers import figure, percent
from turnwright.common.toml import parse_key
from turnwright.common.toml_writing import as_file
from turnwright.common.wording import counted, heading, label, listed
from turnwright.formulas.functions import FUNCTIONS
from turnwright.reports.amounts import amounts
from turnwright.reports.model import (
    Block,
    Bullets,
    Code,
    Document,
    Facts,
    Item,
    Paragraph,
    Section,
    Table,
    without_empty_columns,
)
from turnwright.systems.homebrew import entries
from turnwright.systems.homebrew.entries import Changes, EventTable
from turnwright.systems.homebrew.reports.battles import BATTLE_FUNCTIONS, battle_rules
from turnwright.systems.homebrew.reports.chances import chances
from turnwright.systems.homebrew.reports.changes import subject
from turnwright.systems.homebrew.reports.map_manual import item_facts, marches, places
from turnwright.systems.homebrew.reports.victory import victory_rules
from turnwright.systems.homebrew.rulebook import Rules
from turnwright.systems.homebrew.state import HomeView

_SEEN_BY = {"private": "you", "public": "all", "gm": "the GM"}
_ASKS = {
    "COUNT": ("COUNT(item)", "how many you have"),
    "HAS": ("HAS(trait)", "1 if you have it, or else 0"),
    "OWNS": ("OWNS(place)", "1 if you hold it"),
    "DURING": ("DURING(turn)", "1 in that part of the year"),
    "TURN": ("TURN()", "the turn's number in its year, from 1"),
    "YEAR": ("YEAR()", "the year"),
    "PLACES": ("PLACES()", "how many places you hold"),
    "PLACE": ("PLACE(figure)", "a figure of the place in question, or how many of a building it has"),
    "TOTAL": ("TOTAL(figure)", "the same, added up over the places that you hold"),
    "DISTANCE": ("DISTANCE()", "how many borders away the place or the target in question is"),
    "AT_WAR": ("AT_WAR()", "in an order: 1 if you are at war with its target"),
    "ALLIED": ("ALLIED()", "in an order: 1 if its target is your ally"),
    "WARS": ("WARS()", "how many nations you are at war with"),
    "ALLIES": ("ALLIES()", "how many allies you have"),
    "DEALS": ("DEALS()", "how many of your deals are in force"),
    "NEIGHBOURS": ("NEIGHBOURS()", "how many nations hold land that borders yours"),
    "RANK": ("RANK(figure)", "your rank in a public figure as the turn opened, where 1 is the highest"),
    "WORLD": ("WORLD(figure)", "a public figure as the turn opened, added up over all nations"),
    **BATTLE_FUNCTIONS,
}

GUIDE = Document(
    "What a formula can say",
    [
        Facts(
            [
                ("people * 2 + 10%", "figures by name, with + - * / ^ and percentages"),
                ("grain < 0", "a test, with = <> < <= > >=; it is 1 if it holds, or else 0"),
                ("2d6 + 1, 4d6kh3, 3d6!", "dice, in what the turn itself works out"),
                ("LOOKUP(people, {0, 10, 50}, {1, 2, 4})", "by bands: 1 from 0, 2 from 10 and 4 from 50"),
                ("target.gold, amount", "in an order of your own: a figure of its target, and its {amount}"),
                *_ASKS.values(),
            ]
        ),
        Paragraph(f"These work as in a spreadsheet: {listed(FUNCTIONS)}."),
    ],
)


def manual(view: HomeView) -> Document:
    rules, noun = view.rules, view.calendar.noun
    keys = [*view.world.edited, *view.world.house_rules]
    changed = dict.fromkeys(subject(parse_key(key), rules) for key in keys)
    blocks: list[Block] = [
        *_prose(rules.about),
        Section("Your nation", list(_figures(rules))),
        Section(f"A {noun}", list(_turn(view, noun))),
        Section("What you can build", [_item(name, item, view) for name, item in rules.items.items()]),
        Section("Traits", list(_traits(rules, noun))),
        Section("Places", list(places(view))),
        Section("Events", [_events(name, table, noun) for name, table in rules.events.items()]),
        Section("War", list(_war(view))),
        Section("Winning", list(victory_rules(view))),
        Section("Your sheet", list(_sheet(rules))),
        Section("Your orders", list(_orders(view))),
        own_orders(view),
        Section("Reading the formulas", list(_key(view))),
        *(Section(title, list(_prose(text))) for title, text in rules.notes.items()),
        Section("Changed since the game began", [Bullets([Item(each) for each in changed])]),
    ]
    return Document(rules.title[:1].upper() + rules.title[1:], blocks, "The players' manual", rules.credit)


def _prose(text: str) -> Iterator[Block]:
    return (Paragraph(part.strip()) for part in re.split(r"\n\s*\n", text) if part.strip())


def _facts(pairs: Iterable[tuple[str, object]]) -> Facts:
    return Facts([(name, str(value)) for name, value in pairs if value])


def _figures(rules: Rules) -> Iterator[Block]:
    for title, groups in (("Stock", ["stock"]), ("Rating", ["ratings", "secret"])):
        rows = []
        for path in rules.group(*groups):
            terms = rules.figure(path)
            seen = "all" if rules.books.open and terms.visibility != "gm" else _SEEN_BY[terms.visibility]
            bounds = [
                f"at {end} {bound}" for end, bound in (("least", terms.min), ("most", terms.max)) if bound
            ]
            rows.append([heading(path), figure(terms.start), listed(bounds), seen, terms.text])
        yield without_empty_columns(Table([title, "Start", "Limits", "Seen by", "Notes"], rows, numeric=(1,)))
    rows = [
        [heading(name), formula.text, rules.figure(name).text] for name, formula in rules.formulas.items()
    ]
    yield without_empty_columns(Table(["Derived figure", "Is always", "Notes"], rows))


def _turn(view: HomeView, noun: str) -> Iterator[Block]:
    def formulas(changes: Changes) -> str:
        return "\n".join(f"{label(name)} changes by {formula}" for name, formula in changes.items())

    rules, has_places = view.rules, bool(chart_of(view).layout.places)
    items = rules.items.values()
    yields = has_places or any(i.each_turn for i in items) or any(t.each_turn for t in rules.traits.values())
    limited = any(rules.figure(name).min or rules.figure(name).max for name in rules.stock_names)
    steps = [
        ("What you hold brings in its yield.", "", yields),
        ("These apply, from the top:", formulas(rules.each_turn), rules.each_turn),
        ("Upkeep is paid.", "", any(item.upkeep for item in items)),
        ("Your orders are carried out, from the top. One that you cannot pay for is refused.", "", True),
        (f"What was sent arrives{', and places change hands' if has_places else ''}.", "", True),
        ("This game's own orders are settled, all at once.", "", rules.orders),
        ("What is finished is delivered.", "", rules.items),
        ("Forces move.", "", any(item.mob for item in items)),
        ("Enemies that stand together fight.", "", rules.battle.decided_by != "gm"),
        ("Events are rolled.", "", rules.events),
        (f"If it is {rules.parts[-1]}, the year ends:", formulas(rules.each_year), rules.each_year),
        ("Stocks are brought within their limits.", "", limited),
    ]
    yield Paragraph(f"A year has {counted(len(rules.parts), noun)}: {listed(rules.parts)}. In each:")
    yield Bullets([Item(text, detail) for text, detail, applies in steps if applies])


def _item(name: str, item: entries.Item, view: HomeView) -> Section:
    noun = view.calendar.noun
    upkeep = amounts(item.upkeep)
    if item.unpaid == "lost":
        upkeep += "; it is lost if you cannot pay"
    fights = ""
    if mob := item.mob:
        bonuses = (f"{what} bonus {n}" for what, n in (("damage", mob.damage), ("armour", mob.armor)) if n)
        fights = f"{mob.type}, with {listed([f'power {mob.power}', *bonuses])}"
    turns = item.turns.text
    facts = [
        ("Cost", amounts(item.cost) or "nothing"),
        ("Takes", counted(int(turns), noun) if turns.isdecimal() else f"({turns}) {noun}s"),
        ("Requires", listed([*item.requires, *([item.when.text] if item.when else [])])),
        ("At most", item.limit and item.limit.text + ("" if item.kept else " at a time")),
        ("Gives", amounts(item.gives, signs=True)),
        (f"Each {noun}", amounts(item.each_turn, signs=True)),
        ("Upkeep", item.upkeep and upkeep),
        ("Fights as", fights),
        *item_facts(item, view),
        ("Seen by", item.visibility == "public" and "all"),
    ]
    return Section(name, [*_prose(item.text), _facts(facts)])


def _traits(rules: Rules, noun: str) -> Iterator[Block]:
    if rules.traits and rules.trait_points is not None:
        yield Paragraph(f"You have {counted(rules.trait_points, 'point')} to spend. A drawback adds to them.")
    rows = []
    for name, trait in rules.traits.items():
        effects = [
            trait.text,
            trait.gives and f"Once: {amounts(trait.gives, signs=True)}.",
            trait.each_turn and f"Each {noun}: {amounts(trait.each_turn, signs=True)}.",
            trait.excludes and f"Not with {listed(trait.excludes, 'or')}.",
        ]
        points = "earned" if trait.earned else str(trait.points) * (rules.trait_points is not None)
        rows.append([name, points, " ".join(str(effect) for effect in effects if effect)])
    yield without_empty_columns(Table(["Trait", "Points", "Effect"], rows, numeric=(1,)))


def _events(name: str, table: EventTable, noun: str) -> Section:
    odds, rows = chances(table.roll), []
    for outcome, result in table.results.items():
        share = sum((p for total, p in (odds or {}).items() if result.covers(math.floor(total))), Fraction(0))
        chance = percent(round(Decimal(share.numerator) / share.denominator, 3)) if odds else ""
        effects = [amounts(result.gives, signs=True), *(f"the trait {trait}" for trait in result.grants)]
        rows.append([result.in_words, chance, outcome, "; ".join(filter(None, effects))])
    when = f"in each {noun} when {table.when}" if table.when else f"every {noun}"
    who = "All nations share one roll of" if table.shared else "Each nation rolls"
    told = " Everyone hears the result." if table.visibility == "public" else ""
    results = without_empty_columns(Table(["Roll", "Chance", "Result", "Effect"], rows, numeric=(1,)))
    return Section(name, [*_prose(table.text), Paragraph(f"{who} {table.roll}, {when}.{told}"), results])


def _war(view: HomeView) -> Iterator[Block]:
    rules = view.rules
    if any(item.mob for item in rules.items.values()):
        travel = "" if chart_of(view).has_borders else ", and a force reaches any place in one turn"
        yield Paragraph(f"What fights serves in a force{travel}.")
        yield from battle_rules(rules.battle)
        yield from marches(view)


def _sheet(rules: Rules) -> Iterator[Block]:
    sheet: dict[str, object] = {"name": "Your nation"}
    if choices := [name for name, trait in rules.traits.items() if not trait.earned]:
        sheet["traits"] = [min(choices, key=lambda name: abs(rules.traits[name].points))]
    for group in filter(rules.group, ("ratings", "stock")):
        figures = ((path.partition(".")[2], rules.figure(path).start) for path in rules.group(group))
        sheet[group] = {name: Decimal(f"{start:f}") for name, start in figures}  # 1000, never 1E+3
    yield Paragraph("Send the GM a sheet like this. A figure that you leave out has its starting value.")
    yield Code(as_file(sheet).rstrip())


def _orders(view: HomeView) -> Iterator[Block]:
    rules, chart = view.rules, chart_of(view)
    stock, item = label(next(iter(rules.stock_names), "")), next(iter(rules.items), "")
    sendable, building = (
        label(next(iter(rules.transfers.sendable), "")),
        next((name for name, each in rules.items.items() if each.per_place), ""),
    )
    place = next((name for name, each in chart.layout.places.items() if not each.is_sea), "")
    fighter = next((name for name, each in rules.items.items() if each.mob), "")
    how_it_goes = "By the cheapest route." if chart.has_borders else "A nation's home goes by its name."
    examples = [
        (item, f"build 1 {item}", "Paid now, and delivered at the end of its last turn."),
        (item, f"cancel 1 {item}", "Stops the work. Nothing is refunded."),
        (sendable, f"send 10 {sendable} to NATION", "It arrives once everyone has acted."),
        (
            sendable,
            f"lend NATION 50 {sendable} for 15 {sendable} a turn for 4 turns",
            "A deal. So is `offer`, to trade.",
        ),
        (True, "accept deal from NATION", "Both pay, or neither. Also `decline`, `end` and `break`."),
        (place and rules.land.claim, f"claim {place}", "See Places."),
        (place, f"cede {place} to NATION", "Gives a place away."),
        (place and building, f"build 1 {building} at {place}", "Without `at`, it stands at your home."),
        (place, "colour #c75a52", "Your colour on the map."),
        (
            chart.has_borders and rules.land.shared_sight == "by order",
            "share sight with NATION",
            "For an ally.",
        ),
        (fighter, "form First Army", "An empty force, at your home."),
        (fighter, f"build 1 {fighter} into First Army", "Without `into`, it joins the Reserve."),
        (fighter, f"transfer 1 {fighter} from Reserve to First Army", "Between forces in one place."),
        (fighter, f"move First Army to {place or 'NATION'}", how_it_goes),
        (fighter, f"scrap 1 {fighter}", "Ends its upkeep."),
        (True, "declare war on NATION", "Also `offer peace to` and `offer alliance to`."),
        (item and stock, f"if {stock} >= 100: build 1 {item}", "Skipped if the test fails."),
        (item, f"every turn: build 1 {item}", "Stands until you cancel it."),
        (True, "action: send an envoy south", "Anything else, for the GM to answer."),
    ]
    yield Paragraph("Write one order a line. Check them before the deadline, and see what they would do.")
    yield Table(["Order", "What it does"], [[order, what] for applies, order, what in examples if applies])


def _key(view: HomeView) -> Iterator[Block]:
    battle = view.rules.battle
    in_battle = [battle.strength.text, battle.losses.text] if battle.decided_by == "formula" else []
    text = " ".join([view.world.rulebook, *view.world.house_rules.values(), *in_battle]).upper()
    yield Paragraph("They read as in a spreadsheet. A name stands for that figure of yours, and 2d6 is dice.")
    yield Facts([meaning for function, meaning in _ASKS.items() if f"{function}(" in text])
