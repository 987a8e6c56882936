"""Moving forces: to relieve its own places, to take an enemy's, and home again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice

from turnwright.campaign.computer.drafts import Draft
from turnwright.campaign.computer.rivals import Rival, force_strength, strength_of
from turnwright.campaign.diplomacy.state import Talks
from turnwright.campaign.forces.batches import numbered
from turnwright.campaign.forces.formations import FormForce, Merge, Transfer
from turnwright.campaign.forces.movement import Halt, Move
from turnwright.campaign.forces.state import AnyForce, by_design, forces_of, military_of
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.paths import rings
from turnwright.campaign.map.state import holdings_of

_ODDS_TO_DEFEND = 0.8
_ODDS_TO_ATTACK = 1.25
_MOST_STACKS = 8
_MOST_GOALS = 3  # that one stack tries to find a way to


class General:
    """Forces that stand together move together, as a stack."""

    def __init__(self, draft: Draft, rivals: Sequence[Rival], is_stand_in: bool) -> None:
        self._draft, self._is_stand_in = draft, is_stand_in
        view, wishes = draft.view, Talks.of(draft.own).wishes
        self._chart = chart_of(view)
        enemies = [each for each in rivals if "war" in (each.relation, wishes.get(each.name))]
        self._is_at_war = bool(enemies)
        self._held = set(holdings_of(view.world, draft.power))
        self._prizes = {place for each in enemies for place in holdings_of(view.world, each.name)}
        self._hostile: Counter[str] = Counter()  # strength, by place
        for force in (force for each in enemies for force in each.forces):
            if place := force.place and self._chart.known(force.place):
                self._hostile[place] += strength_of(force.batches, view)

    def command(self) -> Draft:
        """In peace it leaves a player's forces as they are."""
        if self._chart.has_borders and (self._is_at_war or not self._is_stand_in):
            for place, stack in islice(self._stacks().items(), _MOST_STACKS):
                self._direct(place, stack)
        return self._draft

    def _stacks(self) -> dict[str, list[AnyForce]]:
        """By place, the strongest first."""
        military, stacks = military_of(self._draft.own), dict[str, list[AnyForce]]()
        for force in military.forces.values():
            place = self._chart.known(force.location)
            if place and force.batches and not force.between and force.name not in military.held:
                stacks.setdefault(place, []).append(force)
        return dict(sorted(stacks.items(), key=lambda entry: -self._strength(entry[1])))

    def _strength(self, stack: Sequence[AnyForce]) -> float:
        return sum(force_strength(force, self._draft.own, self._draft.view) for force in stack)

    def _direct(self, place: str, stack: list[AnyForce]) -> None:
        for goal in islice(self._goals(place, self._strength(stack)), _MOST_GOALS):
            if goal == place:
                for force in (each for each in stack if each.route):
                    self._draft = self._draft.ordering(Halt, force=force.name) or self._draft
            elif not [force for force in self._merged(stack, goal) if self._send(force, goal)]:
                continue
            self._prizes.discard(goal)  # so that the next stack takes another
            return

    def _goals(self, place: str, strength: float) -> Iterator[str]:
        """The best first. It finishes a siege, and then defends before it attacks."""
        if place in self._prizes and strength >= _ODDS_TO_DEFEND * self._hostile[place]:
            yield place
        nearest = [each for ring in rings([place], self._chart.layout) for each in sorted(ring)]
        held = [each for each in nearest if each in self._held]
        if self._is_at_war:
            yield from (each for each in held if 0 < _ODDS_TO_DEFEND * self._hostile[each] <= strength)
            prizes = (each for each in nearest if each in self._prizes)
            yield from (each for each in prizes if strength >= _ODDS_TO_ATTACK * self._threat_to(each))
            yield from (each for each in held if 0 < _ODDS_TO_DEFEND * self._threat_to(each) <= strength)
        yield from (each for each in held if not self._hostile[each])

    def _threat_to(self, place: str) -> int:
        return sum(self._hostile[each] for each in [place, *self._chart.layout.neighbours[place]])

    def _merged(self, stack: list[AnyForce], goal: str) -> list[AnyForce]:
        """One force in place of several, so that they arrive together. A player's are kept as they are."""
        first, *others = stack
        if not self._is_stand_in:
            for other in others:
                merged = self._draft.ordering(Merge, force=other.name, to=first.name)
                if merged and merged.ordering(Move, force=first.name, place=goal):
                    self._draft = merged
        forces = forces_of(self._draft.own)
        return [forces[each.name] for each in stack if each.name in forces]

    def _send(self, force: AnyForce, goal: str) -> bool:
        if force.route and force.route[-1].to == goal:
            return True
        sent = self._draft.ordering(Move, force=force.name, place=goal) or self._detachment(force, goal)
        self._draft = sent or self._draft
        return sent is not None

    def _detachment(self, force: AnyForce, goal: str) -> Draft | None:
        """Where a force cannot go whole, as when it holds forts, those designs go that can."""
        if self._is_stand_in:
            return None
        taken = {name.casefold() for name in forces_of(self._draft.own)}
        name = next(each for n in count(1) if (each := numbered("Column", n)).casefold() not in taken)
        draft, sent = self._draft.ordering(FormForce, name=name, place=force.location), None
        for design, batches in by_design(force.batches.values()).items():
            which = {"count": str(batches), "design": design, "force": force.name}
            split = draft and draft.ordering(Transfer, **which, to=name)
            if split and (moved := split.ordering(Move, force=name, place=goal)):
                draft, sent = split, moved
        return sent
