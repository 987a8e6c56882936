"""A change of rules in play either takes effect or is refused."""

from turnwright.common import names
from turnwright.common.numbers import ZERO
from turnwright.common.problems import Refusal
from turnwright.events.figures import SecretChanged
from turnwright.processors.context import Events
from turnwright.systems.homebrew.events import PlaceChangedHands
from turnwright.systems.homebrew.rulebook import Rules
from turnwright.systems.homebrew.state import HomeContext, secrets_in


def check_rules(rules: Rules, context: HomeContext) -> None:
    earlier, world = context.rules, context.world
    has_begun = bool(world.commitment)  # the settings given to `new` apply before the first turn opens
    if has_begun and rules.first_year != earlier.first_year:
        raise Refusal(f"the game has begun, so its first year cannot change: keep it at {earlier.first_year}")
    if rules.rule != earlier.rule:
        raise Refusal("`rule` has no effect in a game of your own: put your words in `notes`")
    for place, first in _new_first_owners(earlier, rules).items():
        if (holder := world.owners.get(place)) and not names.same(first, [holder]):
            remedy = f"award {place} to {first}" if first else f"vacate {place}"
            raise Refusal(
                f"{holder} holds {place}, so changing its first owner would do nothing; "
                f"give the order `{remedy}` instead"
            )


def follow_rules(earlier: Rules, context: HomeContext) -> Events:
    for place, first in _new_first_owners(earlier, context.rules).items():
        if place not in context.world.owners and (owner := names.same(first, context.world.roster)):
            yield PlaceChangedHands(place, owner)
    yield from _keep_secrets(earlier, context)


def _new_first_owners(earlier: Rules, rules: Rules) -> dict[str, str]:
    was = {name: names.key(place.owner) for name, place in earlier.places.items()}
    return {name: p.owner for name, p in rules.places.items() if names.key(p.owner) != was.get(name, "")}


def _keep_secrets(earlier: Rules, context: HomeContext) -> Events:
    """A secret rating that has never moved is read from its `start`, so the old start is recorded."""
    for path in earlier.group("secret"):
        if (start := earlier.figure(path).start) != context.rules.figure(path).start:
            for name in context.world.roster:
                if path not in secrets_in(context).secrets.get(name, {}):
                    yield SecretChanged(name, path, ZERO, start, "Kept when its start changed")
