"""Auditing a hand-kept ledger, and loading it into a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypedDict

from turnwright.campaign.economy.events import LedgerEntry, LedgerLoaded
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named
from turnwright.commands.results import Result
from turnwright.common import names, text
from turnwright.common.numbers import exact, figure, signed
from turnwright.common.problems import Problem, Refusal, blaming
from turnwright.common.wording import counted
from turnwright.game import playing
from turnwright.importers.ledgers import Audit, Ledger, audit, audit_workbook
from turnwright.importers.ledgers.model import Transaction
from turnwright.importers.tables.files import is_workbook
from turnwright.reports.model import Block, Bullets, Document, Item, Paragraph, Section, Table


@dataclass(frozen=True)
class Upload:
    """A file as it was saved, which may be a workbook."""

    name: str
    data: bytes
    encoding: str | None = None


class LedgerView(TypedDict):
    name: str
    stated: Decimal | None
    balance: Decimal
    checked: int
    entries: Sequence[Transaction]


class LedgerAudit(TypedDict):
    ledgers: list[LedgerView]
    complete: bool


class LedgersLoaded(LedgerAudit):
    game: str
    power: str
    tracks: dict[str, Decimal]


@query(Permission.GAME_CREATOR)
def check_ledger(grant: Grant, source: Source | Upload) -> Result[LedgerAudit]:
    return _findings(_audit(source), source)


def _findings(found: Audit, source: Source | Upload) -> Result[LedgerAudit]:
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
            [Bullets([Item(_placed(each), tone="warning") for each in found.problems])],
        ),
        Section("Notes", [Bullets([Item(_placed(each)) for each in found.warnings])]),
    ]
    ledgers: list[LedgerView] = [
        {
            "name": each.name,
            "stated": each.stated,
            "balance": each.balance,
            "checked": each.checked,
            "entries": each.entries,
        }
        for each in found.ledgers
    ]
    problems, warnings = (
        [Problem(each.message, each.line, source.name) for each in notes]
        for notes in (found.problems, found.warnings)
    )
    document = Document(source.name, blocks, _verdict(found))
    data: LedgerAudit = {"ledgers": ledgers, "complete": found.complete}
    return Result(data, document, problems, warnings, self_explanatory=True)


def _verdict(found: Audit) -> str:
    checked = sum(ledger.checked for ledger in found.ledgers)
    if found.complete:
        return counted(len(found.problems), "slip")
    if found.problems:
        return f"{counted(len(found.problems), 'slip')}, and some figures were not checked: see the notes"
    if checked:
        return f"Checked only in part, with {counted(checked, 'balance')} found right: see the notes"
    return "Not checked: there is no balance to compare the amounts with"


def _placed(note: Problem) -> str:
    return f"Line {note.line}: {note.message}" if note.line else note.message[0].upper() + note.message[1:]


@command(Permission.GM)
def load_ledger(
    grant: Grant,
    game: str,
    power: str,
    source: Source | Upload,
    heading: str | None = None,
    track: str | None = None,
    trust: str | None = None,
) -> Result[LedgersLoaded]:
    """`trust` says which to believe where they disagree: the `amounts`, or the last of the `balances`."""
    found = _audit(source)
    ledgers = found.ledgers
    if heading is not None:
        heading = names.choose(heading, [ledger.name for ledger in ledgers], "ledger")
        ledgers = [ledger for ledger in ledgers if ledger.name == heading]
    if track is not None and len(ledgers) > 1:
        raise Refusal(f"--track names one track, and there are {len(ledgers)} ledgers: choose with --heading")
    with playing(grant.store, game) as locked, blaming(source.name):
        power = power_named(power, locked.context)
        loaded = [
            LedgerLoaded(power, _track_name(track or ledger.name), _entries(ledger, trust))
            for ledger in ledgers
        ]
        for given in loaded:
            locked.play(given)
    tracks = {given.track: locked.context[power][f"tracks.{given.track}"] for given in loaded}
    checked = _findings(found, source)
    done = [
        Paragraph(f"Loaded {power}'s track {name}, which stands at {figure(value)}.")
        for name, value in tracks.items()
    ]
    return Result(
        data={**checked.data, "game": locked.log.name, "power": power, "tracks": tracks},
        document=Document(source.name, [*checked.document.blocks, *done], _verdict(found)),
        warnings=[*checked.problems, *checked.warnings],
        self_explanatory=True,
    )


def _audit(source: Source | Upload) -> Audit:
    with blaming(source.name):
        if isinstance(source, Source):
            return audit(source.text)
        if is_workbook(source.data):
            return audit_workbook(source.data)
        content, doubts = text.read(source.data, source.encoding)
        found = audit(content)
        return Audit(found.ledgers, found.problems, [*doubts, *found.warnings], found.complete)


def _track_name(name: str) -> str:
    if not name:
        raise Refusal("this ledger has no heading, so name its track with --track")
    return names.checked(name, "track")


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
