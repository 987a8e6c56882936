from tests.battles.support import Battle, file_of


def armed(kind, damage="1", at=(0, 0), holder=None, **weapon):
    """A red persona with one weapon. `holder` has its own fields."""
    unit = {"side": "red", "hp": 50, "ar": 500, "at": list(at)} | (holder or {})
    return unit | {"weapon": {"type": kind, "damage": damage} | weapon}


def target(q=1, r=0, **more):
    """A blue persona that half of all attack rolls hit."""
    return {"side": "blue", "hp": 500, "ar": 501, "at": [q, r]} | more


def field(settings=(), **units):
    return Battle(file_of(units, system="attack-types"), settings)


def ammo(battle, name):
    return [weapon.ammo for weapon in battle[name].weapons]
