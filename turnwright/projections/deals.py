"""How the events of deals change what their parties know, and what everyone does."""

from msgspec.structs import replace

from turnwright.common.registry import Registry
from turnwright.events import deals
from turnwright.events.deals import Breach
from turnwright.projections.stakes import Stake
from turnwright.projections.state import Power, World

DEAL_FOLDS = Registry("event")
on = DEAL_FOLDS.on


@on
def offered(power: Power, event: deals.DealOffered) -> None:
    power.deals[event.deal.id] = Stake(event.deal, event.terms, until=event.until)


@on
def answered(power: Power, event: deals.DealAnswered) -> None:
    stake = power.deals[event.deal.id]
    stake.reply, stake.words = event.reply, event.words


@on
def struck(power: Power, event: deals.DealStruck) -> None:
    power.deals.pop(event.deal.id, None)
    if not event.done:
        power.deals[event.deal.id] = Stake(event.deal, event.terms, struck=event.turn)


@on
def paid(power: Power, event: deals.DealPaid) -> None:
    stake = power.deals[event.deal.id]
    stake.paid, stake.defaulters = event.age + 1, ()


@on
def breached(power: Power, event: deals.DealBreached) -> None:
    breach = event.breach
    _record(power.breaches, breach)
    if breach.kind == "breach":
        power.deals.pop(breach.deal.id, None)  # both parties may break it at once
    else:
        stake = power.deals[breach.deal.id]
        others = stake.defaulters if stake.defaulted_in == breach.turn else ()
        stake.defaulters, stake.defaulted_in = (*others, breach.by), breach.turn


@on
def end_sought(power: Power, event: deals.DealEndSought) -> None:
    stake = power.deals[event.deal.id]
    stake.end_sought_by, stake.reply, stake.words = event.by, None, ""


@on
def closed(power: Power, event: deals.DealClosed) -> None:
    del power.deals[event.deal.id]


@on
def published(world: World, event: deals.DealPublished) -> None:
    if not event.done:
        world.deals[event.deal.id] = Stake(event.deal, event.terms, struck=world.turn)


@on
def breach_published(world: World, event: deals.BreachPublished) -> None:
    _record(world.breaches, event.breach)
    if event.breach.kind == "breach":
        world.deals.pop(event.breach.deal.id, None)


@on
def closing_published(world: World, event: deals.ClosingPublished) -> None:
    del world.deals[event.deal.id]


def _record(record: dict[str, Breach], breach: Breach) -> None:
    """A party's defaults on one deal are one entry, however long the debt goes unpaid."""
    key = f"{breach.deal.id}:{breach.by}:{breach.kind}"
    earlier = record.pop(key, None)
    record[key] = replace(breach, times=earlier.times + 1) if earlier else breach
