"""The GM's word on a game's end."""

from collections.abc import Sequence
from typing import Any

from turnwright.campaign.ending.events import GameEnded, PowerEliminated, SecretsOpened
from turnwright.campaign.ending.state import Ending, leaders
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed
from turnwright.orders.arguments import ArgumentType
from turnwright.orders.gm import REASON, PowerRuling, Ruling
from turnwright.processors.arguments import Found, all_powers, read_list
from turnwright.processors.context import AnyContext
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt

RULINGS = Orders()

_NOBODY = "nobody"


def _winners(text: str, context: AnyContext, _: Found) -> tuple[str, ...]:
    roster = context.world.roster
    if names.key(text) in (_NOBODY, "no one") and not names.same(text, roster):
        return ()
    return tuple(sorted(read_list(text, roster, context.power_names().choose), key=names.key))


ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "winners": ArgumentType(
        _winners, r"[^:]+", open=True, show=lambda winners: listed(winners) or _NOBODY, choices=all_powers
    )
}


class EndGame(Ruling):
    forms = ("end [the] game [won by {winners}]" + REASON,)
    winners: tuple[str, ...] | None = None


@RULINGS.on
def end_game(order: EndGame, context: AnyContext) -> Outcome:
    if context.world.ended:
        raise Refusal(context.world.ended)
    winners = order.winners
    if winners is None:
        scores = {power.name: context.engine.hooks.score(power, context) for power in context.state.in_play()}
        winners = leaders({name: score for name, score in scores.items() if score is not None})
    yield (ended := GameEnded(winners, "the GM ended it"))
    return Receipt(f"no more turns will run. {ended.tell()}")


class Eliminate(PowerRuling):
    forms = ("eliminate {power}" + REASON,)

    def affects(self, everyone: Sequence[str]) -> Sequence[str]:
        return everyone  # it ends other powers' wars


@RULINGS.on
def eliminate(order: Eliminate, context: AnyContext) -> Outcome:
    if not context.world.roster[order.power]:
        raise Refusal(f"{order.power} is already out of play")
    yield PowerEliminated(order.power, context.turn)
    return Receipt("it takes no more turns, unless you restore it")


class OpenSecrets(Ruling):
    forms = ("open [all|the] secrets" + REASON,)
    needs_reason = False


@RULINGS.on
def open_secrets(order: OpenSecrets, context: AnyContext) -> Outcome:
    if not context.world.ended:
        raise Refusal("the game is still being played, so its secrets stay shut; `end game` ends it")
    if Ending.of(context.world).is_open:
        raise Refusal("the secrets are already open")
    yield SecretsOpened()
    return Receipt(
        "all who can see the game may read all its books, reports, letters and seeds, and your notes"
    )
