"""Showing a rulebook, and pricing a design under one."""

from collections.abc import Mapping, Sequence

from turnwright.commands.answer import Answer, Source, said
from turnwright.commands.editions import Settings, edition
from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.projections.board import AnyBoard
from turnwright.reports.model import Code
from turnwright.reports.rules import manual, rules_view
from turnwright.systems import all_systems, system_named


def rules(board: AnyBoard) -> Answer:
    workshop = system_named(board.world.system).workshop
    return Answer(rules_view(board), workshop.manual(board) if workshop else manual(board))


def rules_of(rulebook: str | Source) -> Answer:
    return rules(edition(rulebook).rehearsal(()).table)


def rulebook_file(rules: str | Source) -> Answer:
    chosen = edition(rules)
    if chosen.settings:
        changes = " and ".join(f"{key} = {value}" for key, value in chosen.settings)
        raise Refusal(f"this edition has no file of its own: it is {chosen.system.name} with {changes}")
    text = chosen.text
    return Answer({"rulebook": text}, said(Code(text)))


def quote(
    design: str,
    aptitudes: Mapping[str, str],
    traits: Sequence[str],
    settings: Settings,
    rules: str | Source | None,
) -> Answer:
    chosen = edition(rules or next((system.name for system in all_systems() if system.quote), ""))
    if chosen.system.quote is None:
        raise Refusal(f"{chosen.system.name} has no designs to price")
    if len(design) > limits.LINE_LENGTH:
        raise Refusal(f"a design is at most {limits.LINE_LENGTH:,} characters long")
    return Answer(*chosen.system.quote(design, aptitudes, traits, chosen.rehearsal(settings).table))
