"""How the GM records the losses of the table."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from turnwright.battles.combat import Round
from turnwright.battles.rulings import UnitRuling, ruling_book
from turnwright.battles.state import BattleContext, battlefield_of
from turnwright.common import names
from turnwright.common.problems import require
from turnwright.common.wording import counted, listed
from turnwright.events.base import Step
from turnwright.orders.arguments import ArgumentType
from turnwright.orders.gm import REASON
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.troop_quality.detachment import TITLES, Detachment, quality
from turnwright.systems.troop_quality.rulebook import Leader


class LoseStands(UnitRuling):
    forms = ("remove {amount} {kind} from {unit}" + REASON,)
    amount: int
    kind: str


class LoseLeader(UnitRuling):
    forms = ("kill [the] {leader} of|in {unit}" + REASON,)
    leader: Leader


class Destroy(UnitRuling):
    forms = ("destroy {unit}" + REASON,)


def with_stands(unit: Detachment, stands: Mapping[str, int]) -> Detachment:
    left = {kind: count for kind, count in stands.items() if count}
    return replace(unit, stands=left).wrecked(not left)


def _lose_stands(order: LoseStands, round: Round[Detachment]) -> Outcome:
    unit, lost = round[order.unit], Counter({order.kind: order.amount})
    had = unit.stands[order.kind]
    require(order.amount <= had, f"{unit.name} has {counted(had, 'stand')} of {order.kind}")
    after = with_stands(unit, Counter(unit.stands) - lost)
    return (yield from _loss(f"{counted(order.amount, 'stand')} of {order.kind}", unit, after, round))


def _lose_leader(order: LoseLeader, round: Round[Detachment]) -> Outcome:
    unit, title = round[order.unit], TITLES[order.leader]
    require(order.leader in unit.leaders, f"{unit.name} has no living {title}")
    after = replace(unit, leaders=tuple(each for each in unit.leaders if each != order.leader))
    return (yield from _loss(f"its {title}", unit, after, round))


def _destroy(order: Destroy, round: Round[Detachment]) -> Outcome:
    unit = round[order.unit]
    return (yield from _loss("all its stands", unit, with_stands(unit, {}), round))


def _loss(what: str, unit: Detachment, after: Detachment, round: Round[Detachment]) -> Outcome:
    was, now = quality(unit, round.rules), quality(after, round.rules)
    result = ", and is destroyed" if after.out else f", and is now {now}" if now != was else ""
    left = listed(f"{count} {kind}" for kind, count in after.stands.items())
    text = f"{unit.name} loses {what}{result}."
    yield round.happened(text, after, working=[Step("mixed", f"its stands are {left}")] if left else [])
    return Receipt(text)


def _kind(text: str, context: BattleContext, found: Mapping[str, Any]) -> str:
    require("unit" in found, "the detachment is not known")
    unit = battlefield_of(context).units[found["unit"]]
    unit.check_standing()
    require(unit.stands, f"the stands of {unit.name} are not counted; `destroy {unit.name}` takes them all")
    if names.find(text, ["stands"]):
        require(len(unit.stands) == 1, f"say which stands: {listed(unit.stands, 'or')}")
        return str(next(iter(unit.stands)))
    kind = names.key(text).removeprefix("stands of ").removesuffix(" stands").removesuffix(" stand")
    return names.choose(kind, unit.stands, "stand of")


def _stands(context: BattleContext, found: Mapping[str, Any]) -> Iterable[str]:
    return battlefield_of(context).units[found["unit"]].stands if "unit" in found else ()


def _leader(text: str, *_: object) -> Leader:
    by_title = {title: leader for leader, title in TITLES.items()}
    return by_title[names.choose(text, by_title, "leader called")]


RULINGS = ruling_book(
    _lose_stands,
    _lose_leader,
    _destroy,
    kind=ArgumentType(_kind, choices=_stands),
    leader=ArgumentType(_leader, show=TITLES.__getitem__, choices=lambda *_: TITLES.values()),
)
