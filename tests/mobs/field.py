"""A battle of Mobs in memory, laid out in a line for each unit."""

from tests.battles import support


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
    return support.file_of(units, **top | more)


class Battle(support.Battle):
    @property
    def costs(self):
        return [verdict.message for verdict in self.verdicts if verdict.message.endswith("CP")]

    def conditions(self, name):
        return [each.name for each in self[name].conditions]


def field(settings=(), **given):
    units, rest = support.units_and_keys(given)
    return Battle(battle_file(units, **rest), settings)
