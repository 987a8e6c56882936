"""A state together with the rules in force in it."""

from dataclasses import dataclass, field
from typing import Generic

from turnwright.common.calendar import Calendar, Turn
from turnwright.common.memo import interned
from turnwright.common.power_names import PowerNames
from turnwright.projections.rulebook import R, Rulebook, load_rules
from turnwright.projections.settings import overlaps
from turnwright.projections.state import P, Power, State, W, World


class _RulesInForce(Generic[R]):
    """The rules that were last asked for. `load_rules` has them too, but must compare the whole text."""

    _text: str | None = None
    _house_rules: tuple[tuple[str, str], ...]
    _rules: R

    def of(self, world: World, kind: type[R]) -> R:
        house_rules = tuple(world.house_rules.items())
        if world.rulebook is not self._text or house_rules != self._house_rules:
            self._rules = load_rules(kind, world.rulebook, world.house_rules)
            self._house_rules, self._text = house_rules, world.rulebook
        return self._rules


@dataclass(frozen=True)
class GameView(Generic[W, P, R]):
    state: State[W, P]
    rulebook: type[R]
    _in_force: _RulesInForce[R] = field(default_factory=_RulesInForce, init=False, repr=False, compare=False)

    def __getitem__(self, power: str) -> P:
        return self.state.powers[power]

    @property
    def world(self) -> W:
        return self.state.world

    @property
    def turn(self) -> Turn:
        return self.state.world.turn

    @property
    def calendar(self) -> Calendar:
        return self.rulebook.calendar_in(self.world.rulebook)

    @property
    def rules(self) -> R:
        return self._in_force.of(self.state.world, self.rulebook)

    def power_names(self, writer: str | None = None) -> PowerNames:
        """What powers may be called, in the orders of `writer` or else by anyone."""
        power = self.state.powers.get(writer) if writer else None
        nicknames = tuple(self.world.nicknames.items())
        former = tuple((name, now) for now, had in self.world.former_names.items() for name in had)
        kept = dict(power.kept_names) if power else {}
        return PowerNames(interned(tuple(self.world.roster)), nicknames, kept, former)

    def altered(self, rule: str) -> list[str]:
        """The settings of a rule that this game does not have as they were published."""
        keys = paragraph.settings if (paragraph := self.rules.paragraph(rule)) else ()
        changed = dict.fromkeys([*self.world.edited, *self.world.house_rules])
        return [key for key in changed if any(overlaps(key, own) for own in keys)]

    def origin(self, rule: str) -> str:
        """Whether a rule is the source's, a ruling on a gap in it, or this game's own."""
        paragraph = self.rules.paragraph(rule)
        return paragraph.origin if paragraph and not self.altered(rule) else "house rule"


AnyView = GameView[World, Power, Rulebook]
