"""Short ways to write a sheet, to play it, and to say what should come of an order."""

from tests.support import Sandbox
from turnwright.commands.actors import Actor
from turnwright.commands.founding.sheets import check_sheet
from turnwright.commands.inputs import Source
from turnwright.common.toml_writing import as_toml

PRODUCTION = {"industry": 40, "wealth": 50, "research": 20, "ether": 30}


def nation(name="Aurelia", **keys):
    """220 SP, with a bonus of 40 PP."""
    return _sheet({"kind": "nation", "name": name, "population": 80, "production": PRODUCTION} | keys)


def transtellar(name="Aurelia", **keys):
    """235 SP, with a bonus of 20 wealth."""
    return _sheet({"kind": "transtellar", "name": name, "members": 40, "production": PRODUCTION} | keys)


def priced(sheet, years_late=0, **settings):
    return check_sheet(
        Actor.owner(), Source("sheet", sheet), "lords-of-ether", list(settings.items()), years_late
    )


def sound(sheet, **options):
    answer = priced(sheet, **options)
    assert not answer.problems
    return answer.data


def faults(sheet):
    return " | ".join(problem.message for problem in priced(sheet).problems)


def game(sheet, other=None, start="1000", **settings):
    """Aurelia, from a sheet, with Borealis for a neighbour."""
    return Sandbox(other or nation("Borealis"), sheet, rules="lords-of-ether", start=start, **settings)


def _sheet(keys):
    return "".join(f"{key} = {as_toml(value)}\n" for key, value in keys.items())
