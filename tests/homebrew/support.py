"""A small rulebook, and a game of it in memory."""

from tests.support import Sandbox
from turnwright.commands.inputs import Source
from turnwright.commands.rules.editions import edition
from turnwright.common.problems import Refusal
from turnwright.reports.formats import render
from turnwright.reports.presenter import TurnRecord

HEAD = """system = "homebrew"
calendar = ["Spring", "Summer", "Autumn", "Winter"]
stocks = ["gold", "food"]
ratings = ["people", "farms", "stability"]
"""

YEAR = """
[each_turn]
gold = "people * 2"
food = "farms * 3 - people"
stability = "IF(food < 0, -1, 0)"

[each_year]
people = "FLOOR(people * 10%)"

[items.Farm]
cost = { gold = "40 + farms * 2" }
turns = 2
gives = { farms = 1 }
"""


def sheet(name="Vale", more=""):
    figures = "ratings = { people = 20, farms = 5, stability = 5 }\nstock = { gold = 100, food = 8 }"
    return f'name = "{name}"\n{figures}\n{more}'


class Game(Sandbox):
    """Vale and Moor under `HEAD` and these tables, from the spring of 1200."""

    def __init__(self, tables="", *sheets, head=HEAD, seed="test"):
        self.game = edition(Source("rules", head + tables)).in_memory((), "1200")
        self.game.open_first_turn(seed)
        self.events = []
        for each in sheets or (sheet(), sheet("Moor")):
            self.join(each)

    def run(self, orders=None, power="Vale", turns=1):
        self.before = self.game.context.copy()
        return super().run(orders, power, turns)

    def submit(self, text, power="Vale"):
        super().submit(text, power)

    def show(self, power="Vale"):
        return super().show(power)

    def warnings(self, power="Vale"):
        return super().warnings(power)

    def world(self, viewer=None):
        presenter, context = self.game.system.presenter, self.game.context
        return presenter.world_view(context) | presenter.world_page(context, viewer)[0]

    def report(self, power="Vale"):
        record = TurnRecord("g", self.before.turn, self.before, self.events, self.game.context)
        return " ".join(render(self.game.system.presenter.report(power, record), "text").split())


def faults(tables, head=HEAD):
    try:
        edition(Source("rules", head + tables))
    except Refusal as refusal:
        return [(problem.line, problem.message) for problem in refusal.problems]
    return []
