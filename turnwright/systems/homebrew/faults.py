"""What is wrong with a rulebook that its types cannot show. Every name is tried before a game begins."""

import re
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from turnwright.campaign.custom_orders.faults import band_faults, formulas_of, order_doubts, order_faults
from turnwright.campaign.custom_orders.rules import RELATIONS, of_target
from turnwright.common import limits, names, unicode
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.common.structs import field_key
from turnwright.common.toml import Document
from turnwright.common.wording import label, listed
from turnwright.formulas import Formula, Reference
from turnwright.formulas.tokens import ASKING, COMPARING, NAMING
from turnwright.projections.rulebook import Fault
from turnwright.projections.settings import Path
from turnwright.systems import system_named
from turnwright.systems.homebrew import geography
from turnwright.systems.homebrew.entries import Changes, EventTable, Item
from turnwright.systems.homebrew.geography import BATTLES
from turnwright.systems.homebrew.rulebook import Rules, calendar_of, named

_FIGURE = regex(r"(?!(?:d\d+|true|false)(?: |$))[^\W\d_]\w*(?: \w+)*", re.IGNORECASE)
_PART = regex(r"[^\W_]+(?:[ '’-][^\W_]+)*")


class _Use(NamedTuple):
    """A formula in its place, and what it may do there."""

    path: Path
    formula: Formula | None
    dice: bool = False
    secrets: bool = False


def faults(rules: Rules) -> Iterator[Fault]:
    yield from _names(rules)
    yield from _figures(rules)
    yield from geography.faults(rules)
    yield from _first_and_last_turns(rules)
    for path, changes, stocks_only in _changes(rules):
        yield from _targets(path, changes, stocks_only, rules)
    for name, item in rules.items.items():
        yield from _item(name, item, rules)
    for name, trait in rules.traits.items():
        yield from _unknown(("traits", name, "excludes"), trait.excludes, rules.traits, "trait")
    for name, table in rules.events.items():
        yield from _results(name, table, rules)
    uses = [use for use in _uses(rules) if use.formula]
    for use in uses:
        yield from ((use.path, fault) for fault in dict.fromkeys(_formula(use, rules)))
    yield from order_faults(rules)
    yield from list(_circles(rules)) or _size(uses, rules)


def doubts(rules: Rules) -> Iterator[Fault]:
    yield from order_doubts(rules, lambda: system_named(rules.system).engine.orders.handlers)
    for use in _uses(rules):
        yield from ((use.path, doubt) for doubt in (use.formula.doubts if use.formula else ()))


def _names(rules: Rules) -> Iterator[Fault]:
    figures = [("stocks", rules.stock_names), ("ratings", rules.ratings), ("derived", tuple(rules.formulas))]
    yield from _repeated((table, name) for table, listing in figures for name in listing)
    for table, listing in figures:
        for name in listing:
            if not _FIGURE.fullmatch(unicode.masked(name)) or len(name) > limits.NAME_LENGTH:
                advice = "begin with a letter, and use only letters, digits, spaces and _"
                yield (table,), f"a formula could not name {names.quoted(name)}: {advice}"
    if not rules.stock_names and not rules.ratings:
        yield ("stocks",), 'a game needs a stock or a rating, as in stocks = ["gold"]'
    yield from _repeated(("calendar", part) for part in rules.parts)
    numbers = [part.lstrip("0") for part in rules.parts if part.isdigit()]
    if numbers and numbers != [str(n + 1) for n in range(len(rules.parts))]:
        yield ("calendar",), "give every turn a name, or number them all from 1"
    for key, part in [("turn_name", rules.turn_name), *(("calendar", part) for part in rules.parts)]:
        if not _PART.fullmatch(unicode.masked(part)) or len(part) > limits.NAME_LENGTH:
            yield (key,), f"{names.quoted(part)} must be a short name, of letters, digits and spaces"
    for table in ("items", "traits", "places", "events"):
        yield from _repeated((table, name) for name in getattr(rules, table))
        for name in getattr(rules, table):
            yield from _unfit((table, name), table.removesuffix("s"))


