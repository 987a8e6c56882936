"""A GM's own nation game, run from a rulebook of figures and formulas."""

from functools import partial
from importlib.resources import files

from turnwright.campaign.standard import standard_mechanics
from turnwright.processors.context import Hooks, SheetForm
from turnwright.systems import Sample, Tools, Workshop
from turnwright.systems.campaign import StateTypes, campaign_system
from turnwright.systems.homebrew.census import CENSUS
from turnwright.systems.homebrew.computer import newcomer, unit_power
from turnwright.systems.homebrew.mechanic import HOMEBREW
from turnwright.systems.homebrew.processors.amendments import check_rules, follow_rules
from turnwright.systems.homebrew.processors.building import forecast
from turnwright.systems.homebrew.processors.census import take_between_turns
from turnwright.systems.homebrew.processors.custom_orders import FIGURES
from turnwright.systems.homebrew.processors.failures import failures
from turnwright.systems.homebrew.processors.figures import recompute_derived
from turnwright.systems.homebrew.processors.founding import found
from turnwright.systems.homebrew.processors.land import MAP
from turnwright.systems.homebrew.processors.secrets import secret_at
from turnwright.systems.homebrew.processors.victory import score_of
from turnwright.systems.homebrew.processors.war import WARFARE
from turnwright.systems.homebrew.renaming.play import RENAMING
from turnwright.systems.homebrew.renaming.rulebook import rename_figure
from turnwright.systems.homebrew.reports.builder import form
from turnwright.systems.homebrew.reports.changes import subject
from turnwright.systems.homebrew.reports.manual import GUIDE, manual
from turnwright.systems.homebrew.reports.presenter import HomebrewPresenter
from turnwright.systems.homebrew.reports.victory import RANKINGS
from turnwright.systems.homebrew.rulebook import Rules
from turnwright.systems.homebrew.sheet import Sheet, sheet_keys
from turnwright.systems.homebrew.state import Country, Realm, Secrets
from turnwright.systems.homebrew.turn import TURN

SYSTEM = campaign_system(
    "homebrew",
    rulebook=Rules,
    rulebook_file=files(__name__) / "rulebook.toml",
    starters={name: files(__name__) / "starters" / f"{name}.toml" for name in ("landfall", "masquerade")},
    first_year=1,
    state=StateTypes(Country, Realm, version=5, gm=Secrets),
    mechanics=[*standard_mechanics(forecast, MAP, FIGURES), CENSUS, RANKINGS, RENAMING, HOMEBREW],
    phases=TURN,
    hooks=Hooks(
        found=found,
        welcome=MAP.ownership.settle_at_capital,
        recompute_derived=recompute_derived,
        score=score_of,
        unit_power=unit_power,
        newcomer=newcomer,
        last_turn=lambda view: view.rules.victory.last_in(view.calendar),
        publish=take_between_turns,
        sheet=SheetForm(Sheet, sheet_keys, partial(found, moved_in=True), secret_at),
        check_rules=check_rules,
        follow_rules=follow_rules,
    ),
    tools=Tools(
        builder=form,
        warfare=WARFARE,
        workshop=Workshop(
            manual=manual,
            guide=GUIDE,
            about=lambda rules: rules.about.strip().partition("\n")[0],
            sample=lambda view: Sample(view.rules.sample.sheet, view.rules.sample.orders),
            first_turn=lambda rules: rules.opening_turn,
            subject=subject,
            rename=rename_figure,
            failures=failures,
        ),
    ),
    presenter=HomebrewPresenter,
)
