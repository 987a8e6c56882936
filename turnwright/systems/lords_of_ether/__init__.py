"""Lords of Ether: nations and transtellars, a month at a time."""

from functools import partial
from importlib.resources import files

from turnwright.campaign.standard import standard_mechanics
from turnwright.processors.context import Hooks, SheetForm
from turnwright.systems import Tools
from turnwright.systems.campaign import StateTypes, campaign_system
from turnwright.systems.lords_of_ether.errata import ERRATA
from turnwright.systems.lords_of_ether.mechanic import LORDS_OF_ETHER
from turnwright.systems.lords_of_ether.processors.derived import recompute_derived
from turnwright.systems.lords_of_ether.processors.diplomacy import surcharge
from turnwright.systems.lords_of_ether.processors.founding import found
from turnwright.systems.lords_of_ether.processors.land import MAP
from turnwright.systems.lords_of_ether.processors.units import forecast
from turnwright.systems.lords_of_ether.processors.war import WARFARE
from turnwright.systems.lords_of_ether.reports.builder import form
from turnwright.systems.lords_of_ether.reports.sheet import appraise
from turnwright.systems.lords_of_ether.rulebook import CATEGORIES, Rules
from turnwright.systems.lords_of_ether.sheet import Sheet
from turnwright.systems.lords_of_ether.state import Galaxy, Realm
from turnwright.systems.lords_of_ether.turn import MONTH

SYSTEM = campaign_system(
    "lords-of-ether",
    rulebook=Rules,
    rulebook_file=files(__name__) / "rulebook.toml",
    first_year=1000,
    state=StateTypes(Galaxy, Realm, version=5),
    mechanics=[*standard_mechanics(forecast, MAP), LORDS_OF_ETHER],
    phases=MONTH,
    hooks=Hooks(
        found=found,
        welcome=MAP.ownership.settle_at_capital,
        recompute_derived=recompute_derived,
        sheet=SheetForm(Sheet, lambda _: {"advancement": CATEGORIES}, partial(found, moved_in=True)),
        surcharge=surcharge,
        errata=ERRATA,
        aims=("ratings", "advancement", "population"),
        unit_power=lambda kind, rules: rules.battle.power_of(kind),
        newcomer=lambda *_: {"population": 60, "production": {"industry": 80, "wealth": 70}},
    ),
    tools=Tools(appraise=appraise, builder=form, warfare=WARFARE),
)
