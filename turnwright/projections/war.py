"""The state of a campaign whose powers can go to war, and how the events of war change it."""

from typing import Any

from msgspec import field
from msgspec.structs import replace

from turnwright.common.registry import Registry
from turnwright.events import war
from turnwright.events.war import BattleJoined, Relation, Sighted
from turnwright.projections.board import Board
from turnwright.projections.state import Desk, Power, World


class Theatre(World):
    relations: dict[str, dict[str, Relation]] = field(default_factory=dict)  # both ways, and without peace

    def places(self) -> list[str]:
        """Those on the game's map, if it has one."""
        return []

    def relation(self, power: str, other: str) -> Relation:
        return self.relations.get(power, {}).get(other, "peace")

    def enemies(self, power: str) -> list[str]:
        """Those in play that a power is at war with."""
        others = self.relations.get(power, {})
        return sorted(other for other, relation in others.items() if relation == "war" and self.roster[other])


class WarDesk(Desk):
    battles: dict[str, BattleJoined] = field(default_factory=dict)  # those that have yet to be settled
    settled: list[str] = field(default_factory=list)


class Belligerent(Power):
    wishes: dict[str, Relation] = field(default_factory=dict)  # its offers, and this turn's declarations
    offers: dict[str, Relation] = field(default_factory=dict)  # those made to it
    sightings: dict[str, dict[str, Sighted]] = field(default_factory=dict)  # the last, by power and force
    held: dict[str, str] = field(default_factory=dict)  # each force that is in a battle, with its battle


WarBoard = Board[Theatre, Belligerent, Any]


def war_desk(board: WarBoard) -> WarDesk:
    assert isinstance(board.state.desk, WarDesk)
    return board.state.desk


WAR_FOLDS = Registry("event")
on = WAR_FOLDS.on


@on
def relation_changed(theatre: Theatre, event: war.RelationChanged) -> None:
    for power, other in (event.powers, reversed(event.powers)):
        relations = theatre.relations.setdefault(power, {})
        _put(relations, other, None if event.relation == "peace" else event.relation)


@on
def relation_sought(power: Belligerent, event: war.RelationSought) -> None:
    _put(power.wishes, event.other, event.relation)


@on
def offer_heard(power: Belligerent, event: war.OfferHeard) -> None:
    _put(power.offers, event.other, event.relation)


@on
def talks_ended(power: Belligerent, event: war.TalksEnded) -> None:
    power.wishes.pop(event.other, None)
    power.offers.pop(event.other, None)


@on
def sighted(power: Belligerent, event: Sighted) -> None:
    last = replace(event, cause=None, working=())
    power.sightings.setdefault(event.seen.power, {})[event.seen.force] = last


@on
def force_held(power: Belligerent, event: war.ForceHeld) -> None:
    power.held[event.force] = event.battle


@on
def force_released(power: Belligerent, event: war.ForceReleased) -> None:
    del power.held[event.force]


@on
def battle_joined(desk: WarDesk, event: BattleJoined) -> None:
    desk.battles[event.battle] = event


@on
def battle_settled(desk: WarDesk, event: war.BattleSettled) -> None:
    del desk.battles[event.battle]
    desk.settled.append(event.battle)


def _put(relations: dict[str, Relation], other: str, relation: Relation | None) -> None:
    if relation:
        relations[other] = relation
    else:
        relations.pop(other, None)
