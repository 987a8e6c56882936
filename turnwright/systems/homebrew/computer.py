"""What a computer player needs to be told about a GM's own game."""

from collections.abc import Sequence

from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.paths import rings
from turnwright.campaign.map.state import owners_of
from turnwright.common import names
from turnwright.common.toml import Document
from turnwright.processors.context import Shuffle
from turnwright.systems.homebrew.geography import first_owners
from turnwright.systems.homebrew.rulebook import Rules, named
from turnwright.systems.homebrew.state import HomeView

_TRAITS_IF_NO_LIMIT = 2


def unit_power(item: str, rules: Rules) -> int:
    mob = rules.items[item].mob
    return mob.power if mob else 0


def newcomer(view: HomeView, shuffle: Shuffle) -> dict[str, object]:
    """It takes the usual figures and any traits. It has a place if the rulebook's sample nation has."""
    rules = view.rules
    sheet: dict[str, object] = {"traits": _traits(shuffle(rules.traits), rules)}
    promised = first_owners(rules, chart_of(view))
    if awaited := [name for name in promised.values() if not names.same(name, view.world.roster)]:
        return {"name": awaited[0], **sheet}
    if Document(rules.sample.sheet).get("places"):
        sheet["places"] = _free_places([*promised, *owners_of(view.world)], view, shuffle)[:1]
    return sheet


def _traits(offered: Sequence[str], rules: Rules) -> list[str]:
    """Each in turn that it may take, until its points are spent."""
    taken: list[str] = []
    left = rules.trait_points
    for name in offered:
        trait = rules.traits[name]
        clashes = any(
            named(each, trait.excludes) or named(name, rules.traits[each].excludes) for each in taken
        )
        if trait.earned or clashes or (left is not None and trait.points > left):
            continue
        taken.append(name)
        if left is not None:
            left -= trait.points
        if left == 0 or (left is None and len(taken) == _TRAITS_IF_NO_LIMIT):
            break
    return taken


def _free_places(held: Sequence[str], view: HomeView, shuffle: Shuffle) -> list[str]:
    """Those that border no held place come first."""
    layout = chart_of(view).layout
    near = rings(held, layout)
    taken, bordering = next(near, set()), next(near, set())
    free = shuffle(name for name, place in layout.places.items() if not (place.is_sea or name in taken))
    return sorted(free, key=bordering.__contains__)
