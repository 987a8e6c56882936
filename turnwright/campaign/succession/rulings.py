"""The GM's orders to rename, split and merge."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from turnwright.campaign.actions.state import actions_of
from turnwright.campaign.deals.parties import close
from turnwright.campaign.deals.state import deals_of
from turnwright.campaign.diplomacy.events import RelationChanged, TalksEnded
from turnwright.campaign.diplomacy.state import Talks, relation_between, relations_of
from turnwright.campaign.forces.events import HomeSet
from turnwright.campaign.forces.state import forces_of, military_of
from turnwright.campaign.standing_orders.rewording import reword
from turnwright.campaign.succession import inheritance
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.versions import version_of
from turnwright.common.wording import counted, label, listed
from turnwright.events.figures import SecretChanged
from turnwright.events.succession import PowerRenamed, PowersMerged, PowerSplit, Seceded
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.processors.arguments import EVERYONE
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Orders
from turnwright.processors.nicknames import keep_short_names
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.processors.turn import check_room_for_a_power
from turnwright.projections.estate import Estate
from turnwright.projections.state import Power

RULINGS = Orders()


class Succession(PowerRuling):
    def affects(self, everyone: Sequence[str]) -> Sequence[str]:
        return everyone


class Rename(Succession):
    forms = ("rename {power:one_power} as|to {name:new_power}" + REASON,)
    needs_reason = False
    name: str


@RULINGS.on
def rename(order: Rename, context: AnyContext) -> Outcome:
    if order.name == order.power:
        raise Refusal(f"{order.power} already has that name")
    _check_free(order.name, context, but_for=order.power)
    names_before = context.power_names()
    yield (renamed := PowerRenamed(order.power, order.name))
    yield from keep_short_names(names_before, context, renamed.renaming)
    yield from reword(renamed.renaming, context)
    return Receipt(f"its player, orders, deals and past go with it, and {order.power} still means it")


class Split(Succession):
    forms = (
        "split {name:new_power} from {power:one_power} [with {share:percentage}]"
        " [holding {places:own_places}] [taking {forces:own_forces}] [dividing {ratings:own_ratings}]"
        " [at {relation:footing}]" + REASON,
    )
    name: str
    share: Decimal = Decimal(0)
    places: tuple[str, ...] = ()
    forces: tuple[str, ...] = ()
    ratings: tuple[str, ...] = ()
    relation: Literal["war", "peace"] = "war"

    def as_told(self, echo: str) -> str:
        return f"split {self.name} from {self.power}"


@RULINGS.on
def split(order: Split, context: AnyContext) -> Outcome:
    parent, name, world = _in_play(order.power, context), order.name, context.world
    _check_free(name, context)
    check_room_for_a_power(context)
    if (home := military_of(parent).home) in order.places:
        raise Refusal(
            f"{home} is the home of {parent.name}: move that first, with `home {parent.name} PLACE`"
        )
    estate = inheritance.part_estate(
        parent, name, order.share / 100, order.places, order.forces, _paths(order.ratings), context
    )
    inheritance.check_free_to_pass(parent, estate)
    names_before, alike = context.power_names(), _undivided(parent, estate)
    # The id is worked out and not drawn, so that a replay gives the same one.
    yield Seceded(name, version_of(parent.id or world.first_name(parent.name), context.turn, name))
    yield PowerSplit(name, parent.name)
    yield from keep_short_names(names_before, context)
    standing_at = (forces_of(parent)[force].location for force in order.forces)
    yield HomeSet(name, next(iter([*order.places, *standing_at]), name))
    yield from inheritance.pass_on(estate, parent, context[name], context)
    for path, value in context.state.gm.secrets_of(parent.name).items():
        yield SecretChanged(name, path, value, value, f"From {parent.name}")
    if order.relation == "war":
        yield RelationChanged((name, parent.name), "war")
    return Receipt(
        f"{name} is at {order.relation} with {parent.name}, which keeps its player, "
        f"deals, wars and alliances. Give {name} a seat, or write `control {name} by gm`"
        + (f". Both have the {alike} that it had; `dividing` shares a rating out" if alike else "")
    )


class Merge(Succession):
    forms = ("merge {power:one_power} into {heir} [adding {ratings:own_ratings}]" + REASON,)
    heir: str
    ratings: tuple[str, ...] = ()

    def affects(self, everyone: Sequence[str]) -> Sequence[str]:
        return list(dict.fromkeys([self.power, *everyone]))


@RULINGS.on
def merge(order: Merge, context: AnyContext) -> Outcome:
    giver, heir = context[order.power], _in_play(order.heir, context)
    if giver is heir:
        raise Refusal("a merge is between two different powers")
    if into := context.world.merged.get(giver.name):
        raise Refusal(f"{giver.name} is already part of {into}")
    if why := giver.obstacle_to_merging(heir):
        raise Refusal(why)
    if waiting := actions_of(giver):
        raise Refusal(f"answer {giver.name}'s actions first, since a refusal refunds one: {listed(waiting)}")
    estate = inheritance.whole_estate(giver, heir, _paths(order.ratings), context)
    inheritance.check_free_to_pass(giver, estate)
    inheritance.check_room(giver, heir, estate)
    deals, kept = list(deals_of(giver).values()), _undivided(giver, estate)
    yield PowersMerged(giver.name, heir.name)
    for deal_state in deals:
        yield from close(deal_state, "void", context, by=giver.name)
    yield from _pass_on_wars(giver, heir, context)
    yield from inheritance.pass_on(estate, giver, heir, context)
    return Receipt(
        f"{heir.name} has the goods, land, forces and wars of {giver.name}, which is out of play;"
        " its player keeps the seat, to read its past"
        + (f". Void: {counted(len(deals), 'deal or offer', 'deals and offers')}" if deals else "")
        + (f". {heir.name} keeps its own {kept}; `adding` adds a rating up" if kept else "")
    )


def _pass_on_wars(giver: Power, heir: Power, context: AnyContext) -> Events:
    """Its alliances and offers end. The heir takes up each of its wars, unless with one of its own allies."""
    for other, relation in list(relations_of(context.world, giver.name).items()):
        yield RelationChanged((giver.name, other), "peace")
        if (
            relation == "war"
            and other != heir.name
            and relation_between(context.world, heir.name, other) == "peace"
        ):
            yield RelationChanged((heir.name, other), "war")
    talks = Talks.of(giver)
    for other in talks.wishes | talks.offers:
        yield TalksEnded(giver.name, other)
        yield TalksEnded(other, giver.name)


def _in_play(name: str, context: AnyContext) -> Power:
    if not context.world.roster[name]:
        raise Refusal(f"{name} is out of play")
    return context[name]


def _check_free(name: str, context: AnyContext, but_for: str = "") -> None:
    world = context.world
    if names.key(name) == EVERYONE:
        raise Refusal(f"in your orders `{EVERYONE}` means every power, so choose another name")
    if (taken := names.same(name, [*world.roster, *world.unplayed_names()])) and taken != but_for:
        raise Refusal(f"the name {taken} is taken")
    if (nickname := names.same(name, world.nicknames)) and world.nicknames[nickname] != but_for:
        raise Refusal(f"{nickname} is a nickname of {world.nicknames[nickname]}: `drop nickname` frees it")


def _paths(ratings: Sequence[str]) -> list[str]:
    return [f"ratings.{name}" for name in ratings]


def _undivided(giver: Power, estate: Estate) -> str:
    """The ratings that a split copies and a merge leaves, in words."""
    paths = (path for path in _paths(list(giver.group("ratings"))) if path not in estate.ratings)
    return listed(label(path) for path in paths if giver.portion(path, estate) is None)
