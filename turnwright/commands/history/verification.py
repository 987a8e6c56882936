"""Verifying a game or an export, and rebuilding a game's snapshots."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NotRequired, TypedDict

from msgspec.structs import replace

from turnwright.audit.exports import ExportReader
from turnwright.audit.links import Broken, Hidden
from turnwright.audit.rebuild import check_snapshots, save_snapshots
from turnwright.audit.verifier import Verifier
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Progress, Result, silently, untitled
from turnwright.common.numbers import figure
from turnwright.common.problems import Problem, Refusal, blaming
from turnwright.common.wording import counted
from turnwright.events.record import Attachment, Record
from turnwright.game import revising
from turnwright.history import History
from turnwright.reports.model import Facts

if TYPE_CHECKING:
    from turnwright.store import Store


class Verification(TypedDict):
    """A log that is broken has only `first_bad_event`, and any other has all the rest."""

    game: str
    valid: bool
    first_bad_event: NotRequired[int]
    head: NotRequired[str]
    events: NotRequired[int]
    hidden: NotRequired[int]
    seeds: NotRequired[int]
    rolls: NotRequired[int]
    rolls_unchecked: NotRequired[int]
    snapshots: NotRequired[int | None]
    battles: NotRequired[list[str]]
    old_head_event: NotRequired[int | None]


class Rebuilt(TypedDict):
    game: str
    snapshots: int


@query(Permission.GM, opens=True)
def verify(
    grant: Grant, game: str, head: str | None = None, progress: Progress = silently
) -> Result[Verification]:
    """A campaign is verified with its battles, each of which must have the heads that it records."""

    verifier, within = Verifier(_old_head(head)), ""
    try:
        game, snapshots = _verify_stored(grant.store, game, verifier, progress)
        games = grant.store.battles.games_of(game)
        for battle, heads in verifier.vouched.items():
            within = f"in the battle {battle}, "
            _verify_stored(grant.store, games.get(battle, battle), Verifier(vouched=heads), progress)
    except Broken as broken:
        return _failed(game, broken, Problem(f"{within}{broken}"))
    return _verdict(game, verifier, list(verifier.vouched), snapshots)


@query(Permission.GAME_CREATOR)
def verify_file(
    grant: Grant, lines: Iterable[bytes], name: str, head: str | None = None
) -> Result[Verification]:
    verifier = Verifier(_old_head(head))
    with blaming(name):
        export = ExportReader(lines)
        try:
            for header in export.games():
                own = (
                    verifier
                    if header is export.header
                    else Verifier(vouched=verifier.vouched.get(header.game, ()))
                )
                _check(own, export.links())
                own.finish()
        except Broken as broken:
            return _failed(export.header.game, broken, replace(export.problem(broken), file=name))
    return _verdict(export.header.game, verifier, list(export.header.battles), None)


@command(Permission.GM, atomic=False)
def rebuild(grant: Grant, game: str, progress: Progress = silently) -> Result[Rebuilt]:
    with revising(grant.store, game) as history:
        try:
            saved = save_snapshots(history, progress(history.log.records(), history.head.seq, "Rebuilding"))
        except Broken as broken:
            raise Refusal(str(broken)) from None
    return Result(
        {"game": history.name, "snapshots": saved},
        untitled(f"Rebuilt {counted(saved, 'snapshot')} from the log."),
    )


def _verify_stored(store: "Store", game: str, verifier: Verifier, progress: Progress) -> tuple[str, int]:
    """The game's name, and how many snapshots it has."""
    with store.read(game) as log:
        total = last.seq if (last := log.head()) else 0
        _check(verifier, progress(log.records(), total, "Checking the chain"))
        _check(verifier, log.attachments.stored(list(verifier.awaited)))
        verifier.finish()
        return log.name, check_snapshots(History(log), progress(log.records(), total, "Rebuilding"))


def _check(verifier: Verifier, links: Iterable[Record | Hidden | Attachment]) -> None:
    for link in links:
        verifier.check(link)


def _old_head(text: str | None) -> str | None:
    """The hash in a report's last line, which may be pasted whole."""
    if text is None:
        return None
    if found := re.search(r"\b[0-9a-f]{16,64}\b", text.lower()):
        return found[0]
    raise Refusal("a head is the hash at the foot of a report, or at least its first 16 digits")


def _failed(game: str, broken: Broken, problem: Problem) -> Result[Verification]:
    data: Verification = {"game": game, "valid": False, "first_bad_event": broken.seq}
    return Result(data, untitled(f"{game} does not verify."), [problem])


def _verdict(
    game: str, verifier: Verifier, battles: list[str], snapshots: int | None
) -> Result[Verification]:
    dice, problems = verifier.dice, []
    if verifier.old_head and not verifier.old_head_at:
        problems.append(
            Problem("no event has that head: the history was rewritten or cut short, or is another game's")
        )
    warnings = [
        Problem(f"{turn} was given new dice at event {seq}; a rewind, a fork or a restore should say why")
        for seq, turn in dice.redrawn
    ]
    if dice.entered:
        warnings.append(
            Problem(f"{counted(dice.entered, 'roll')} came from real dice, and cannot be checked")
        )
    if verifier.old_head_undone:
        warnings.append(
            Problem(f"the game was later rewound to before that head, event {verifier.old_head_at}")
        )
    rolls = f"{figure(dice.rolls)} as their seeds give"
    if dice.unchecked:
        rolls += f", {dice.unchecked} whose seed or key is not yet shown"
    events = figure(verifier.count)
    if verifier.hidden:
        events += f", {figure(verifier.hidden)} of them hidden"
    facts = [
        ("Events", events),
        ("Seeds", f"{figure(dice.seeds)} revealed, each as committed"),
        ("Rolls", rolls),
    ]
    if snapshots is not None:
        facts.append(("Snapshots", f"{snapshots} as a full rebuild has them"))
    if battles:
        facts.append(("Battles", ", ".join(battles)))
    if verifier.old_head_at:
        facts.append(("The old head", f"is event {verifier.old_head_at}"))
    facts.append(("Head", verifier.head.hex()))
    data: Verification = {
        "game": game,
        "valid": not problems,
        "head": verifier.head.hex(),
        "events": verifier.count,
        "hidden": verifier.hidden,
        "seeds": dice.seeds,
        "rolls": dice.rolls,
        "rolls_unchecked": dice.unchecked,
        "snapshots": snapshots,
        "battles": battles,
        "old_head_event": verifier.old_head_at or None,
    }
    return Result(
        data,
        untitled(f"{game} {'does not verify' if problems else 'verifies'}.", Facts(facts)),
        problems,
        warnings,
    )
