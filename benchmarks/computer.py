"""Whole starter games between the computer, an idle nation and one that gives random legal orders"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random
from time import process_time

from benchmarks.bench import Bench
from benchmarks.measuring import as_time, require
from turnwright.campaign.computer.drafts import Draft
from turnwright.campaign.computer.moves import options
from turnwright.campaign.computer.posting import post_of
from turnwright.commands.games.setup import sheet_input
from turnwright.commands.inputs import Source
from turnwright.commands.rules.editions import edition
from turnwright.common.cores import cores
from turnwright.events.game import OrdersSubmitted
from turnwright.events.orders import OrderJudged
from turnwright.events.rulings import RulingsGiven
from turnwright.game import InMemoryGame
from turnwright.processors.context import AnyContext

_TARGETS = {"Idle": 95, "Random": 80}  # the percentage of games in which the computer must outscore each
_EVERY_OPTION = 1000
_NATIONS = ("Machine", *_TARGETS)


def measure(bench: Bench) -> Iterator[str]:
    games, turns = bench.sizes.games
    with ProcessPoolExecutor(min(cores(), games), get_context("spawn")) as pool:
        played = list(pool.map(partial(_timed, turns), range(games)))
    scores, spent = [each for each, _ in played], sum(seconds for _, seconds in played)
    for rival, target in _TARGETS.items():
        won = sum(each["Machine"] > each[rival] for each in scores)
        verdict = "holds" if 100 * won >= target * games else "MISSED"
        yield f"outscores {rival} in {won} of {games} games  at least {target}%: {verdict}"
    means = (f"{name} {sum(each[name] for each in scores) / games:.0f}" for name in _NATIONS)
    yield f"mean scores: {', '.join(means)}; no line refused; {as_time(spent / games)} of CPU a game"


def _timed(turns: int, number: int) -> tuple[dict[str, float], float]:
    began = process_time()
    return _play(f"game {number}", turns), process_time() - began


def _play(seed: str, turns: int) -> dict[str, float]:
    game, chance = _new_game(seed), Random(seed)
    for _ in range(turns):
        game.play(OrdersSubmitted("Random", game.context.turn, _random_orders(game.context, chance)))
        judged = (e for e in game.run_turn() if isinstance(e, OrderJudged) and e.power == "Machine")
        refused = [event.tell() for event in judged if event.verdict.status == "refused"]
        require(not refused, f"in {seed}, the computer's orders were refused: {refused}")
    context = game.context
    return {name: float(context.engine.hooks.score(context[name], context) or 0) for name in _NATIONS}


def _new_game(seed: str) -> InMemoryGame:
    game = edition("homebrew").in_memory(())
    game.open_first_turn(seed)
    for name in _NATIONS:
        game.play(sheet_input(Source("sheet", f'name = "{name}"')))
    game.play(RulingsGiven("control Machine by computer: a benchmark"))
    return game


def _random_orders(context: AnyContext, chance: Random) -> str:
    """Up to three lines that would be carried out. Each buys something."""
    view = context.copy(seen_by="Random")
    draft = Draft.blank("Random", view)
    moves = [option.smallest for option in options(draft, (), _EVERY_OPTION)]
    chance.shuffle(moves)
    wanted = chance.randint(1, 3)
    for move in moves:
        if len(draft.steps) < wanted and (longer := draft.after(move)) and longer.steps[-1].paid:
            draft = longer
    return post_of(draft, view).text
