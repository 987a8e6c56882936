"""Places: claimed, ceded and conquered, once every nation has acted."""

from collections import Counter

from turnwright.campaign.diplomacy.state import enemies_of
from turnwright.campaign.forces.movement import Movement
from turnwright.campaign.war.events import Presence, Sighted
from turnwright.campaign.war.meetings import free, presences, standing_at
from turnwright.common.numbers import figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.events.orders import Warned
from turnwright.processors.accounts import change
from turnwright.processors.context import Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.homebrew import orders
from turnwright.systems.homebrew.events import Ceding, Claimed, ClaimFailed, PlaceChangedHands
from turnwright.systems.homebrew.processors.evaluation import resolve
from turnwright.systems.homebrew.processors.figures import amounts, pay_for, price_of
from turnwright.systems.homebrew.state import HomeContext, HomeView, Realm

ORDERS = Orders()


@ORDERS.on
def claim(order: orders.Claim, context: HomeContext) -> Outcome:
    realm = context[order.power]
    if not context.rules.land.claim:
        raise Refusal("in this game the GM gives out land: ask with `action: TEXT`")
    if owner := context.world.owners.get(order.place):
        raise Refusal(f"{order.place} is held by {owner}")
    if realm.claims:
        raise Refusal(
            f"a nation makes one claim a {context.calendar.noun}, and yours is to {listed(realm.claims)}"
        )
    price = price_of(context.rules.land.claim, ("land", "claim"), realm, context)
    paid = amounts(price)
    yield from pay_for(realm, price, f"Claim to {order.place}")
    yield Claimed(realm.name, order.place, paid)
    return Receipt("yours once every power has acted, or refunded if a rival wins it", paid, pending=True)


@ORDERS.on
def cede(order: orders.Cede, context: HomeContext) -> Outcome:
    realm = context[order.power]
    if context.world.owners.get(order.place) != realm.name:
        raise Refusal(f"{realm.name} does not hold {order.place}")
    if order.place in realm.ceding:
        raise Refusal(f"{order.place} already goes to {realm.ceding[order.place]}")
    yield Ceding(realm.name, order.place, order.recipient)
    return Receipt("passes once every power has acted", pending=True)


class OpenMovement(Movement[Realm, HomeView]):
    def known_places(self, power: Realm, view: HomeView) -> list[str]:
        return [*view.rules.places, *view.world.roster, *super().known_places(power, view)]


MOVEMENT = OpenMovement()


def resolve_claims(realm: Realm, context: HomeContext) -> Events:
    for place, to in realm.ceding.items():
        yield PlaceChangedHands(place, to, realm.name)
    for place in [place for place in realm.claims if place not in context.world.owners]:
        yield from _contest(
            place, [each for each in context.state.in_play() if place in each.claims], context
        )


def _contest(place: str, rivals: list[Realm], context: HomeContext) -> Events:
    scores = {}
    for rival in rivals:
        contest = context.rules.land.contest if len(rivals) > 1 else None
        score = (yield from resolve(contest, ("land", "contest"), rival, context)) if contest else None
        scores[rival.name] = score.value if score else 0
    best = [name for name, score in scores.items() if score == max(scores.values())]
    if len(best) == 1:
        yield PlaceChangedHands(place, best[0])
    for rival in (each for each in rivals if [each.name] != best):
        price, own = rival.claims[place], f", against your {figure(scores[rival.name])}"
        why = f"{best[0]} had the better claim" if len(best) == 1 else f"{listed(best)} were evenly matched"
        yield ClaimFailed(rival.name, place, why + own * bool(context.rules.land.contest))
        for stock, amount in price.items():
            yield from change(rival, f"stock.{stock}", amount, f"Claim to {place} refunded")


def defend(realm: Realm, context: HomeContext) -> Events:
    """An owner sees the enemies at its places. It has a turn to send a force before one of them takes it."""
    enemies = enemies_of(context.world, realm.name)
    hostile = [each for enemy in enemies for each in presences(context[enemy])]
    for place in context.world.holdings(realm.name):
        if not (invaders := standing_at(place, hostile)) or standing_at(place, presences(realm)):
            continue
        yield from (Sighted(realm.name, each, context.turn) for each in invaders)
        if not context.rules.land.conquest:
            continue
        if victor := _victor(place, invaders, context):
            yield PlaceChangedHands(place, victor, realm.name, conquered=True)
        else:
            yield Warned(realm.name, f"An enemy stands at {place}, and will take it if it stays unopposed.")


def _victor(place: str, invaders: list[Presence], context: HomeContext) -> str | None:
    """Of those that were there as the turn began and face no enemy, the one with the most batches."""
    there = {r.name for r in context.state.in_play() if standing_at(place, presences(r))}
    strengths: Counter[str] = Counter()
    for each in free(invaders, context):
        if each.force not in context[each.power].arrived and there.isdisjoint(
            enemies_of(context.world, each.power)
        ):
            strengths[each.power] += sum(each.batches.values())
    best = [name for name, strength in strengths.items() if strength == max(strengths.values())]
    return best[0] if len(best) == 1 else None
