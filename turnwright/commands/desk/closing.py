"""Running a turn together with all that the GM has written for it. Everything is done, or nothing."""

from collections.abc import Sequence

from msgspec import structs

from turnwright.campaign.war import meetings
from turnwright.campaign.war.events import BattlesCalled
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.desk.answers import Answer
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.play import orders, turns
from turnwright.commands.play.commanders import Commander
from turnwright.commands.powers import power_named
from turnwright.commands.results import Result
from turnwright.common import names
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Problem, Refusal, Stale
from turnwright.game import InMemoryGame, in_memory, playing, reading


class Plan(Frozen):
    """The answers and the battles come with the turn, so results that are held back include them."""

    orders: Sequence[tuple[str, str]] = ()  # a power, and a post that replaces its orders
    answers: Sequence[Answer] = ()
    battles: Sequence[str] = ()  # places where enemies have met, and are to fight


@query(Permission.GM)
def preview(grant: Grant, game: str, plan: Plan) -> Result[turns.TurnsRun]:
    """What `close` would do, on dice that are thrown away."""
    with reading(grant.store, game) as history:
        trial = in_memory(history)
    _play(plan, trial, history.name)
    return turns.previewed(trial, history.name)


@command(Permission.GM, for_turn=True)
def close(
    grant: Grant, game: str, plan: Plan, hold: bool | None = None, version: str | None = None
) -> Result[turns.TurnsRun]:
    """`hold` and `version` are as for `turns.run`."""
    with playing(grant.store, game, this_turn=True) as played:
        turns.check_orders_seen(version, played.context)
        _play(plan, played, played.log.name)
    return turns.run.using(grant, game, hold=hold)


def _play(plan: Plan, game: InMemoryGame, name: str) -> None:
    """Answers come before orders, since they are to the actions that the GM has read."""
    for answer in plan.answers:
        given = answer.as_input(game.context, with_turn=True)
        try:
            game.play(given)
        except Refusal as refusal:
            whose = f"the answer to {given.name}'s action {given.action.id}"
            raise Refusal(*(_within(whose, problem) for problem in refusal.problems)) from None
    for power, text in plan.orders:
        who = Commander(power_named(power, game.context), None)
        taken = orders.take(game, name, who, Source(f"the orders for {who.name}", text), False, recorded=True)
        if taken.problems:
            raise Refusal(*taken.problems)
    if plan.battles:
        game.play(BattlesCalled(game.context.turn, tuple(_battlefield(each, game) for each in plan.battles)))


def _battlefield(place: str, game: InMemoryGame) -> str:
    known = game.system.tools.warfare and names.same(place, meetings.battlefields(game.context))
    if not known:
        raise Stale(f"no enemies are free to fight at {names.quoted(place)}, so nothing was done")
    return known


def _within(whole: str, problem: Problem) -> Problem:
    return structs.replace(problem, file=f"{whole}, in {problem.file}" if problem.file else whole)
