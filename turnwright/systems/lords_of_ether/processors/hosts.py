"""Life among other powers' people: associates, and areas in another's territory."""

from msgspec.structs import replace

from turnwright.common import names
from turnwright.common.numbers import ZERO, figure, percent
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.events.base import Step
from turnwright.events.orders import Warned
from turnwright.processors.accounts import change, change_to
from turnwright.processors.context import Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.events import Area
from turnwright.systems.lords_of_ether.orders import gm
from turnwright.systems.lords_of_ether.processors.construction import ready
from turnwright.systems.lords_of_ether.rulebook import PEOPLES, PRODUCTION, Rules
from turnwright.systems.lords_of_ether.state import LordsContext, LordsView, Realm

RULINGS = Orders()


def room_for_associates(host: str, view: LordsView) -> int | None:
    """How many units a host can give one transtellar. One that is no player sets no limit.

    Nor does one whose people are not in this view, as when a player tries a sheet.
    """
    if not (name := names.same(host, view.state.powers)):
        return None
    return int(view[name]["population"] * view.rules.areas.associate_share)


def count_associates(realm: Realm, context: LordsContext) -> Events:
    step = Step("hosts", f"at most {percent(context.rules.areas.associate_share)} of the host's population")
    for host, units in realm.group("associates").items():
        if (room := room_for_associates(host, context)) is not None and units > room:
            yield from change_to(realm, f"associates.{host}", room, "Associates drifted away", step)
            yield Warned(realm.name, f"{figure(units - room)} units of associates in {host} drifted away.")
    for works in ready(realm, context):
        if works.gives.startswith("associates."):
            room = room_for_associates(host := works.gives.partition(".")[2], context)
            came = works.points if room is None else min(works.points, int(room - realm[works.gives]))
            yield events.WorksEnded(realm.name, works)
            yield from change(realm, works.gives, came, "Recruited", step)
            if turned := works.points - came:
                yield from change(realm, "stock.wealth", works.paid * turned // works.points, "Refund", step)
                yield Warned(realm.name, f"{host} had no room for {turned:,} units of associates: refunded.")


def outgrown(area: Area, host: Realm, rules: Rules) -> list[str]:
    """The categories in which an area is too large to hide."""
    people = {name for pair in PEOPLES.values() for name in pair}
    sizes = {"members": (sum(n for what, n in area.holds.items() if what in people), host[host.willing])}
    sizes |= {name: (area.holds.get(name, ZERO), host[f"ratings.{name}"]) for name in PRODUCTION}
    return [name for name, (own, theirs) in sizes.items() if own > theirs * rules.areas.shadow_share]


def expose_shadows(realm: Realm, context: LordsContext) -> Events:
    for area in list(realm.areas.values()):
        host = names.same(area.host or "", context.world.roster)
        if host and area.shadow and (large := outgrown(area, context[host], context.rules)):
            step = Step(
                "shadow", f"{listed(large)} above {percent(context.rules.areas.shadow_share)} of the host's"
            )
            yield events.AreaChanged(realm.name, replace(area, shadow=False), working=(step,))
            found = f"{host} has found the area at {area.name}, as its {listed(large)} cannot be hidden."
            yield Warned(realm.name, found, for_gm=True)


def see_guests(context: LordsContext) -> Events:
    shown: dict[str, dict[str, list[str]]] = {}  # the areas that are not hidden, by host and by guest
    for realm in context.state.powers.values():
        for area in realm.areas.values():
            if area.host and not area.shadow:
                shown.setdefault(names.key(area.host), {}).setdefault(realm.name, []).append(area.name)
    joined = {name: place for place, name in enumerate(context.state.powers)}
    for host in context.state.in_play():
        guests = shown.get(names.key(host.name), {})
        for guest in sorted({*guests, *host.guests}, key=joined.__getitem__):
            if (places := tuple(guests.get(guest, ()))) != host.guests.get(guest, ()):
                yield events.GuestsSeen(host.name, guest, places)


@RULINGS.on
def set_associates(order: gm.SetAssociates, context: LordsContext) -> Outcome:
    room = room_for_associates(order.host, context)
    if order.amount < 0 or (room is not None and order.amount > room):
        raise Refusal(f"associates in {order.host} run from 0" + (" up" if room is None else f" to {room:,}"))
    yield from change_to(
        context[order.power], f"associates.{order.host}", order.amount, f"GM: {order.reason}"
    )
    return Receipt()
