"""A battle in memory, laid out in a line for each unit."""

from turnwright.battles.events import Happened, Witnessed
from turnwright.commands.answer import Source
from turnwright.commands.battles import rehearse_battle
from turnwright.events.game import OrdersSubmitted, RulingsGiven
from turnwright.events.orders import OrderJudged
from turnwright.projections.rulebook import as_toml


def red(kind, power, x=0, y=0, **more):
    """Red's mobs have an officer with 20 CP, and act first."""
    return {"side": "red", "officer": "Red", "type": kind, "power": power, "at": [x, y]} | more


def blue(kind, power, x=5, y=0, **more):
    """Blue's have no officer: 2 CP each, and Leadership 5."""
    return {"side": "blue", "type": kind, "power": power, "at": [x, y]} | more


def hulk(x=5, y=0, ap=0, **more):
    """A blue target of power 50 that takes just what is dealt: unarmed, and neither Swarm nor Tough."""
    return blue("Aircraft Carrier", 50, x, y, armor_bonus=ap - 15, **more)


def giant(x=5, y=0, **more):
    attacks = {"Claw": {"damage": "1d10", "skill": 50}, "Beam": {"damage": "1d10", "range": 30, "skill": 50}}
    block = {"wounds": 50, "speed": 9, "strength": 40, "intelligence": 30, "attacks": attacks}
    return {"side": "blue", "type": "E-Scale", "at": [x, y]} | block | more


def battle_file(units, scale="operational", leadership=20, **more):
    top = {"system": "mobs", "scale": scale, "officers": {"Red": {"side": "red", "leadership": leadership}}}
    lines = [f"{key} = {as_toml(value)}" for key, value in (top | more).items()]
    return "\n".join([*lines, "[units]", *(f"{name} = {as_toml(unit)}" for name, unit in units.items())])


class Battle:
    def __init__(self, text, settings=(), seed="test"):
        self.game = rehearse_battle(Source("battle", text), settings=settings)
        self.game.open_first_turn(seed)
        self.events = []

    def __getitem__(self, name):
        return self.game.table.state.desk.units[name]

    @property
    def world(self):
        return self.game.table.world

    def gm(self, *orders):
        events = self.game.play(RulingsGiven("\n".join(f"{order}: a test" for order in orders)))
        assert [event.verdict.status for event in events if hasattr(event, "verdict")] == ["done"] * len(
            orders
        )

    def send(self, side, text):
        self.game.play(OrdersSubmitted(side, self.game.table.turn, text))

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
    def costs(self):
        return [verdict.message for verdict in self.verdicts if verdict.message.endswith("CP")]

    @property
    def story(self):
        return " ".join(event.text for event in self.events if isinstance(event, Happened))

    def told(self, side):
        """All that a side was given of the last round, shown or not."""
        return repr([event for event in self.events if isinstance(event, Witnessed) and event.power == side])

    def sees(self, side, name):
        return name in self.game.table[side].units

    def conditions(self, name):
        return [each.name for each in self[name].conditions]


def field(settings=(), **given):
    """Capitalized arguments are units, and the others are the file's own keys."""
    units = {name: unit for name, unit in given.items() if name[0].isupper()}
    rest = {key: value for key, value in given.items() if key not in units}
    return Battle(battle_file(units, **rest), settings)
