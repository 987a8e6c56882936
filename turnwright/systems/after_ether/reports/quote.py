"""The price of a design, with its working and what one unit can do."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from turnwright.common.numbers import figure, read_number
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted
from turnwright.reports.model import Block, Bullets, Document, Facts, Item, Section
from turnwright.reports.working import step_view, working_table
from turnwright.systems.after_ether.orders.blueprints import read_aptitude, read_blueprint, read_trait
from turnwright.systems.after_ether.processors import capacity
from turnwright.systems.after_ether.processors.enchanting import slots
from turnwright.systems.after_ether.processors.legality import check_legal, trait_faults
from turnwright.systems.after_ether.processors.pricing import Maker, Unit
from turnwright.systems.after_ether.reports.views import design_view
from turnwright.systems.after_ether.state import EtherView, Nation

_HIGHEST_LEVEL = 1000


def quote(
    text: str, aptitudes: Mapping[str, str], traits: Sequence[str], view: EtherView
) -> tuple[dict[str, Any], Document]:
    rules = view.rules
    held = list(dict.fromkeys(read_trait(trait, rules) for trait in traits))
    if faults := list(trait_faults(held, rules)):
        raise Refusal(*faults)
    levels = {read_aptitude(name, rules, "production"): _level(level) for name, level in aptitudes.items()}
    return _quote(text, Maker(rules, held, levels), view)


def quote_for(text: str, nation: Nation, view: EtherView) -> tuple[dict[str, Any], Document]:
    return _quote(text, Maker.of(nation, view.rules), view)


def _quote(text: str, maker: Maker, view: EtherView) -> tuple[dict[str, Any], Document]:
    rules = view.rules
    unit = maker.make(read_blueprint(text, rules))
    check_legal(unit)
    design, working = unit.rate()
    steps = [step_view(step, view) for step in working]
    figures = [
        ("Batch", counted(design.units, "unit")),
        ("Cost", f"{figure(design.cost)} IP"),
        ("Time", counted(design.quarters, "quarter")),
        ("Load", figure(design.load)),
    ]
    notes = [f"{name}: {rules.upgrades[name].text}" for name in unit.changes]
    if unit.type.note:
        notes.append(unit.type.note)
    blocks: list[Block] = [
        Facts(figures),
        Section("Working", [working_table(steps)]),
        Section("Each unit", [Facts(list(_abilities(unit))), Bullets([Item(note) for note in notes])]),
    ]
    return design_view(design) | {"working": steps, "notes": notes}, Document(str(design.blueprint), blocks)


def _level(text: str) -> int:
    level = read_number(text)
    if level != int(level) or abs(level) > _HIGHEST_LEVEL:
        raise Refusal(f"an aptitude is a whole number from -{_HIGHEST_LEVEL} to {_HIGHEST_LEVEL}, not {text}")
    return int(level)


def _abilities(unit: Unit) -> Iterator[tuple[str, str]]:
    measures: dict[str, Callable[[Unit], Decimal | int | None]] = {
        "Carries, CP": capacity.cargo,
        "Carries, DP": capacity.hangar,
        "Docking collars": lambda unit: unit.blueprint.collars,
        "Needs on a long trip, CP": lambda unit: capacity.cp_needed(unit, capacity.UNLIMITED),
        "Needs, DP": capacity.dp_needed,
        "Needs, docking collars": capacity.collars_needed,
        "Longest starway, GL": capacity.reach,
        "Speed, GL a week": lambda unit: capacity.reach(unit) and capacity.speed(unit),
        "Enchantments": slots,
    }
    for name, measure in measures.items():
        try:
            value = measure(unit)
        except Refusal as unknown:
            yield name, str(unknown)
        else:
            if value:
                yield name, "no limit" if value == capacity.UNLIMITED else figure(value)
