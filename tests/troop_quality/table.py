from tests.battles.support import Battle, file_of


def battle_file(**units):
    """Detachments are red and at 0,0 unless they say otherwise. Blue has one, far off."""
    placed = {name: {"side": "red", "at": [0, 0]} | unit for name, unit in units.items()}
    foe = {"side": "blue", "quality": "regular", "at": [200, 0]}
    return file_of(placed | {"Foe": foe}, system="troop-quality")


def table(settings=(), **units):
    return Battle(battle_file(**units), settings)


def shown(battle, name):
    return battle.game.system.combat.details(battle[name], battle.game.context)
