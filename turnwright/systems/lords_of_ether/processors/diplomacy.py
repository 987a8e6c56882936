"""What a power is known for, and what that costs those who deal with it."""

import re

from turnwright.common import names
from turnwright.common.wording import listed
from turnwright.events.base import Cause, Step
from turnwright.processors.context import Events
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.events import Held, Repute
from turnwright.systems.lords_of_ether.processors.features import held
from turnwright.systems.lords_of_ether.rulebook import Effect
from turnwright.systems.lords_of_ether.state import LordsContext, LordsView, Realm


def publish(realm: Realm, context: LordsContext) -> Events:
    """A player's check sees no other power, so all that sets the price of a dealing is public."""
    known = {each: feature for each, feature in held(realm, context.rules) if feature.public}
    placed = any({"diplomatic", "undiplomatic"}.intersection(f.effects) for f in known.values())
    shown = (area for area in realm.areas.values() if placed and not area.shadow)
    places = (place for area in shown for place in (area.name, area.host) if place and place != realm.name)
    repute = Repute(tuple(known), tuple(dict.fromkeys(places)))
    if repute != context.world.reputes.get(realm.name, Repute()):
        yield events.Reputed(realm.name, repute, cause=Cause("phase", "reputations"))


def known_for(power: str, effect: Effect, view: LordsView) -> list[Held]:
    features = view.rules.features
    repute = view.world.reputes.get(power, Repute())
    return [each for each in repute.features if effect in features[each.name].effects]


def surcharge(sender: str, recipient: str, stock: str, view: LordsView) -> tuple[int, Step] | None:
    if stock != "wealth":
        return None
    pairs = ((sender, recipient), (recipient, sender))
    degrees = [
        f"{power} has {each}"
        for power, other in pairs
        for each in _flaws(power, other, view)[_eases(other, power, view) :]
    ]
    ties = sum(
        _names(each, other)
        for power, other in pairs
        for each in known_for(power, "special_relationship", view)
    )
    factor = view.rules.diplomacy.surcharge
    return (
        (factor, Step("undiplomatic", f"wealth costs ×{factor}, as {listed(degrees)}"))
        if len(degrees) > ties
        else None
    )


def _flaws(power: str, other: str, view: LordsView) -> list[Held]:
    return [each for each in known_for(power, "undiplomatic", view) if not each.choice or _names(each, other)]


def _eases(diplomat: str, other: str, view: LordsView) -> bool:
    """Whether one power is Diplomatic, and near enough to another for that to count."""
    if not known_for(diplomat, "diplomatic", view):
        return False
    own, theirs = (view.world.reputes.get(name, Repute()).places for name in (diplomat, other))
    return not theirs or any(names.same(place, own) for place in (other, *theirs))


def _names(feature: Held, power: str) -> bool:
    """Whether a power is among those in a feature's brackets. Its own name may hold a comma."""
    return bool(
        re.search(rf"(?:^|, ?| and ){re.escape(names.key(power))}(?:$|,| and )", names.key(feature.choice))
    )
