"""Bringing a battle's result home to its campaign, as GM's orders that can be edited first."""

import re
import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypedDict

from turnwright.battles.events import BattleClosed
from turnwright.battles.state import battlefield_of
from turnwright.campaign.map.retreats import retreat_orders
from turnwright.campaign.war.engagements import still_held, unsettled
from turnwright.campaign.war.events import BattleJoined, BattleSettled, Ending
from turnwright.campaign.war.warfare import Toll
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.desk.rulings import Ruled, apply_rulings
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.commands.war.battles import as_battle, combat_of
from turnwright.commands.war.campaign import Campaign
from turnwright.commands.war.campaign_sync import logged_name
from turnwright.common.frozen import Frozen
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem, Refusal
from turnwright.common.versions import check_version, version_of
from turnwright.game import InMemoryGame, playing, reading
from turnwright.reports.model import Code

if TYPE_CHECKING:
    from turnwright.store import Store


_VERSION = "# Version of the result: "
_VERSION_LINE = regex(rf"^{_VERSION}(\w+)", re.MULTILINE)


class _Outcome(Frozen):
    """A battle as it stands, in terms that any campaign can read."""

    ended: str
    winner: str | None
    tolls: dict[str, Toll]

    @property
    def version(self) -> str:
        return version_of(self)


class BattleResult(TypedDict):
    game: str
    battle: str
    ended: bool
    winner: str | None
    orders: str
    version: str


class BattleReleased(TypedDict):
    battle: str
    head: str


class Settled(Ruled, BattleReleased):
    pass


@query(Permission.GM)
def result(grant: Grant, game: str, battle: str) -> Result[BattleResult]:
    campaign = Campaign.read(grant.store, game)
    joined, battle = _under_way(grant.store, campaign, battle)
    fought = _outcome(grant.store, joined, battle)
    command = shlex.join(["turnwright", "battle", "settle", campaign.name, battle or joined.battle])
    orders = (
        f"# To make this stand: {command}\n"
        "# To change it first, save it, edit it, and add the file's name to that command.\n"
        f"{_VERSION}{fought.version}\n{_orders(campaign, joined, fought)}"
    )
    data: BattleResult = {
        "game": campaign.name,
        "battle": battle,
        "ended": bool(fought.ended),
        "winner": fought.winner,
        "orders": orders,
        "version": fought.version,
    }
    warnings = [] if fought.ended else [Problem(f"{battle} is not over: these are its losses so far")]
    return Result(data, untitled(Code(orders)), warnings=warnings)


@command(Permission.GM)
def settle(
    grant: Grant, game: str, battle: str, edited: Source | None = None, version: str | None = None
) -> Result[Settled]:
    """Apply a battle's result, whole and only once. `version` is that of the result as the GM saw it.

    A battle that is not over is settled only by a GM who has seen its losses so far, or written them.
    """
    with playing(grant.store, game) as played:
        campaign = Campaign.of(played.log.name, played)
        joined, battle = _under_way(grant.store, campaign, battle)
        fought = _outcome(grant.store, joined, battle)
        _check_seen(fought, battle, version, edited)
        if not (edited or version or fought.ended):
            raise Refusal(f"{battle} is not over: fight it out, settle it from a file, or call it off")
        if not still_held(joined, campaign.context):
            raise Refusal(
                f"{battle} holds no force any more, so its result seems to have been given as "
                "rulings; calling it off closes it without taking the losses twice"
            )
        orders = edited or Source("the result", _orders(campaign, joined, fought))
        ruled = apply_rulings(
            InMemoryGame(played.system, played.context.copy()), orders, "The result stands."
        )
        head = _close(grant.store, battle)
        ending = Ending(fought.winner, is_broken_off=not fought.ended)
        played.play(BattleSettled(joined.battle, head, orders.text, ending=ending))
    return Result({**ruled.data, "battle": battle, "head": head}, ruled.document, warnings=ruled.warnings)


@command(Permission.GM)
def call_off(grant: Grant, game: str, battle: str, version: str | None = None) -> Result[BattleReleased]:
    """Let the forces go with no result. This needs only the campaign, so it serves if the battle is lost."""
    with playing(grant.store, game) as played:
        joined, battle = _under_way(grant.store, Campaign.of(played.log.name, played), battle)
        if version is not None:
            _check_seen(_outcome(grant.store, joined, battle), battle, version)
        head = _close(grant.store, battle) if battle else joined.head
        played.play(BattleSettled(joined.battle, head))
    battle = battle or joined.battle
    return Result(
        {"battle": battle, "head": head},
        untitled(f"{battle} is called off. Its forces are free, and have lost nothing."),
    )


def _under_way(store: "Store", campaign: Campaign, text: str) -> tuple[BattleJoined, str]:
    """An unsettled battle and the name of its game, which is empty if the store lacks that game."""
    games = store.battles.games_of(campaign.name)
    joined = unsettled(logged_name(text, games), campaign.context)
    return joined, games.get(joined.battle, "")


def _outcome(store: "Store", joined: BattleJoined, battle: str) -> _Outcome:
    if not battle:
        raise Refusal(f"this store lacks the battle {joined.battle}; calling it off frees its forces")
    with reading(store, battle) as history:
        strength = combat_of(history.system, history.name).strength
        start, now = (as_battle(history.context(history.point(at))) for at in ("start", None))
    left = battlefield_of(now).units
    tolls = {
        name: Toll(strength(unit), strength(left[name])) for name, unit in battlefield_of(start).units.items()
    }
    return _Outcome(now.world.ended, now.world.winner, tolls)


def _check_seen(fought: _Outcome, battle: str, version: str | None, edited: Source | None = None) -> None:
    """Refuse a result that is out of date, by `version` or by the version in an edited file's comment."""
    why = f"{battle} has been fought further since you looked, so nothing was done; look at its result again"
    printed = _VERSION_LINE.search(edited.text) if edited else None
    for seen in (version, printed[1] if printed else None):
        check_version(seen, fought.version, why, text=edited and edited.text)


def _close(store: "Store", battle: str) -> str:
    """The head of the battle's log, once it takes no more orders. A round that runs meanwhile conflicts."""
    with playing(store, battle) as played:
        if not played.context.world.ended:
            played.play(BattleClosed())
    assert played.head is not None
    return played.head.hash.hex()


def _orders(campaign: Campaign, joined: BattleJoined, fought: _Outcome) -> str:
    lines = [f"because: the battle {joined.battle}"]
    for power in joined.sides:
        lines += ["", *_orders_for(power, campaign, joined, fought)]
    return "\n".join([*lines, ""])


def _orders_for(power: str, campaign: Campaign, joined: BattleJoined, fought: _Outcome) -> Iterator[str]:
    yield f"tell {power}: {joined.battle}, at {joined.place}. {fought.ended or 'It was broken off.'}"
    parties = [party for party in joined.parties if party.power == power]
    yield from campaign.warfare.aftermath(parties, fought.tolls, campaign.context)
    held = [party for party in still_held(joined, campaign.context) if party.power == power]
    yield from (f"release {power} {party.force}" for party in held)
    if fought.winner and fought.winner != joined.sides[power]:
        yield from retreat_orders(held, campaign.context)
