"""A battle of any system in memory, laid out in a line for each unit."""

import pytest

from turnwright.battles.events import Happened, Witnessed
from turnwright.commands.inputs import Source
from turnwright.commands.war.battles import battle_in_memory
from turnwright.common.problems import Refusal
from turnwright.common.toml_writing import as_toml
from turnwright.events.game import OrdersSubmitted
from turnwright.events.orders import OrderJudged
from turnwright.events.rulings import RulingsGiven


def file_of(units, **top):
    lines = [f"{key} = {as_toml(value)}" for key, value in top.items()]
    return "\n".join([*lines, "[units]", *(f"{name} = {as_toml(unit)}" for name, unit in units.items())])


def units_and_keys(given):
    """Capitalized arguments are units, and the others are the file's own keys."""
    units = {name: unit for name, unit in given.items() if name[0].isupper()}
    return units, {key: value for key, value in given.items() if key not in units}


def assert_a_fault_a_line(lay_out, faults):
    """`faults` has a faulty unit under part of each message. `lay_out` takes units by name."""
    with pytest.raises(Refusal) as refusal:
        lay_out(**{f"U{n}": entry for n, entry in enumerate(faults.values())})
    problems = sorted(refusal.value.problems, key=lambda problem: problem.line)
    assert [problem.line for problem in problems] == list(range(3, 3 + len(faults))), problems
    assert all(fault in problem.message for fault, problem in zip(faults, problems, strict=True)), problems


class Battle:
    def __init__(self, text, settings=(), seed="test"):
        self.game = battle_in_memory(Source("battle", text), settings=settings)
        self.game.open_first_turn(seed)
        self.events = []

    def __getitem__(self, name):
        return self.game.context.state.gm.units[name]

    @property
    def world(self):
        return self.game.context.world

    def gm(self, *orders):
        events = self.events = self.game.play(RulingsGiven("\n".join(f"{order}: a test" for order in orders)))
        assert [event.verdict.status for event in events if hasattr(event, "verdict")] == ["done"] * len(
            orders
        )

    def send(self, side, text):
        self.game.play(OrdersSubmitted(side, self.game.context.turn, text))

    def round(self, *lines, refused=(), **dice):
        """Play just these lines with these dice. `refused` has part of each skipped line's reason."""
        if dice:
            self.gm(*(f"dice {unit} = {' '.join(map(str, faces))}" for unit, faces in dice.items()))
        for side in self.world.roster:
            own = [line for line in lines if self[line.partition(":")[0]].side == side]
            self.send(side, "\n".join(own or ["pass"]))
        self.run()
        assert len(self.refusals) == len(refused), self.refusals
        assert all(part in reason for part, reason in zip(refused, self.refusals, strict=True)), self.refusals
        return self

    def run(self):
        self.events = self.game.run_turn()
        return self

    def play_out(self):
        """Let doctrine fight to the end, and give the number of rounds."""
        rounds = 0
        while not self.world.ended:
            self.run()
            rounds += 1
        return rounds

    @property
    def verdicts(self):
        return [event.verdict for event in self.events if isinstance(event, OrderJudged)]

    @property
    def refusals(self):
        return [verdict.message for verdict in self.verdicts if verdict.status == "refused"]

    @property
    def story(self):
        return " ".join(event.text for event in self.events if isinstance(event, Happened))

    def told(self, side):
        """All that a side was given of the last round, shown or not."""
        return repr([event for event in self.events if isinstance(event, Witnessed) and event.power == side])

    def sees(self, side, name):
        return name in self.game.context[side].units

    @property
    def working(self):
        steps = (step for event in self.events if isinstance(event, Happened) for step in event.working)
        return "; ".join(step.text for step in steps)
