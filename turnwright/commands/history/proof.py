"""Verifying a game or an export, and rebuilding a game's snapshots."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from turnwright.audit.exports import ExportReader
from turnwright.audit.links import Broken, Hidden
from turnwright.audit.rebuild import check_snapshots, save_snapshots
from turnwright.audit.verifier import Verifier
from turnwright.commands.answer import Answer, Progress, said, silently
from turnwright.common.numbers import figure
from turnwright.common.problems import Problem, Refusal, blaming
from turnwright.common.wording import counted
from turnwright.events.record import Record
from turnwright.game import revising
from turnwright.history import History
from turnwright.reports.model import Facts

if TYPE_CHECKING:
    from turnwright.store import Store


def verify(store: "Store", game: str, head: str | None = None, progress: Progress = silently) -> Answer:
    """A campaign is verified with its battles, each of which must have the heads that it records."""

    verifier, within = Verifier(_old_head(head)), ""
    try:
        game, snapshots = _verify_stored(store, game, verifier, progress)
        games = store.battles.games_of(game)
        for battle, heads in verifier.vouched.items():
            within = f"in the battle {battle}, "
            _verify_stored(store, games.get(battle, battle), Verifier(vouched=heads), progress)
    except Broken as broken:
        return _failed(game, broken, Problem(f"{within}{broken}"))
    return _verdict(game, verifier, list(verifier.vouched), snapshots)


def verify_file(lines: Iterable[bytes], name: str, head: str | None = None) -> Answer:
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
        except Broken as broken:
            return _failed(export.header.game, broken, replace(export.problem(broken), file=name))
    return _verdict(export.header.game, verifier, list(export.header.battles), None)


def rebuild(store: "Store", game: str, progress: Progress = silently) -> Answer:
    with revising(store, game) as history:
        try:
            saved = save_snapshots(history, progress(history.log.records(), history.head.seq, "Rebuilding"))
        except Broken as broken:
            raise Refusal(str(broken)) from None
    return Answer(
        {"game": history.name, "snapshots": saved},
        said(f"Rebuilt {counted(saved, 'snapshot')} from the log."),
    )


def _verify_stored(store: "Store", game: str, verifier: Verifier, progress: Progress) -> tuple[str, int]:
    """The game's name, and how many snapshots it has."""
    with store.read(game) as log:
        total = last.seq if (last := log.head()) else 0
        _check(verifier, progress(log.records(), total, "Checking the chain"))
        return log.name, check_snapshots(History(log), progress(log.records(), total, "Rebuilding"))


def _check(verifier: Verifier, links: Iterable[Record | Hidden]) -> None:
    for link in links:
        verifier.check(link)
    verifier.finish()


def _old_head(text: str | None) -> str | None:
    """The hash in a report's last line, which may be pasted whole."""
    if text is None:
        return None
    if found := re.search(r"\b[0-9a-f]{16,64}\b", text.lower()):
        return found[0]
    raise Refusal("a head is the hash at the foot of a report, or at least its first 16 digits")


def _failed(game: str, broken: Broken, problem: Problem) -> Answer:
    data = {"game": game, "valid": False, "first_bad_event": broken.seq}
    return Answer(data, said(f"{game} does not verify."), [problem])


def _verdict(game: str, verifier: Verifier, battles: list[str], snapshots: int | None) -> Answer:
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
        warnings.append(Problem(f"{counted(dice.entered, 'roll')} came from a table, and cannot be checked"))
    if verifier.old_head_undone:
        warnings.append(
            Problem(f"the game was later rewound to before that head, event {verifier.old_head_at}")
        )
    rolls = f"{figure(dice.rolls)} as their seeds give"
    if dice.unchecked:
        rolls += f", {dice.unchecked} whose seed or key is not yet shown"
    facts = [
        (
            "Events",
            figure(verifier.count) + f", {figure(verifier.hidden)} of them hidden" * bool(verifier.hidden),
        ),
        ("Seeds", f"{figure(dice.seeds)} revealed, each as committed"),
        ("Rolls", rolls),
        *[("Snapshots", f"{snapshots} as a full rebuild has them")] * (snapshots is not None),
        *[("Battles", ", ".join(battles))] * bool(battles),
        *[("The old head", f"is event {verifier.old_head_at}")] * bool(verifier.old_head_at),
        ("Head", verifier.head.hex()),
    ]
    data = {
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
    return Answer(
        data,
        said(f"{game} {'does not verify' if problems else 'verifies'}.", Facts(facts)),
        problems,
        warnings,
    )
