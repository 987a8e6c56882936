"""Fighting a campaign's battle within its turn. It is played in memory, and only its accounts are kept."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from functools import partial
from typing import Any, cast

from msgspec.structs import replace

from turnwright import __version__
from turnwright.battles.combat import Combat
from turnwright.battles.events import BattleOpened, Happened, Witnessed
from turnwright.battles.playout import play_out
from turnwright.battles.rounds import ROUNDS
from turnwright.battles.state import BattleContext
from turnwright.campaign.battles_phase import fight_battles
from turnwright.campaign.phases import AnyPhase, JointPhase
from turnwright.campaign.war.accounts import Account, BattleRecorded, BattleReported, Line, UnitRecord
from turnwright.campaign.war.warfare import AnyWarfare, Contingent, Decision, Toll, Warfare
from turnwright.common.problems import Refusal
from turnwright.events.base import Event
from turnwright.events.game import GameStarted
from turnwright.events.rolls import Throw
from turnwright.processors.context import AnyContext
from turnwright.processors.decide import decide
from turnwright.systems import system_named


def battles_phase(warfare: Warfare[Any, Any, Any]) -> AnyPhase:
    """It belongs after movement and before conquest."""
    return JointPhase("battles", partial(fight_battles, warfare, _by_doctrine), crosses=True)


class _Observer:
    """Notes what one side is shown of a battle, or what the GM is."""

    def __init__(self, combat: Combat[Any]) -> None:
        self.combat = combat
        self.units: dict[str, UnitRecord] = {}
        self.rounds: dict[int, list[Line]] = defaultdict(list)
        self.rolls: list[Throw] = []

    def note(self, round: int, event: Happened[Any] | Witnessed[Any]) -> None:
        self.rounds[round].append(Line(event.text, "; ".join(step.text for step in event.working)))
        self.rolls += event.rolls
        for unit in event.units:
            now = self.combat.strength(unit)
            first = self.units.get(unit.name) or UnitRecord(unit.name, unit.side, now, now)
            self.units[unit.name] = replace(first, after=now, out=unit.out or "")

    def account(self, place: str, result: str) -> Account:
        units = sorted(self.units.values(), key=lambda unit: unit.side)
        rounds = {number: tuple(lines) for number, lines in self.rounds.items()}
        return Account(place, result, units=tuple(units), rounds=rounds)


def _by_doctrine(
    place: str, contingents: Sequence[Contingent], warfare: AnyWarfare, context: AnyContext
) -> Generator[Event, None, Decision]:
    muster = warfare.muster(contingents, context)
    system = system_named(muster.system)
    if system.deploy is None or system.combat is None:
        raise Refusal(f"a campaign's forces cannot fight under {system.name}, which battle.system names")
    battle = system.empty_context()
    field = cast(BattleContext, battle)

    def events(combat: Combat[Any], file: str) -> Iterator[tuple[int, Event]]:
        start = GameStarted(system.name, ROUNDS.turn(1), __version__, system.rulebook())
        for given in (start, BattleOpened(file)):
            yield from ((0, event) for event in decide(given, battle))
        yield from play_out(combat, field, context.state.gm.seed, f"battle at {place}")

    truth, sides = _Observer(system.combat), {side: _Observer(system.combat) for side in muster.stances}
    for round, event in events(system.combat, system.deploy(muster)):
        if isinstance(event, Happened):
            truth.note(round, event)
        elif isinstance(event, Witnessed):
            sides[event.power].note(round, event)

    result = field.world.ended
    yield BattleRecorded(truth.account(place, result), tuple(truth.rolls))
    for power, side in {each.presence.power: each.side for each in contingents}.items():
        yield BattleReported(power, sides[side].account(place, result), tuple(sides[side].rolls))
    tolls = {name: Toll(unit.before, unit.after) for name, unit in truth.units.items()}
    return Decision(field.world.winner, muster.parties, tolls)
