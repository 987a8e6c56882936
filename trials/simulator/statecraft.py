"""Treaties, orders that the GM defines, and renaming, splitting and merging, with what must hold of each."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal

from trials import ensure, ensure_equal
from trials.simulator.session import Session
from turnwright.campaign.deals.events import DealStruck
from turnwright.campaign.diplomacy.state import relation_between
from turnwright.campaign.forces.events import BatchesSent
from turnwright.campaign.forces.state import by_design, forces_of, military_of
from turnwright.campaign.map.events import PlaceChangedHands
from turnwright.campaign.map.state import holdings_of
from turnwright.campaign.projects.state import projects_of
from turnwright.commands.desk import rulings
from turnwright.commands.inputs import Source
from turnwright.commands.play import orders
from turnwright.common.wording import label, listed
from turnwright.game import reading
from turnwright.processors.context import AnyContext

_NEW_NAMES = ("Rebels", "Free State of Rim", "Holding and Taking", "Ünion", "New *Ash*", "北")
_TREATY = "Concord"


def offer_treaty(session: Session) -> tuple[str, str] | None:
    """An offer of all that two powers have to pledge, and its proposer and partner."""
    rng, context = session.rng, session.context
    if len(in_play := context.state.in_play()) < 2:
        return None
    one, other = rng.sample(in_play, 2)
    gives = list(holdings_of(context.world, one.name))[-1:]
    gives += [f"1 batch of {design}" for design in list(by_design(military_of(one).batches()))[:1]]
    if relation_between(context.world, one.name, other.name) == "war":
        gives.append("peace")
    gets = [f"{rng.choice([1, 20, 5000])} {label(stock)}" for stock in context.rules.transfers.sendable[:1]]
    line = f"offer {other.name} {', '.join(gives) or 'nothing'} for {listed(gets) or 'nothing'} as {_TREATY}"
    return (
        (one.name, other.name) if session.attempt(orders.submit, one.name, Source("orders", line)) else None
    )


@contextmanager
def treaty_is_whole(session: Session, proposer: str, partner: str) -> Iterator[None]:
    """To go around the turn in which the partner accepts. Its land and units pass just if it is struck."""
    session.attempt(orders.submit, partner, Source("orders", f"accept deal {_TREATY} from {proposer}"))
    head = session.heads()[session.game]
    yield
    with reading(session.store, session.game) as history:
        events = [each.event for each in history.entries(head)]
    in_deals = [
        each for each in events if each.cause and (each.cause.kind, each.cause.text) == ("phase", "deals")
    ]
    struck = [each for each in in_deals if isinstance(each, DealStruck) and each.power == each.deal.proposer]
    pledged = Counter(pledge.kind for each in struck for pledge in each.terms.pledges)
    ceded = sum(isinstance(each, PlaceChangedHands) for each in in_deals)
    ensure_equal(ceded, pledged["place"], "the places that treaties ceded")
    ensure(
        pledged["units"] or not any(isinstance(each, BatchesSent) for each in in_deals),
        "units with no treaty",
    )
    session.tally.counts["treaties"] += sum(each.deal.name == _TREATY for each in struck)


def define_order(session: Session) -> None:
    """A house rule adds an order, which the scribe then writes like any other."""
    stock = session.rng.choice(list(session.context.rules.stocks))
    won = (
        f'{{ from = 0, gives = {{ {stock} = 2 }}, target_gives = {{ {stock} = -2 }}, reveals = ["{stock}"] }}'
    )
    results = f"{{ Caught = {{ to = -1, exposed = true }}, Done = {won} }}"
    raid = (
        f'{{ form = "waylay {{target}}", cost = {{ {stock} = 1 }}, roll = "1d6 - 1d6", results = {results} }}'
    )
    if session.attempt(rulings.set_house_rule, "orders.Waylay", raid, "agreed"):
        session.tally.counts["orders defined"] += 1


def rename(session: Session) -> None:
    power = session.rng.choice(list(session.context.world.roster))
    _succeed(session, f"rename {power} as {_new_name(session)}", "renamings")


def split(session: Session) -> None:
    rng, context = session.rng, session.context
    parent = context[rng.choice(list(context.world.roster))]
    military = military_of(parent)
    places = [
        each
        for each in (*holdings_of(context.world, parent.name), *military.bases(parent))
        if each != military.home
    ]
    parts = [f"split {_new_name(session)} from {parent.name} with {rng.choice([0, 33, 50, 100])}%"]
    for word, things in (("holding", places), ("taking", list(forces_of(parent)))):
        if things and rng.random() < 0.7:
            parts.append(f"{word} {listed(rng.sample(things, min(len(things), 2)))}")
    _succeed(session, " ".join(parts), "splits")


def merge(session: Session) -> None:
    """It leaves two powers in play, so that there is still a game."""
    if len(in_play := session.context.state.in_play()) > 2:
        one, other = session.rng.sample(in_play, 2)
        _succeed(session, f"merge {one.name} into {other.name}", "merges")


def _new_name(session: Session) -> str:
    """One that no power has had, so that only a power that joins is ever a namesake."""
    return f"{session.rng.choice(_NEW_NAMES)} {len(session.transcript)}"


def _succeed(session: Session, line: str, counted_as: str) -> None:
    before = _all_holdings(session.context)
    if session.attempt(rulings.rule, Source("gm", f"{line}: so it goes")):
        ensure_equal(_all_holdings(session.context), before, f"all that the powers have, after `{line}`")
        session.tally.counts[counted_as] += 1


def _all_holdings(context: AnyContext) -> dict[str, Decimal | int]:
    together: dict[str, Decimal | int] = {}
    for power in context.state.powers.values():
        own = {
            **power.group("stock"),
            "places": len(holdings_of(context.world, power.name)),
            "forces": len(forces_of(power)),
            "batches": len(military_of(power).batches()),
            "projects": len(projects_of(power)),
        }
        together |= {what: together.get(what, 0) + amount for what, amount in own.items()}
    return together
