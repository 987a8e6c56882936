"""What a playtest is to play, in a form that can be sent to another process."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from turnwright.campaign.computer.prospects import turns_left
from turnwright.campaign.map.state import Geography, Territory
from turnwright.commands.founding.newcomers import MIXED, admit_newcomer, give_to_computer, temperaments
from turnwright.commands.games.setup import admit
from turnwright.commands.inputs import Source
from turnwright.commands.rules.editions import Edition, Settings
from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.game import InMemoryGame
from turnwright.history import History
from turnwright.systems import system_named


@dataclass(frozen=True)
class Terms:
    """What a GM chooses. With no `turns`, a game runs to its last. Sheets take the first seats."""

    games: int = 20
    nations: int = 4
    turns: int | None = None
    seed: str = "playtest"
    temperament: str = MIXED
    sheets: Sequence[Source] = ()


@dataclass(frozen=True)
class Plan:
    system: str
    rulebook: str
    settings: tuple[tuple[str, str], ...]
    terms: Terms
    chart: str = ""  # a game's own map, packed
    starts: tuple[str, ...] = ()
    title: str = ""
    turns: int = 0

    @classmethod
    def of_rulebook(cls, chosen: Edition, settings: Settings, terms: Terms) -> Self:
        return cls(chosen.system.name, chosen.text, (*chosen.settings, *settings), terms)._checked()

    @classmethod
    def of_game(cls, history: History, terms: Terms) -> Self:
        """New games under the rules in force, on the game's map with every place free."""
        world = history.view("").world
        settings, starts = tuple(world.house_rules.items()), tuple(Territory.of(world).starts)
        plan = cls(history.system.name, world.rulebook, settings, terms, Geography.of(world).packed, starts)
        return plan._checked()

    def set_up(self, number: int) -> InMemoryGame:
        """One of the games, with its nations. It depends only on the seed and its number."""
        game, terms, phrase = self._empty_game(), self.terms, f"{self.terms.seed} {number}"
        game.open_first_turn(phrase)
        chance = Random(phrase)
        powers = [admit(game, sheet) for sheet in terms.sheets]
        powers += [admit_newcomer(game, chance) for _ in range(terms.nations - len(powers))]
        for power, each in zip(powers, temperaments(terms.temperament, len(powers), chance), strict=True):
            give_to_computer(game, power, each)
        return game

    def _empty_game(self) -> InMemoryGame:
        game = Edition(system_named(self.system), self.rulebook, self.settings).in_memory(())
        if self.chart:
            world = game.context.world
            Geography.of(world).redraw(Geography(self.chart).chart)
            Territory.of(world).starts = self.starts
        return game

    def _checked(self) -> Self:
        """It sets up the first game, so that whatever would be refused is refused before any is played."""
        if system_named(self.system).combat:
            raise Refusal(f"{self.system} is a system of battles, which `odds` tries out")
        terms = replace(self.terms, nations=max(self.terms.nations, len(self.terms.sheets)))
        _check_range(terms.games, limits.PLAYTEST_GAMES, "games")
        _check_range(terms.nations, limits.COMPUTER_NATIONS, "nations in a game")
        plan = replace(self, terms=terms)._fighting_its_battles()
        context = plan.set_up(0).context
        left = turns_left(context)
        lengths = [each for each in (terms.turns, None if left is None else left + 1) if each is not None]
        if not lengths:
            raise Refusal("these rules have no last turn, so say how many turns to play")
        _check_range(turns := min(lengths), limits.PREVIEW_TURNS, "turns in a game")
        if (work := terms.games * terms.nations * turns) > limits.PLAYTEST_TURNS:
            raise Refusal(
                f"games × nations × turns comes to {work:,}, and may be at most {limits.PLAYTEST_TURNS:,}",
                code="over_limit",
            )
        return replace(plan, title=context.rules.title, turns=turns)

    def _fighting_its_battles(self) -> Self:
        """The plan with battles left to doctrine, since no GM is there, if its rulebook has battles."""
        if self._empty_game().context.rules.battles_decided_by == "gm":
            plan = replace(self, settings=(*self.settings, ("battle.decided_by", "doctrine")))
            with suppress(Refusal):
                plan._empty_game()
                return plan
        return self


def _check_range(number: int, most: int, what: str) -> None:
    if not 1 <= number <= most:
        raise Refusal(f"a playtest has from 1 to {most:,} {what}", code="over_limit")
