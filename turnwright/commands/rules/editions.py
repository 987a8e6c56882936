"""Finding a rulebook, installed or in a file, and the start of a game under it."""

from collections.abc import Sequence

from turnwright import __version__
from turnwright.commands.inputs import Source
from turnwright.commands.maps.first_map import lay_first_map
from turnwright.common import limits, names
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.common.toml import Document as Toml
from turnwright.events.game import GameStarted
from turnwright.game import InMemoryGame
from turnwright.projections.rulebook import Rulebook, load_new_rules
from turnwright.projections.settings import differences
from turnwright.systems import System, all_systems, system_named

Settings = Sequence[tuple[str, str]]


class Edition(Frozen):
    """A sound rulebook, and the system that it is for."""

    system: System
    text: str
    settings: tuple[tuple[str, str], ...] = ()

    @property
    def edited(self) -> tuple[str, ...]:
        """The keys at which it differs from the system's rulebook. A GM's own game has none."""
        return () if self.system.tools.workshop else differences(self.text, self.system.rulebook())

    def _usual_start(self, settings: Settings) -> str:
        """A year or a turn."""
        if self.system.tools.workshop is None:
            return str(self.system.first_year)
        return self.system.tools.workshop.first_turn(self.rules(settings))

    def rules(self, settings: Settings = ()) -> Rulebook:
        """Only a game reads settings, so one is started in any year to see what they make of the rules."""
        return self._started(settings, "1").context.rules

    def start(self, settings: Settings, start: str | None = None) -> GameStarted:
        calendar = self.system.engine.rulebook.calendar_in(self.text)
        year = self._usual_start(settings) if start is None else start.strip()
        is_year = year.isascii() and year.isdigit()
        if is_year and len(year) > len(str(limits.YEAR)):
            raise Refusal(f"a game starts by the year {limits.YEAR:,}", code="over_limit")
        turn = calendar.turn(int(year)) if is_year else calendar.read(year)
        return GameStarted(
            self.system.name, turn, __version__, self.text, (*self.settings, *settings), self.edited
        )

    def in_memory(self, settings: Settings, start: str | None = None) -> InMemoryGame:
        """A game under these rules that exists only in memory."""
        game = self._started(settings, start)
        lay_first_map(game)
        return game

    def _started(self, settings: Settings, start: str | None) -> InMemoryGame:
        game = InMemoryGame(self.system, self.system.empty_context())
        game.play(self.start(settings, start))
        return game


def edition(rules: str | Source) -> Edition:
    """The rulebook of that name among the installed systems', or the one in that file."""
    if isinstance(rules, str):
        known = {name: system for system in all_systems() for name in system.rulebook_names}
        name = names.choose(rules, known, "rulebook or file")
        system = known[name]
        return Edition(system, system.rulebook(name), tuple(system.editions.get(name, {}).items()))
    system = named_system(rules, "a rulebook")
    with rules.blamed():
        load_new_rules(system.engine.rulebook, rules.text)
    return Edition(system, rules.text)


def named_system(file: Source, what: str) -> System:
    with file.blamed():
        document = Toml(file.text)
        named = document.get("system")
        if not isinstance(named, str):
            raise Refusal(document.problem(f"{what} names its game with `system = ...`", "system"))
        try:
            return system_named(named)
        except Refusal as refusal:
            raise refusal.at(line=document.line("system")) from None