def _first_and_last_turns(rules: Rules) -> Iterator[Fault]:
    if rules.first_turn:
        yield from _unknown(("first_turn",), [rules.first_turn], rules.parts, "turn of the year")
    try:
        rules.victory.last_in(calendar_of(rules.parts, rules.turn_name))
    except Refusal as refusal:
        yield ("victory", "last_turn"), str(refusal)


def _unfit(path: Path, what: str) -> Iterator[Fault]:
    try:
        if names.checked(path[-1], what) != path[-1]:
            raise Refusal("the name has a space too many")
    except Refusal as refusal:
        yield path, str(refusal)


def _repeated(entries: Iterable[tuple[str, str]]) -> Iterator[Fault]:
    seen: dict[str, str] = {}
    for table, name in entries:
        if first := seen.get(field_key(name)):
            yield (table,), f"{names.quoted(name)} is already in {first}"
        seen[field_key(name)] = table


def _unknown(path: Path, wanted: Iterable[str], known: Iterable[str], what: str) -> Iterator[Fault]:
    known = list(known)
    for name in wanted:
        if not named(name, known):
            yield path, f"there is no {what} {names.quoted(name)}{names.suggestion(name, known)}"


def _figure_names(rules: Rules) -> list[str]:
    return [*rules.stock_names, *rules.ratings, *rules.formulas]


def _figures(rules: Rules) -> Iterator[Fault]:
    yield from _repeated(("figures", name) for name in rules.figures)
    taken = _figure_names(rules)
    for name, figure in rules.figures.items():
        for old in figure.was:
            if named(old, taken):
                yield (
                    ("figures", name, "was"),
                    f"{names.quoted(old)} is another figure's name, or was: it can mean only one",
                )
            taken.append(old)
    for name, figure in rules.figures.items():
        path = ("figures", name)
        yield from _unknown(path, [name], _figure_names(rules), "figure")
        if figure.visibility == "gm" and named(name, [*rules.stock_names, *rules.formulas]):
            yield (*path, "visibility"), "only a rating can be kept from its own nation"
        if named(name, rules.formulas) and (figure.min or figure.max or figure.start):
            yield path, "a derived figure has no start or limits: use MIN and MAX in its formula"


def _changes(rules: Rules) -> Iterator[tuple[Path, Changes, bool]]:
    """Each table of changes, and whether it is a price, which only stocks can pay."""
    yield ("each_turn",), rules.each_turn, False
    yield ("each_year",), rules.each_year, False
    yield ("land", "claim"), rules.land.claim, True
    yield ("land", "yields"), rules.land.yields, False
    for name, terrain in rules.terrain.items():
        yield ("terrain", name, "yields"), terrain.yields, False
    for name, item in rules.items.items():
        for key in ("cost", "gives", "each_turn", "upkeep"):
            yield ("items", name, key), getattr(item, key), key in ("cost", "upkeep")
    for name, trait in rules.traits.items():
        yield ("traits", name, "gives"), trait.gives, False
        yield ("traits", name, "each_turn"), trait.each_turn, False
    for name, place in rules.places.items():
        yield ("places", name, "yields"), place.yields, False
    for name, table in rules.events.items():
        for outcome, result in table.results.items():
            yield ("events", name, "results", outcome, "gives"), result.gives, False


def _targets(path: Path, changes: Changes, stocks_only: bool, rules: Rules) -> Iterator[Fault]:
    yield from ((path, fault) for _, fault in _repeated(("this table", name) for name in changes))
    for name in changes:
        if named(name, rules.formulas):
            yield (*path, name), f"{name} follows from other figures, so change those"
        elif stocks_only and named(name, rules.ratings):
            yield (*path, name), f"{name} is a rating, and only stocks are paid; `gives` can lower it"
        else:
            known = rules.stock_names if stocks_only else (*rules.stock_names, *rules.ratings)
            yield from _unknown((*path, name), [name], known, "stock" if stocks_only else "stock or rating")


