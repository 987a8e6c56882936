"""Why a place has its owner: each recorded event that gave it one. No rule is run again."""

import heapq
from collections.abc import Iterator
from operator import attrgetter

from turnwright.audit.explain import Link, Origin
from turnwright.campaign.deals.events import DealStruck
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.events import (
    Ceding,
    Claimed,
    MapAdopted,
    MapEdited,
    PlaceChangedHands,
    TieBroken,
)
from turnwright.campaign.map.state import owners_of
from turnwright.campaign.settlement.events import WorldCorrected
from turnwright.events.base import PUBLIC, audience_of, kind_of
from turnwright.events.envelope import Entry
from turnwright.events.succession import PowerRenamed
from turnwright.history import History
from turnwright.maps.editing import apply_edits
from turnwright.reports.working import step_view


def trace_owner(history: History, place: str, at: int, viewer: str | None) -> list[Link]:
    """The steps are public. The order or the deal behind one is given only to its makers and the GM."""
    own = None if viewer is None else [audience_of(viewer)]
    orders = history.entries(upto=at, audiences=own, kinds=[*map(kind_of, (Claimed, Ceding, DealStruck))])
    tracer = _Tracer(history)
    for entry in heapq.merge(history.entries(upto=at, audiences=[PUBLIC]), orders, key=attrgetter("seq")):
        tracer.follow(entry)
    return tracer.links.get(place, [])


class _Tracer:
    """It follows every place, since the one that is asked for may have had other names."""

    def __init__(self, history: History) -> None:
        self.evolve, self.view = history.system.engine.projection.evolve, history.system.empty_context()
        self.links: dict[str, list[Link]] = {}
        self.orders: dict[tuple[str, str], Origin] = {}  # by place, and by the power that would gain it
        self.ties: dict[str, Origin] = {}  # by place
        self.deals: dict[frozenset[str | None], Entry] = {}  # the last that was struck, by its parties

    def follow(self, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, Claimed | Ceding):
            gainer = event.to if isinstance(event, Ceding) else event.power
            self.orders[event.place, gainer] = Origin(entry.seq, entry.turn, str(event.cause))
            return
        if isinstance(event, DealStruck):
            self.deals[frozenset(event.deal.parties)] = entry
            return
        if isinstance(event, TieBroken):
            self.ties[event.place] = Origin(entry.seq, entry.turn, event.tell())
        if isinstance(event, MapEdited):
            self._carry(event)
        self.evolve(self.view.state, event)
        if isinstance(event, MapAdopted):
            known = chart_of(self.view).known
            self.links = {place: links for old, links in self.links.items() if (place := known(old))}
        owners = owners_of(self.view.world)
        if isinstance(event, PlaceChangedHands):
            self._note(event.place, entry)
        elif isinstance(event, MapAdopted | MapEdited | WorldCorrected | PowerRenamed):
            for place in owners.keys() | self.links.keys():
                self._note(place, entry)

    def _carry(self, event: MapEdited) -> None:
        edited = apply_edits(chart_of(self.view).layout, event.edits)
        self.links = {
            place: links
            for old, links in self.links.items()
            if old not in edited.merged and (place := edited.successors.get(old, old))
        }

    def _note(self, place: str, entry: Entry) -> None:
        event, links = entry.event, self.links.setdefault(place, [])
        before, after = links[-1].after if links else None, owners_of(self.view.world).get(place)
        if before != after:
            working = [step_view(step, self.view) for step in event.working]
            origins = list(self._origins(place, before, after, entry))
            links.append(
                Link(entry.seq, entry.turn, before, after, event.tell(), event.cause, working, origins)
            )

    def _origins(self, place: str, former: str | None, owner: str | None, entry: Entry) -> Iterator[Origin]:
        cause = entry.event.cause
        if not cause or cause.kind != "phase":
            return
        if cause.text == "claims":
            behind = self.orders.get((place, owner or "")), self.ties.get(place)
            yield from (each for each in behind if each and each.turn == entry.turn)
        deal = self.deals.get(frozenset((former, owner)))
        if deal and (deal.turn, deal.event.cause) == (entry.turn, cause):
            yield Origin(deal.seq, deal.turn, deal.event.tell())
