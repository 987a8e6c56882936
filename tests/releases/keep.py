"""Keeps what this version stores and offers, for every later one to be held to.

Run `python -m tests.releases.keep` once, as a version is released. Never change a folder that it has made.
"""

import json
import lzma
import shutil
import tempfile
import tomllib
from pathlib import Path

from tests.maps.samples import RULES, WEST, painting
from tests.releases.surface import surface
from tests.support import Terminal
from turnwright import __version__

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"
BATTLE_FILES = HERE.parents[1] / "turnwright" / "demo" / "battles"
BATTLES = ("land", "elementals", "hive-gate", "ruined-mall")
LETTER, HEADLINE = "Meet us at the mill.", "A winter of whispers"


def after_ether(tw):
    """With a battle, a rewind, a schedule, a player and orders in the open turn."""
    tw("demo")
    tw("run demo")
    tw("rewind demo --to 1003-Q4 --reason 'run too soon'")
    tw("schedule demo Sunday 20:00 --zone Europe/Berlin")
    tw("deadline demo --pause")
    tw("submit demo 'Lantern League' -", "expand logistics 10")
    link = tw.json("invite demo player --power 'Lantern League'")["link"]
    tw("ready demo 'Lantern League'")
    return link.rpartition("/")[2]


def lords_of_ether(tw):
    tw("new lords --rules lords-of-ether --seed kept")
    for month in ("1000-01", "1000-02"):
        folder = EXAMPLES / "lords-of-ether" / month
        for sheet in sorted(folder.glob("*.toml")):
            tw(["join", "lords", sheet])
        for power in tw.json("show lords")["roster"]:
            if (orders := folder / f"{power.split()[0].lower()}.txt").exists():
                tw(["submit", "lords", power, orders])
        tw("run lords")
    tw("run lords --turns 11")


def homebrew(tw):
    """With a loan that is still being repaid."""
    sample = tomllib.loads(tw("rules homebrew --toml").out)["sample"]
    tw("new states --rules homebrew --seed kept")
    for name in ("Vale", "Fen"):
        tw("join states -", sample["sheet"].replace("Vale", name).replace('places = ["Three Bridges"]', ""))
    tw("submit states Vale -", "lend Fen 10 gold for 2 gold a turn for 8 turns\nbuild 1 Granary")
    tw("run states")
    tw("submit states Fen -", "accept deal from Vale")
    tw("run states --turns 4")


def intrigue(tw):
    """With a computer's nation, a spy, a settled mend, a renaming, letters, a story, a flag and an update."""
    tw("new court --rules masquerade --seed kept")
    for name in ("Vale", "Fen"):
        tw("join court -", f'name = "{name}"')
    tw("add-computer court --count 1")
    tw("submit court Vale -", "spy on Fen\n[public story]\nThe masks are on.\n[/public story]")
    tw("run court --turns 2")
    first = tw.json("log court")["events"][0]["turn"]
    tw(f"mend court Fen --turn {first} --orders - --reason 'a lost post' --settle", "hold a ball")
    tw("gm court -", "rename Fen to Fenmark: a coronation")
    tw("letter court Vale Fenmark - --gives '5 gold'", LETTER)
    tw("nation court Vale --flag -", painting())
    tw("publish court -", f"## {HEADLINE}")


def painted(tw):
    """With a painted map, and a turn whose results are held back."""
    tw("new painted --rules - --seed kept", RULES)
    tw("map import painted - --adopt", painting())
    first, second, *_ = tw.json("map show painted")["places"]
    tw("join painted -", WEST.replace("Ash", first))
    tw("submit painted West -", f"move Vanguard to {second}")
    tw("run painted --hold")


def battle(tw, name):
    tw(["battle", "open", name, BATTLE_FILES / f"{name}.toml", "--seed", "kept"])
    for side in tw.json(f"show {name}")["roster"]:
        if (orders := BATTLE_FILES / f"{name}-{side.lower()}.txt").exists():
            tw(["submit", name, side, orders], status=None)
    tw(f"run {name}")


def shown(tw, game):
    """What `show` gives of a game, under "", and of each of its powers."""
    whole = json.loads(tw(["show", game, "--json"]).out)
    return {"": whole} | {
        name: json.loads(tw(["show", game, name, "--json"]).out) for name in whole["roster"]
    }


def keep(folder, scratch):
    tw = Terminal(scratch / "store.db")
    key = after_ether(tw)
    lords_of_ether(tw)
    homebrew(tw)
    intrigue(tw)
    painted(tw)
    for name in BATTLES:
        battle(tw, name)
    exported = ["demo", "lords", "states", "court", "painted", *BATTLES]
    for game in exported:
        tw(["export", game, scratch / f"{game}.jsonl"])
    for name in ["store.db", *(f"{game}.jsonl" for game in exported)]:
        (folder / f"{name}.xz").write_bytes(lzma.compress((scratch / name).read_bytes()))
    games = {each["game"]: shown(tw, each["game"]) for each in tw.json("games")["games"]}
    (folder / "shown.json.xz").write_bytes(lzma.compress(json.dumps({"games": games, "key": key}).encode()))
    (folder / "surface.txt").write_text("".join(f"{line}\n" for line in sorted(surface())), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        (made := Path(scratch, "kept")).mkdir()
        keep(made, Path(scratch))
        shutil.copytree(made, HERE / __version__)
