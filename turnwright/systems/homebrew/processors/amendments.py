"""A change of rules in play either takes effect or is refused."""

from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.events import PlaceChangedHands
from turnwright.campaign.map.state import Geography, owners_of
from turnwright.common import names
from turnwright.common.numbers import ZERO
from turnwright.common.problems import Refusal
from turnwright.events.figures import SecretChanged
from turnwright.maps.layout import Place
from turnwright.processors.context import Events
from turnwright.systems.homebrew.renaming.play import follow_names
from turnwright.systems.homebrew.rulebook import Rules
from turnwright.systems.homebrew.state import HomeContext, secrets_in


def check_rules(rules: Rules, context: HomeContext) -> None:
    earlier, world = context.rules, context.world
    has_begun = bool(world.commitment)  # the settings given to `new` apply before the first turn opens
    if has_begun and rules.first_year != earlier.first_year:
        raise Refusal(f"the game has begun, so its first year cannot change: keep it at {earlier.first_year}")
    if has_begun and rules.map and rules.map != earlier.map:
        raise Refusal("`map` is made only as a game begins: to have another now, generate and adopt one")
    if has_begun and rules.opening_turn != earlier.opening_turn:
        raise Refusal("the game has begun, so its first turn cannot change")
    last, ordinal = rules.victory.last_in(context.calendar), context.calendar.ordinal
    if (
        last
        and rules.victory.last_turn != earlier.victory.last_turn
        and ordinal(last) < ordinal(context.turn)
    ):
        raise Refusal(f"{last} has passed, so it cannot be the last turn; `end game` ends the game now")
    if rules.rule != earlier.rule:
        raise Refusal("`rule` has no effect in a game of your own: put your words in `notes`")
    _check_map(earlier, rules, context)
    for name, first in _new_first_owners(earlier, rules).items():
        place = chart_of(context).known(name) or name
        if (holder := owners_of(world).get(place)) and not names.same(first, [holder]):
            remedy = f"award {place} to {first}" if first else f"vacate {place}"
            raise Refusal(
                f"{holder} holds {place}, so changing its first owner would do nothing; "
                f"give the order `{remedy}` instead"
            )


def _check_map(earlier: Rules, rules: Rules, context: HomeContext) -> None:
    was, written = earlier.written_chart.layout, rules.written_chart.layout
    if not Geography.of(context.world).packed:
        for place, owner in owners_of(context.world).items():
            if place in written.places and written.places[place].is_sea:
                raise Refusal(f"{owner} holds {place}, so it cannot be sea; vacate it first")
        return
    for name, entry in written.places.items():
        if name not in was.places:
            chart_of(context).find(name)
        if (entry, written.neighbours[name]) != (was.places.get(name, Place()), was.neighbours.get(name, {})):
            raise Refusal(f"the game has a map of its own: edit {name}'s borders, terrain and figures there")


def follow_rules(earlier: Rules, context: HomeContext) -> Events:
    yield from follow_names(earlier, context)
    for name, first in _new_first_owners(earlier, context.rules).items():
        place, owner = chart_of(context).known(name), names.same(first, context.world.roster)
        if place and owner and place not in owners_of(context.world):
            yield PlaceChangedHands(place, owner)
    yield from _keep_secrets(earlier, context)


def _new_first_owners(earlier: Rules, rules: Rules) -> dict[str, str]:
    was = {name: names.key(place.owner) for name, place in earlier.places.items()}
    return {name: p.owner for name, p in rules.places.items() if names.key(p.owner) != was.get(name, "")}


def _keep_secrets(earlier: Rules, context: HomeContext) -> Events:
    """A secret rating that has never moved is read from its `start`, so the old start is recorded."""
    renamed = context.rules.renamed_since(earlier)
    for old in earlier.group("secret"):
        path = renamed.get(old, old)
        if (start := earlier.figure(old).start) != context.rules.figure(path).start:
            for name in context.world.roster:
                if path not in secrets_in(context).secrets.get(name, {}):
                    yield SecretChanged(name, path, ZERO, start, "Kept when its start changed")
