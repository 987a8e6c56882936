"""Auditing a hand-kept ledger, and loading it into a game."""

from dataclasses import replace
from typing import TYPE_CHECKING

from turnwright.commands.answer import Answer, Source, power_named
from turnwright.common import names
from turnwright.common.numbers import exact, figure, signed
from turnwright.common.problems import Problem, Refusal
from turnwright.common.wording import counted
from turnwright.events.revision import LedgerEntry, LedgerLoaded
from turnwright.game import atomic, playing
from turnwright.importers.ledgers import Audit, Ledger, audit
from turnwright.reports.model import Block, Bullets, Document, Item, Paragraph, Section, Table

if TYPE_CHECKING:
    from turnwright.store import Store


def check_ledger(source: Source) -> Answer:
    return _findings(_audit(source), source)


def _findings(found: Audit, source: Source) -> Answer:
    rows = [
        [
            ledger.name or "(no heading)",
            figure(len(ledger.entries)),
            "" if ledger.stated is None else figure(ledger.stated),
            figure(ledger.balance),
        ]
        for ledger in found.ledgers
    ]
    blocks: list[Block] = [
        Table(["Ledger", "Entries", "Last written", "Sum of amounts"], rows, numeric=(1, 2, 3)),
        Section(
            "Slips",
            [Bullets([Item(f"Line {each.line}: {each.message}", tone="warning") for each in found.problems])],
        ),
        Section("Notes", [Bullets([Item(f"Line {each.line}: {each.message}") for each in found.warnings])]),
    ]
    ledgers = [
        {"name": each.name, "stated": each.stated, "balance": each.balance, "entries": each.entries}
        for each in found.ledgers
    ]
    problems, warnings = (
        [Problem(each.message, each.line, source.name) for each in notes]
        for notes in (found.problems, found.warnings)
    )
    document = Document(source.name, blocks, counted(len(problems), "slip"))
    return Answer({"ledgers": ledgers}, document, problems, warnings, self_explanatory=True)


@atomic
def load_ledger(
    store: "Store",
    game: str,
    power: str,
    source: Source,
    heading: str | None = None,
    track: str | None = None,
    trust: str | None = None,
) -> Answer:
    """`trust` says which to believe where they disagree: the `amounts`, or the last of the `balances`."""
    found = _audit(source)
    ledgers = found.ledgers
    if heading is not None:
        heading = names.choose(heading, [ledger.name for ledger in ledgers], "ledger")
        ledgers = [ledger for ledger in ledgers if ledger.name == heading]
    if track is not None and len(ledgers) > 1:
        raise Refusal(f"--track names one track, and there are {len(ledgers)} ledgers: choose with --heading")
    with playing(store, game) as locked, source.blamed():
        power = power_named(power, locked.table)
        loaded = [
            LedgerLoaded(power, _track_name(track or ledger.name), _entries(ledger, trust))
            for ledger in ledgers
        ]
        for given in loaded:
            locked.play(given)
    tracks = {given.track: locked.table[power][f"tracks.{given.track}"] for given in loaded}
    checked = _findings(found, source)
    done = [
        Paragraph(f"Loaded {power}'s track {name}, which stands at {figure(value)}.")
        for name, value in tracks.items()
    ]
    return replace(
        checked,
        data=checked.data | {"game": locked.log.name, "power": power, "tracks": tracks},
        document=Document(source.name, [*checked.document.blocks, *done]),
        problems=(),
        warnings=[*checked.problems, *checked.warnings],
    )


def _audit(source: Source) -> Audit:
    with source.blamed():
        return audit(source.text)


def _track_name(text: str) -> str:
    if not text:
        raise Refusal("this ledger has no heading, so name its track with --track")
    return names.checked(text, "track")


def _entries(ledger: Ledger, trust: str | None) -> tuple[LedgerEntry, ...]:
    entries = [
        LedgerEntry(entry.line, entry.memo or "An entry", exact(entry.amount)) for entry in ledger.entries
    ]
    last = max(
        (index for index, entry in enumerate(ledger.entries) if entry.stated is not None), default=None
    )
    if last is None or ledger.stated is None:
        return tuple(entries)
    slip = ledger.stated - sum(entry.amount for entry in entries[: last + 1])
    if slip and trust is None:
        raise Refusal(
            Problem(
                f"the balance written here is {signed(slip)} from the sum of the amounts; "
                "choose with --trust amounts or --trust balances",
                entries[last].line,
            )
        )
    if slip and trust == "balances":
        entries.insert(
            last + 1, LedgerEntry(entries[last].line, "Slips in the ledger, let stand", exact(slip))
        )
    return tuple(entries)
