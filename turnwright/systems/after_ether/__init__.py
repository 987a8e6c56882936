"""After Ether: nations, their infrastructure and their fleets, a quarter at a time."""

from functools import partial
from importlib.resources import files

from turnwright.campaign.standard import standard_mechanics
from turnwright.processors.context import Hooks, SheetForm
from turnwright.systems import Tools
from turnwright.systems.after_ether.errata import ERRATA
from turnwright.systems.after_ether.mechanic import AFTER_ETHER
from turnwright.systems.after_ether.processors.aftermath import WARFARE
from turnwright.systems.after_ether.processors.building import forecast
from turnwright.systems.after_ether.processors.derived import recompute_derived
from turnwright.systems.after_ether.processors.founding import found
from turnwright.systems.after_ether.processors.systems import MAP
from turnwright.systems.after_ether.reports.builder import form
from turnwright.systems.after_ether.reports.designer import DESIGNER
from turnwright.systems.after_ether.reports.quote import quote
from turnwright.systems.after_ether.rulebook import Rules
from turnwright.systems.after_ether.sheet import Sheet
from turnwright.systems.after_ether.state import Galaxy, Nation
from turnwright.systems.after_ether.turn import QUARTER
from turnwright.systems.campaign import StateTypes, campaign_system

_NEWCOMER = {
    "ratings": {"population": 60, "economy": 100, "trade": 40, "industry": 60, "ether": 20, "logistics": 600},
    "stock": {"credits": 100, "ether": 10},
}


def _unit_power(kind: str, rules: Rules) -> int:
    if kind in rules.units and "Unarmed" in rules.units[kind].tags:
        return 0
    return rules.battle.power_of(kind) if rules.battle else 1


SYSTEM = campaign_system(
    "after-ether",
    rulebook=Rules,
    rulebook_file=files(__name__) / "rulebook.toml",
    first_year=1001,
    editions={"after-ether-2016-11-05": {"production.per_level": "[2, 2, 2]"}},
    state=StateTypes(Galaxy, Nation, version=8),
    mechanics=[*standard_mechanics(forecast, MAP), AFTER_ETHER],
    phases=QUARTER,
    hooks=Hooks(
        found=found,
        welcome=MAP.ownership.settle_at_capital,
        errata=ERRATA,
        unit_power=_unit_power,
        newcomer=lambda *_: _NEWCOMER,
        recompute_derived=recompute_derived,
        sheet=SheetForm(
            Sheet,
            lambda rules: {"aptitudes": [*rules.aptitudes, "production"]},
            partial(found, moved_in=True),
        ),
    ),
    tools=Tools(quote=quote, builder=form, designer=DESIGNER, warfare=WARFARE),
)
