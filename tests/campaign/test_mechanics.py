"""The architecture page's mechanic works as it says, and the slips that it lists are caught."""

import inspect
import subprocess
import sys

import pytest

from tests.docs.runner import DOCS, ROOT, blocks
from tests.support import Sandbox
from turnwright.campaign import standard
from turnwright.systems import homebrew, system_named

(EXAMPLE,) = (text for info, text in blocks(DOCS / "architecture.md") if info == ["python"])


@pytest.fixture
def install(monkeypatch):
    """Makes a GM's own game again, with the mechanic and the phase of some source text."""

    def installed(source):
        added, usual = {}, standard.standard_mechanics
        exec(source, added)
        remade = {"__name__": homebrew.__name__}
        with monkeypatch.context() as patch:  # no game that is imported later may get the mechanic
            patch.setattr(standard, "standard_mechanics", lambda *given: [*usual(*given), added["MOTTOS"]])
            patch.setattr(homebrew.turn, "TURN", [*homebrew.turn.TURN, added["MOTTOS_PHASE"]])
            exec(inspect.getsource(homebrew), remade)
        monkeypatch.setattr(homebrew, "SYSTEM", remade["SYSTEM"])
        system_named.cache_clear()

    yield installed
    system_named.cache_clear()


def test_a_game_takes_up_a_mechanic_with_two_lines(install):
    install(EXAMPLE)
    game = Sandbox('name = "Vale"', 'name = "Fen"', rules="homebrew")
    game.run("motto: Bread first", "Vale")
    assert game.show("Vale")["motto"] == "Bread first"
    assert "you have no motto" in game.warnings("Fen")
    assert "you have no motto" not in game.warnings("Vale")


@pytest.mark.parametrize(
    ("sound", "slip", "message"),
    [
        (
            '",)\n    text: str',
            '",)\n    text: str\n    tongue: str = ""',
            "no form fills the field `tongue`",
        ),
        ("{text}", "{words:text}", "fills `words`, which is not one of its fields"),
        ("{text}", "{text:verse}", "unknown argument type `verse`"),
        ("def published", "def shown", "Motto must say what of it is public"),
        ("def rename", "def recall", "Motto must say how it follows a power's new name"),
        ("def bequeath", "def leave", "Motto must say what of it passes"),
        ('Phase("mottos", remind)', 'Phase("mottos", lambda *_: ())', "no phase of the turn runs `remind`"),
        ("orders=[ORDERS]", "orders=[ORDERS, ORDERS]", "the order `AdoptMotto` is defined twice"),
        ("orders=[ORDERS]", 'orders=[ORDERS], arguments={"place": None}', "type `place` is defined twice"),
        ("orders=[ORDERS]", "orders=[ORDERS], replaces=[AdoptMotto]", "no earlier mechanic has it"),
    ],
)
def test_a_slip_stops_the_game_from_loading(install, sound, slip, message):
    with pytest.raises(TypeError, match=message):
        install(EXAMPLE.replace(sound, slip))


# Under --strict, an `ignore` on a line that has no such error is itself an error.
SLIPS = """
from collections.abc import Iterable

from turnwright.commands.desk import readiness
from turnwright.commands.actors import Actor
from turnwright.events.base import Event
from turnwright.processors.context import Hooks
from turnwright.projections.rulebook import Rulebook
from turnwright.projections.state import World


def lone(power: Power) -> Events:
    yield from ()


def swapped(context: AnyContext, power: Power) -> Events:
    yield from ()


def found(*_: object) -> Iterable[Event]:
    return ()


Phase("short", lone)  # type: ignore[arg-type]
Hooks[World, Power, Rulebook](found=found, recompute_derived=remind)
Hooks[World, Power, Rulebook](found=found, recompute_derived=swapped)  # type: ignore[arg-type]


def misspelt(actor: Actor) -> object:
    return readiness.status(actor, "demo").data["powrs"]  # type: ignore[misc]
"""


def test_the_type_check_takes_the_example_and_finds_each_slip(tmp_path):
    (source := tmp_path / "mottos.py").write_text(EXAMPLE + SLIPS, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", source]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout + checked.stderr