def _item(name: str, item: Item, rules: Rules) -> Iterator[Fault]:
    path, known = ("items", name), [*rules.items, *rules.traits, *rules.places]
    yield from _unknown((*path, "requires"), item.requires, known, "item, trait or place")
    for needed in filter(None, (named(each, rules.items) for each in item.requires)):
        if needed == name or not rules.items[needed].kept:
            yield (*path, "requires"), f"no nation could have {needed} by then"
    if not item.kept and (item.mob or item.upkeep or item.each_turn):
        yield (*path, "kept"), "an item that is not kept cannot fight, cost upkeep or yield each turn"
    if item.per_place and (item.mob or not item.kept):
        yield (*path, "per_place"), "a building is kept once built, and does not fight"
    if (item.siege or item.terrain) and not item.per_place:
        yield path, "`siege` and `terrain` are for a building, so give it a `per_place` too"
    if item.mob and names.find(name, map(label, rules.stock_names)):
        yield path, f"{name} is also a stock, which `send` could not tell from it"
    if item.mob:
        types = Document(system_named(BATTLES).rulebook()).get("types")
        yield from _unknown((*path, "mob", "type"), [item.mob.type], types, "mob type")


def _results(name: str, table: EventTable, rules: Rules) -> Iterator[Fault]:
    path = ("events", name, "results")
    for outcome, result in table.results.items():
        yield from _unfit((*path, outcome), "result")
        yield from _unknown((*path, outcome, "grants"), result.grants, rules.traits, "trait")
    yield from band_faults(path, table.results)


def _uses(rules: Rules) -> Iterator[_Use]:
    """A price is known before it is paid, and what a player is shown gives away no secret rating."""
    for path, changes, is_price in _changes(rules):
        rolled = not is_price and (path[0], path[-1]) != ("traits", "gives")
        for name, formula in changes.items():
            yield _Use((*path, name), formula, rolled, _is_secret(name, rules))
    yield from (_Use(("derived", name), formula) for name, formula in rules.formulas.items())
    for name, figure in rules.figures.items():
        for key in ("min", "max"):
            yield _Use(("figures", name, key), getattr(figure, key), secrets=_is_secret(name, rules))
    for name, item in rules.items.items():
        yield from (
            _Use(("items", name, key), getattr(item, key)) for key in ("turns", "limit", "when", "speed")
        )
        if item.mob:
            for key in ("damage", "armor"):
                yield _Use(("items", name, "mob", key), getattr(item.mob, key))
    for name, table in rules.events.items():
        yield from (_Use(("events", name, key), getattr(table, key), True, True) for key in ("when", "roll"))
    yield _Use(("land", "contest"), rules.land.contest, dice=True)
    yield _Use(("victory", "score"), rules.victory.score)
    for key in ("when", "eliminated"):
        yield _Use(("victory", key), getattr(rules.victory, key), dice=True, secrets=True)
    yield _Use(("land", "claims"), rules.land.claims)
    yield from (_Use(("battle", key), getattr(rules.battle, key)) for key in ("leadership", "lost_at"))
    yield from (
        _Use(("battle", key), getattr(rules.battle, key), dice=True) for key in ("strength", "losses")
    )


def _is_secret(name: str, rules: Rules) -> bool:
    return rules.paths.get(field_key(name), "").startswith("secret.")


def _formula(use: _Use, rules: Rules) -> Iterator[str]:
    assert use.formula
    if use.formula.rolls and not use.dice:
        yield "this must be known beforehand, so it cannot roll dice"
    for reference in use.formula.references:
        if fault := _out_of_place(reference, use.path) or _reference(reference, rules):
            yield fault
        elif not reference.function and _is_secret(reference.name, rules) and not use.secrets:
            yield f"{reference.name} is the GM's secret, so only event rolls and other secrets may use it"


def _out_of_place(reference: Reference, path: Path) -> str | None:
    is_claim = path[:2] in (("land", "claim"), ("land", "contest"))
    is_yield = path[0] in ("places", "terrain") or path[:2] == ("land", "yields")
    if reference.function == "DISTANCE" and not is_claim:
        return "DISTANCE() needs a place to measure to, so only `claim`, `contest` and an order may use it"
    if reference.function in RELATIONS:
        return f"{reference.function}() asks about a target, so only an order may use it"
    is_battle = path in (("battle", "strength"), ("battle", "losses"))
    if reference.function in ("TROOPS", "FIGHTING", "DEFENDING") and not is_battle:
        return f"{reference.function} asks about a battle, so only its `strength` and `losses` may use it"
    if reference.function in ("STRENGTH", "ENEMY", "WON") and path != ("battle", "losses"):
        return f"{reference.function}() is known once a battle is decided, so only its `losses` may use it"
    if reference.function == "PLACE" and not (is_claim or is_yield or is_battle):
        return f"this formula is not about one place: TOTAL({reference.name}) adds up a nation's places"
    return None


