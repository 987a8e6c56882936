"""A place with an enemy in it and no defender is besieged, and in time it falls."""

from collections import Counter
from collections.abc import Sequence

from turnwright.campaign.diplomacy.state import enemies_of
from turnwright.campaign.forces.state import forces_of
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.events import Besieged, PlaceChangedHands, SiegeEnded
from turnwright.campaign.map.ownership import Ownership
from turnwright.campaign.map.rules import map_rules_of
from turnwright.campaign.map.state import Frontier, holdings_of
from turnwright.campaign.war.events import Presence, Sighted
from turnwright.campaign.war.meetings import free, presences
from turnwright.common.frozen import Frozen
from turnwright.common.wording import counted
from turnwright.events.base import Step
from turnwright.events.orders import Warned
from turnwright.processors.context import AnyContext, Events
from turnwright.projections.state import Power


class Sieges(Frozen):
    ownership: Ownership

    def resolve(self, context: AnyContext) -> Events:
        """An owner sees the enemies at its places, and has the length of a siege to send a force."""
        chart, powers = chart_of(context), context.state.in_play()
        standing: dict[str, list[Presence]] = {}
        at_war = (power for power in powers if enemies_of(context.world, power.name))
        for each in (each for power in at_war for each in presences(power)):
            if place := each.place and chart.known(each.place):
                standing.setdefault(place, []).append(each)
        for power in powers:
            enemies, invaded = enemies_of(context.world, power.name), []
            for place in [each for each in holdings_of(context.world, power.name) if each in standing]:
                there = standing[place]
                invaders = [each for enemy in enemies for each in there if each.power == enemy]
                if invaders and all(each.power != power.name for each in there):
                    yield from (Sighted(power.name, each, context.turn) for each in invaders)
                    if map_rules_of(context).land.conquest:
                        yield from self._besiege(place, power, invaders, there, context)
                        invaded.append(place)
            held = holdings_of(context.world, power.name)
            for place in list(Frontier.of(power).besieged):
                if place not in invaded or place not in held:
                    yield SiegeEnded(power.name, place)

    def _besiege(
        self, place: str, owner: Power, invaders: list[Presence], there: list[Presence], context: AnyContext
    ) -> Events:
        rules, chart = map_rules_of(context), chart_of(context)
        needed = rules.land.siege + rules.terrain(chart.layout.places[place].terrain).siege
        needed += self.ownership.policy.fortification(place, owner, context)
        besiegers = [each for each in invaders if not needed or not _has_just_come(each, context)]
        turns = Frontier.of(owner).besieged.get(place, 0) + 1
        if not (victor := _strongest(besiegers, there, context)):
            yield Warned(owner.name, f"An enemy stands at {place}, and will take it if it stays unopposed.")
        elif turns < needed:
            yield Besieged(owner.name, place, turns, needed)
            yield Warned(victor, f"The siege of {place} has lasted {counted(turns, 'turn')}.")
        else:
            working = (Step("land", f"after a siege of {counted(turns, 'turn')}"),) if needed > 1 else ()
            taken = PlaceChangedHands(place, victor, owner.name, conquered=True, working=working)
            yield from self.ownership.hand_over(taken, context)


def _has_just_come(force: Presence, context: AnyContext) -> bool:
    return bool(forces_of(context[force.power])[force.force].trail)


def _strongest(besiegers: Sequence[Presence], there: Sequence[Presence], context: AnyContext) -> str | None:
    """Of those that face no enemy, the one power with the most batches."""
    present = {each.power for each in there}
    strengths: Counter[str] = Counter()
    for each in free(besiegers, context):
        if present.isdisjoint(enemies_of(context.world, each.power)):
            strengths[each.power] += sum(each.batches.values())
    best = [name for name, strength in strengths.items() if strength == max(strengths.values())]
    return best[0] if len(best) == 1 else None
