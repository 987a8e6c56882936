"""Two ways to play a game in a test: through the command line, or in memory when only the rules matter."""

import json
import shlex
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from click.testing import CliRunner

from turnwright.cli import turnwright
from turnwright.commands.desk.rulings import apply_rulings
from turnwright.commands.games.setup import sheet_input
from turnwright.commands.inputs import Source
from turnwright.commands.rules.editions import edition
from turnwright.commands.views.state import power_result
from turnwright.events.game import OrdersSubmitted
from turnwright.events.orders import OrderJudged, Warned

AURELIA = """
name = "Aurelia"
ratings = { population = 120, economy = 400, trade = 100, industry = 200, ether = 60, logistics = 1500 }
stock = { credits = 500, ether = 40 }
designs = { Lancer = "Small Warship, +Weaponry, +Armor" }
forces."Home Fleet" = { location = "Aurelia Prime", batches = { Lancer = 4 } }
"""

BOREALIS = """
name = "Borealis"
traits = ["Green Fields"]
ratings = { population = 50, economy = 100, trade = 100, industry = 12, ether = 0, logistics = 200 }
"""


@dataclass
class Output:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_float=Decimal)

    @property
    def text(self):
        """All that was printed, with its wrapping undone."""
        return " ".join(f"{self.out} {self.err}".split())


class Terminal:
    """Runs commands on one store. `stdin` is the file `-`."""

    def __init__(self, location):
        self.location = str(location)

    def __call__(self, command, stdin=None, status=0):
        words = shlex.split(command) if isinstance(command, str) else [str(word) for word in command]
        result = CliRunner().invoke(
            turnwright, words, input=stdin, env={"TURNWRIGHT_DB": self.location}, catch_exceptions=False
        )
        assert status in (result.exit_code, None), result.output
        return Output(result.exit_code, result.stdout, result.stderr)

    def json(self, command, stdin=None, status=0):
        words = shlex.split(command) if isinstance(command, str) else command
        return self([*words, "--json"], stdin, status).json

    def start(self, *sheets, options="--seed test"):
        """Start the game `g` at 1001-Q1, with Aurelia and Borealis unless other sheets are given."""
        self(f"new g --rules after-ether --start 1001 {options}")
        for sheet in sheets or (AURELIA, BOREALIS):
            self("join g -", sheet)
        return self

    def write(self, name, text):
        Path(name).write_text(text, encoding="utf-8")
        return name


class Sandbox:
    """A campaign in memory."""

    def __init__(self, *sheets, rules="after-ether", start="1001", **settings):
        """A setting's key is written with `__` for its dots, and its value as TOML."""
        pairs = [(key.replace("__", "."), str(value)) for key, value in settings.items()]
        self.game = edition(rules).in_memory(pairs, start)
        self.game.open_turn(self.game.context.turn)
        self.events = []
        for sheet in sheets or (AURELIA, BOREALIS):
            self.join(sheet)

    def join(self, sheet):
        self.game.play(sheet_input(Source("sheet", sheet)))

    def submit(self, text, power="Aurelia"):
        self.game.play(OrdersSubmitted(power, self.game.context.turn, text))

    def gm(self, text):
        return apply_rulings(self.game, Source("gm", text), "")

    def run(self, orders=None, power="Aurelia", turns=1):
        """Run some turns, the first with these orders, and give that power's verdicts in the last."""
        if orders is not None:
            self.submit(orders, power)
        for _ in range(turns):
            self.events = self.game.run_turn()
        return [e.verdict for e in self.events if isinstance(e, OrderJudged) and e.power == power]

    def warnings(self, power="Aurelia"):
        return [e.message for e in self.events if isinstance(e, Warned) and e.power == power]

    def show(self, power="Aurelia"):
        return power_result(power, self.game.context, self.game.system).data
