"""The bundled campaign. It is played from ordinary sheets and order files, through the ordinary commands."""

import shlex
from collections.abc import Iterator
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any, TypedDict

from turnwright.commands.actors import Actor
from turnwright.commands.desk import rulings
from turnwright.commands.games import setup
from turnwright.commands.inputs import Source
from turnwright.commands.play import orders, turns
from turnwright.commands.results import Progress, Result, silently
from turnwright.commands.views import reports, state
from turnwright.commands.war import aftermath, battles, engage
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.text import decode
from turnwright.common.toml import Document as Toml
from turnwright.reports.model import Code, Document, Section

if TYPE_CHECKING:
    from turnwright.store import Store

_CAMPAIGN = resources.files(__name__) / "campaign"


class Demo(TypedDict):
    game: str
    played: bool
    report: Document
    next: list[str]


def play(store: "Store", game: str, progress: Progress = silently) -> Result[Demo]:
    """Play the campaign unless the store has it already, and give one power's last report."""
    plan = Toml(_source(_CAMPAIGN / "demo.toml").text).data
    actor, played = Actor.owner(store), names.same(game, store.games()) is None
    if played:
        _play(actor, game, plan, progress)
    else:
        _check_finished(actor, game, plan["report"])
    report = reports.report(actor, game, plan["report"]).document
    tips = "\n".join(tip.replace("GAME", shlex.quote(game)) for tip in plan["next"])
    subtitle = (
        report.subtitle
        if played
        else f"{report.subtitle}, which the store had already (--name plays it anew)"
    )
    document = Document(
        report.title, [*report.blocks, Section("What to try next", [Code(tips)])], subtitle, report.footer
    )
    return Result({"game": game, "played": played, "report": report, "next": tips.splitlines()}, document)


def files(
    folder: Traversable = _CAMPAIGN, under: PurePosixPath | None = None
) -> Iterator[tuple[PurePosixPath, bytes]]:
    for entry in _listing(folder):
        path = (under or PurePosixPath()) / entry.name
        yield from files(entry, path) if entry.is_dir() else [(path, entry.read_bytes())]


def _play(actor: Actor, game: str, plan: dict[str, Any], progress: Progress) -> None:
    """A folder is a turn, played as `demo.toml` describes."""
    folders = _turns()
    setup.new(actor, game, plan["rules"], start=folders[0].name, seed="demo")
    for folder in progress(folders, len(folders), "Playing the demo"):
        sources = {PurePosixPath(entry.name): _source(entry) for entry in _listing(folder)}
        for path, source in sources.items():
            if path.suffix == ".toml":
                setup.join(actor, game, source)
        if given := sources.get(PurePosixPath("gm.txt")):
            rulings.rule(actor, game, given)
        if battle := plan["battles"].get(folder.name):
            _fight(actor, game, battle["place"], battle["name"].replace("GAME", game))
        powers = {names.key(name): name for name in state.show_game(actor, game).data["roster"]}
        for path, source in sources.items():
            if path.suffix == ".txt" and path.stem != "gm":
                orders.submit(
                    actor, game, next(name for key, name in powers.items() if path.stem in key), source
                )
        turns.run(actor, game)


def _fight(actor: Actor, game: str, place: str, name: str) -> None:
    engage.engage(actor, game, place, name=name)
    battles.fight_out(actor, name)
    aftermath.settle(actor, game, name)


def _check_finished(actor: Actor, game: str, power: str) -> None:
    """The game may be a demo that was interrupted or rewound, or someone's own with the same name."""
    shown = state.show_game(actor, game).data
    if power not in shown["roster"] or any(str(shown["turn"]) == folder.name for folder in _turns()):
        raise Refusal(
            f"the store has a game {names.quoted(game)} that is not the finished demo: "
            "play it under another name, with `turnwright demo --name NAME`"
        )


def _turns() -> list[Traversable]:
    return [entry for entry in _listing(_CAMPAIGN) if entry.is_dir()]


def _listing(folder: Traversable) -> list[Traversable]:
    return sorted(folder.iterdir(), key=lambda entry: entry.name)


def _source(file: Traversable) -> Source:
    return Source(file.name, decode(file.read_bytes()))
