"""An outsider's system: what it may import, and that the example installs and plays."""

import dataclasses
import importlib
import inspect
import re
import subprocess
import sys
from operator import attrgetter

import pytest

from tests.docs.runner import DOCS, ROOT, blocks
from turnwright import kit
from turnwright.systems import installed, system_named

EXAMPLE = ROOT / "examples" / "broadside"
GUIDE = DOCS / "new-system.md"

# Others' packages depend on all this. It may gain names and optional parameters, and may lose nothing.
PROMISED = {
    "BattleRules": None,
    "Combat": None,
    "Command": "unit",
    "Document": None,
    "Events": None,
    "Layout": None,
    "Outcome": None,
    "Placed": "side at",
    "Point": None,
    "Reader": "document",
    "Reader.layout": "self units",
    "Reader.units": "self kind make",
    "Receipt": "message",
    "Refusal": None,
    "Round": None,
    "Round.allies": "self unit",
    "Round.enemies": "self unit",
    "Round.happened": "self text changed by on secret working",
    "Round.once": "self unit done",
    "Round.roll": "self unit what count sides",
    "Round.stance": "self unit",
    "Round.standing": "self",
    "Scale": "grid size",
    "Settings": None,
    "Step": "rule text",
    "Unit": "name side at out",
    "Unit.as_seen": "self",
    "Unit.wrecked": "self is_so",
    "battle_system": "combat rulebook rulebook_file version",
    "by_doctrine": "events",
    "carry_out": "lines round",
    "check_bounds": "measure value least most",
    "command_book": "handlers",
    "first_legal": "wishes round",
    "hexes_apart": "a b",
    "in_listed_order": "round orders doctrine",
    "require": "holds otherwise",
    "shows": "faces sides",
    "squares_apart": "a b",
    "straight_line": "a b",
    "toward": "start goal most distance",
}


def test_the_kit_has_just_the_promised_names_and_the_guide_has_each():
    assert kit.__all__ == [name for name in PROMISED if "." not in name]
    guide = GUIDE.read_text(encoding="utf-8")
    assert [name for name in PROMISED if not re.search(rf"[`.]{name.split('.')[-1]}\b", guide)] == []


@pytest.mark.parametrize("name", [name for name in PROMISED if PROMISED[name]])
def test_a_promised_call_keeps_its_parameters(name):
    promised = PROMISED[name].split()
    parameters = list(inspect.signature(attrgetter(name)(kit)).parameters.values())
    assert [each.name for each in parameters[: len(promised)]] == promised
    added = parameters[len(promised) :]
    assert all(each.default is not each.empty or each.kind.name.startswith("VAR") for each in added)


def test_a_combat_needs_no_more_than_was_promised():
    fields = dataclasses.fields(kit.Combat)
    needed = " ".join(each.name for each in fields if each.default is dataclasses.MISSING)
    assert needed == "name unit scale lay_out commands play measures adjust details hints"
    assert "in_sight" in [each.name for each in fields]


def test_the_example_imports_only_the_kit_and_the_guide_quotes_it_truly():
    files = [EXAMPLE / "broadside" / "__init__.py", EXAMPLE / "pyproject.toml"]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    assert re.findall(r"(?m)^(?:from|import) turnwright.*", source) == ["from turnwright import kit"]
    assert [text for info, text in blocks(GUIDE) if info != ["sh"] and text not in source] == []


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder of packages, in which systems are looked for afresh."""
    (folder := tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(folder)
    installed.cache_clear()
    yield folder
    installed.cache_clear()
    system_named.cache_clear()


@pytest.fixture
def _installed(site):
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "-t", site, EXAMPLE], check=True)
    importlib.invalidate_caches()
    yield
    sys.modules.pop("broadside", None)


@pytest.mark.usefixtures("_installed")
def test_the_example_installs_and_is_played(tw):
    tw(["battle", "open", "b", EXAMPLE / "strait.toml", "--seed", "test"])
    odds = tw.json("odds b - --trials 400 --processes 2 --seed a", "Heron: sail 2,0\nHeron: fire at Gull")
    assert float(odds["units"]["Gull"]["hull"]["mean"]) == pytest.approx(4 - 4 / 3, abs=0.15)

    answer = tw.json("battle submit b red -", "Heron: sail to 2,0\nHeron: fire at Tern\nHeron: fire Gull", 1)
    assert [(each["line"], each["message"]) for each in answer["problems"]] == [(2, "Tern is out of range")]
    tw("gm b -", "dice Heron = 6, 5, 4, 1: rolled at a table")
    tw("battle run b --to-end")
    assert "Heron fires at Gull: hull 4 → 2. 4d6 shows 6+5+4+1" in tw("report b blue --turn round-1").text
    assert tw.json("show b")["winner"]
    assert tw.json("replay b")["identical"]


@pytest.mark.parametrize(
    ("target", "fault"),
    [
        ("no_such_module:SYSTEM", "No module named"),
        ("turnwright.systems.mobs:SYSTEM", "is not a game system called"),
    ],
)
def test_a_broken_system_says_why_and_stops_no_other(tw, site, target, fault):
    info = site / "wreck-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: wreck\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[turnwright.systems]\nwreck = {target}\n")
    assert fault in tw("battle open b -", 'system = "wreck"', status=1).text
    assert tw.json("new g --rules after-ether")["game"] == "g"
