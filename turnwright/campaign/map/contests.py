"""Who gets what was ceded and claimed, once every power has acted."""

from collections.abc import Generator
from decimal import Decimal

from turnwright.campaign.map.events import ClaimFailed, PlaceChangedHands, TieBroken
from turnwright.campaign.map.ownership import Ownership
from turnwright.campaign.map.rules import map_rules_of
from turnwright.campaign.map.state import Frontier, holdings_of, owners_of
from turnwright.common.dice_pools import Pool
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import ZERO, figure
from turnwright.common.wording import listed
from turnwright.events.base import PUBLIC, Event
from turnwright.events.orders import Flagged
from turnwright.processors.accounts import change
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.dice import throw_pool
from turnwright.projections.state import Power


class Contests(Frozen):
    ownership: Ownership

    def resolve(self, context: AnyContext) -> Events:
        """A place is decided once each claim to it has the footing that it needs, or has lost it."""
        powers = context.state.in_play()
        claimants: dict[str, list[Power]] = {}
        for power in powers:
            for place in Frontier.of(power).claims:
                claimants.setdefault(place, []).append(power)
        for power in powers:
            for place, to in Frontier.of(power).ceding.items():
                if owners_of(context.world).get(place) == power.name:  # a rival's order may have taken it
                    yield from self.ownership.hand_over(PlaceChangedHands(place, to, power.name), context)
            for place in list(Frontier.of(power).claims):
                if place in claimants and all(
                    _has_footing(place, each, context) for each in claimants[place]
                ):
                    yield from self._contest(place, claimants.pop(place), context)
        while waiting := sum(map(len, claimants.values())):
            yield from self._round(claimants, context)
            if sum(map(len, claimants.values())) == waiting:
                yield from _break_circles(claimants, context)

    def _round(self, claimants: dict[str, list[Power]], context: AnyContext) -> Events:
        """Each claim that is decided is taken out of `claimants`."""
        for place, rivals in list(claimants.items()):
            for power in [each for each in rivals if _has_lost_footing(place, each)]:
                via = Frontier.of(power).claims[place].via
                yield from _refund(place, power, f"it rested on the claim to {listed(via, 'or')}")
                rivals.remove(power)
            if all(_has_footing(place, each, context) for each in rivals):
                yield from self._contest(place, claimants.pop(place), context)

    def _contest(self, place: str, rivals: list[Power], context: AnyContext) -> Events:
        strengths: dict[str, Decimal | None] = dict.fromkeys(each.name for each in rivals)
        if len(rivals) > 1:
            for rival in rivals:
                strengths[rival.name] = yield from self.ownership.policy.claim_strength(place, rival, context)
        most = max((each or ZERO for each in strengths.values()), default=ZERO)
        best = [name for name, strength in strengths.items() if (strength or ZERO) == most]
        winner = (yield from _break_tie(place, best, context)) if len(best) > 1 else next(iter(best), None)
        if winner:
            yield from self.ownership.hand_over(PlaceChangedHands(place, winner), context)
        if len(best) > 1:
            why = f"{winner} won the tie" if winner else f"{listed(best)} were evenly matched"
        else:
            why = f"{winner} had the better claim"
        for rival in (each for each in rivals if each.name != winner):
            own = strengths[rival.name]
            yield from _refund(place, rival, why if own is None else f"{why}, against your {figure(own)}")


def _break_circles(claimants: dict[str, list[Power]], context: AnyContext) -> Events:
    """Claims wait on each other, so each place is left to those that have already reached it."""
    for place, rivals in claimants.items():
        behind = [each for each in rivals if not _has_footing(place, each, context)]
        if len(behind) < len(rivals):
            for power in behind:
                yield from _refund(place, power, "a rival was nearer to it")
                rivals.remove(power)


def _has_footing(place: str, power: Power, context: AnyContext) -> bool:
    via, owners = Frontier.of(power).claims[place].via, owners_of(context.world)
    return not via or any(owners.get(each) == power.name for each in via)


def _has_lost_footing(place: str, power: Power) -> bool:
    claims = Frontier.of(power).claims
    return bool(claims[place].via) and not any(each in claims for each in claims[place].via)


def _break_tie(place: str, tied: list[str], context: AnyContext) -> Generator[Event, None, str | None]:
    match map_rules_of(context).land.ties:
        case "dice":
            roll = throw_pool(context, PUBLIC, f"the tie for {place}", Pool(1, len(tied)))
            yield TieBroken(place, tuple(tied), (roll,))
            return tied[roll.faces[0] - 1]
        case "smallest":
            sizes = {name: _held_before(name, context) for name in tied}
            smallest = [name for name, size in sizes.items() if size == min(sizes.values())]
            return smallest[0] if len(smallest) == 1 else None
        case "gm":
            yield Flagged(f"{listed(tied)} tied for {place}, and were refunded: `award {place} to POWER`.")
    return None


def _held_before(power: str, context: AnyContext) -> int:
    """This turn's claims do not count, so the order in which places are decided changes nothing."""
    claims = Frontier.of(context[power]).claims
    return sum(place not in claims for place in holdings_of(context.world, power))


def _refund(place: str, power: Power, why: str) -> Events:
    price = Frontier.of(power).claims[place].price
    yield ClaimFailed(power.name, place, why)
    for stock, amount in price.items():
        yield from change(power, f"stock.{stock}", amount, f"Claim to {place} refunded")