def _map_figure(name: str, rules: Rules) -> str | None:
    """A map that is imported later brings figures of its own, so only a near miss is a fault."""
    known = [*rules.written_chart.figures, *(each for each, item in rules.items.items() if item.per_place)]
    if not named(name, known) and (close := names.misspelt(name, known)):
        return f"no place has a figure {names.quoted(name)}; did you mean '{close}'?"
    return None


def compared_figures(rules: Rules) -> list[str]:
    formulas = [use.formula for use in _uses(rules) if use.formula]
    formulas += (formula for name, order in rules.orders.items() for _, formula in formulas_of(name, order))
    compared = [
        each.name for formula in formulas for each in formula.references if each.function in COMPARING
    ]
    checked = (formula for order in rules.orders.values() for formula in order.beforehand)
    targets = filter(None, (of_target(each) for formula in checked for each in formula.references))
    return sorted(set(map(rules.path, [*compared, *targets])))


def function_in_order(reference: Reference, rules: Rules) -> str | None:
    misplaced = None if reference.function == "PLACE" else _out_of_place(reference, ("orders",))
    return misplaced or _reference(reference, rules)


def _compared(reference: Reference, rules: Rules) -> str | None:
    name, function = reference.name, reference.function
    if field_key(name) not in rules.paths:
        return next(_unknown((), [name], _figure_names(rules), "figure"))[1]
    if not rules.is_public(name):
        return f"{name} is private, and {function} reads only a figure whose visibility is public"
    if (derived := named(name, rules.formulas)) and not any(_circles(rules)):
        behind = [rules.formulas[each] for each in (derived, *rules.behind(rules.formulas[derived]))]
        if any(each.function in COMPARING for formula in behind for each in formula.references):
            return f"{name} itself follows from RANK or WORLD, so {function} cannot read it"
    return None


def _reference(reference: Reference, rules: Rules) -> str | None:
    name = reference.name
    tables: dict[str, Iterable[str]] = {
        "COUNT": rules.items,
        "HAS": rules.traits,
        "OWNS": rules.places,
        "DURING": rules.parts,
        "FIGHTING": [name for name, item in rules.items.items() if item.mob],
    }
    if reference.function in ("PLACE", "TOTAL"):
        return _map_figure(name, rules)
    if reference.function in COMPARING:
        return _compared(reference, rules)
    if reference.function in NAMING:
        unknown = _unknown((), [name], tables[reference.function], NAMING[reference.function])
        return next((fault for _, fault in unknown), None)
    if reference.function or field_key(name) in rules.paths:
        return None
    del tables["FIGHTING"]  # COUNT is the likelier meaning of an item's name
    asks = [f"{function}({found})" for function, table in tables.items() if (found := named(name, table))]
    if name.upper() in ASKING:
        asks.append(f"{name.upper()}()")
    if re.search(r"\b(?:and|or)\b", name, re.IGNORECASE):
        asks.append("AND(a, b) or OR(a, b)")
    close = [f"'{found}'"] if (found := names.nearest(name, _figure_names(rules))) else []
    hint = f"; did you mean {listed([*asks, *close], 'or')}?" if asks else ""
    return f"there is no figure {names.quoted(name)}{hint or names.suggestion(name, _figure_names(rules))}"


def _circles(rules: Rules) -> Iterator[Fault]:
    needs = {name: rules.derived_in(formula) for name, formula in rules.formulas.items()}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        yield ("derived", circle[0]), f"it depends on itself: {' → '.join(circle)}"


def _size(uses: list[_Use], rules: Rules) -> Iterator[Fault]:
    """A derived figure is worked out afresh wherever it is used, so it counts each time."""
    size = 0
    for path, formula, *_ in uses:
        assert formula
        size += len(formula.text) + sum(len(rules.formulas[name].text) for name in rules.behind(formula))
        if size > limits.FORMULA_TEXT:
            yield path, f"a rulebook's formulas may have at most {limits.FORMULA_TEXT:,} characters in all"
            return
