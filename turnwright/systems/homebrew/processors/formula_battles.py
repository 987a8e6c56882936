"""A battle decided by the rulebook's two formulas: one for a nation's strength, and one for its losses."""

import math
from collections import Counter
from collections.abc import Generator, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from decimal import Decimal

from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.war.accounts import Account, BattleRecorded, BattleReported, Line
from turnwright.campaign.war.events import Fighter, Party
from turnwright.campaign.war.warfare import Contingent, Decision, Formulas, Toll
from turnwright.common.numbers import ZERO, figure, percent, total
from turnwright.common.problems import Refusal
from turnwright.common.structs import field_key
from turnwright.events.base import Event, Step, audience_of
from turnwright.events.rolls import Throw
from turnwright.processors.dice import throw
from turnwright.systems.homebrew.processors.evaluation import Site, resolve
from turnwright.systems.homebrew.state import HomeView, Realm, holds

_DIE = 100  # rolled for the part of an item that a share leaves over


@dataclass
class _Army:
    """All that one nation has in a battle, and what becomes of it."""

    realm: Realm
    side: str
    parties: list[Party] = field(default_factory=list)
    strength: Decimal = ZERO
    lost: list[str] = field(default_factory=list)  # units of its parties
    lines: list[Line] = field(default_factory=list)
    working: list[Step] = field(default_factory=list)
    rolls: list[Throw] = field(default_factory=list)

    @property
    def units(self) -> dict[str, str]:
        """The item that each unit is."""
        return {name: each.design for party in self.parties for name, each in party.batches.items()}


def fight(place: str, contingents: Sequence[Contingent], view: HomeView) -> Generator[Event, None, Decision]:
    """Each nation is told every side's strength in all, and only its own working and losses."""
    armies = _armies(contingents, view)
    for army in armies:
        yield from _weigh(army, place, view)
    sides = {army.side: total(each.strength for each in armies if each.side == army.side) for army in armies}
    strongest = [side for side, strength in sides.items() if strength == max(sides.values())]
    winner = strongest[0] if len(strongest) == 1 else None
    for army in armies:
        enemy = max(strength for side, strength in sides.items() if side != army.side)
        known = {"STRENGTH": sides[army.side], "ENEMY": enemy, "WON": Decimal(army.side == winner)}
        yield from _take_losses(army, _site(place, army, view, known), view)

    totals = ", and ".join(f"{side} had {figure(strength)}" for side, strength in sides.items())
    result = f"{f'{winner} won' if winner else 'It was a draw'}. In strength, {totals}."
    everything = (
        Line(f"{army.realm.name}. {line.text}", line.working) for army in armies for line in army.lines
    )
    yield BattleRecorded(Account(place, result, tuple(everything)))
    for army in armies:
        yield BattleReported(army.realm.name, Account(place, result, tuple(army.lines)), tuple(army.rolls))
    tolls = {}
    for army in armies:
        lost = set(army.lost)
        for name, item in army.units.items():
            tolls[name] = Toll(_power(item, view), 0 if name in lost else _power(item, view))
    parties = tuple(party for army in armies for party in army.parties)
    return Decision(winner, parties, tolls, {army.realm.name: tuple(army.working) for army in armies})


def suppose(own: Realm, enemy: Realm, view: HomeView) -> Realm:
    """An enemy is taken to be like one's own nation, but for its public figures and with no buildings."""
    supposed = deepcopy(own)
    supposed.name, supposed.buildings, supposed.military.home = enemy.name, {}, enemy.name
    for path in view.rules.group("stock", "ratings"):
        if view.rules.figure(path).visibility == "public":
            supposed.figures[path] = enemy[path]
    return supposed


def _armies(contingents: Iterable[Contingent], view: HomeView) -> list[_Army]:
    armies: dict[str, _Army] = {}
    seen: Counter[str] = Counter()
    for contingent in contingents:
        presence, realm = contingent.presence, view[contingent.presence.power]
        if contingent.sighted:
            fighters = [Fighter("", item, 1) for item in Counter(presence.batches).elements()]
        else:
            batches = realm.military.forces[presence.force].batches.values()
            fighters = [Fighter(batch.id, batch.design, 1) for batch in batches]
        units = {}
        for fighter in fighters:
            seen[fighter.design] += 1
            units[f"{fighter.design} {seen[fighter.design]}"] = fighter
        army = armies.setdefault(realm.name, _Army(realm, contingent.side))
        army.parties.append(Party(realm.name, presence.force, units))
    return list(armies.values())


def _weigh(army: _Army, place: str, view: HomeView) -> Generator[Event, None, None]:
    site = _site(place, army, view, {})
    strength = yield from resolve(
        view.rules.battle.strength, ("battle", "strength"), army.realm, view, site=site
    )
    if strength is None:
        raise Refusal(f"battle.strength has no value for {army.realm.name}")
    army.strength = max(strength.value, ZERO)
    army.lines.append(Line(f"Strength: {figure(army.strength)}", str(strength)))
    army.working += strength.steps


def _take_losses(army: _Army, site: Site, view: HomeView) -> Generator[Event, None, None]:
    """The share falls on each kind of item. A part of one that is left over is the chance to lose it."""
    losses = yield from resolve(view.rules.battle.losses, ("battle", "losses"), army.realm, view, site=site)
    if losses is None:
        return
    share, units = min(max(losses.value, ZERO), Decimal(1)), army.units
    army.lines.append(Line(f"Losses: {percent(share)}", str(losses)))
    army.working += losses.steps
    for item, count in Counter(units.values()).items():
        lost = math.floor(share * count)
        working = f"{percent(share)} of {figure(count)} is {figure(share * count)}"
        if chance := round((share * count - lost) * _DIE):
            purpose = f"{army.realm.name}: losses of {item} at {site.place}"
            army.rolls.append(throw(view, audience_of(army.realm.name), purpose, 1, _DIE))
            (face,) = army.rolls[-1].faces
            working += f"; one more is lost on {chance} or less, and 1d{_DIE} shows {face}"
            lost += face <= chance
        army.lost += [name for name, its_item in units.items() if its_item == item][:lost]
        army.lines.append(Line(f"{item}: {figure(lost)} of {figure(count)} lost", working))
        army.working.append(Step("battle.losses", f"{item}: {working}"))


def _site(place: str, army: _Army, view: HomeView, known: Mapping[str, Decimal]) -> Site:
    counts = Counter(army.units.values())
    answers = {
        "TROOPS": Decimal(sum(_power(item, view) * count for item, count in counts.items())),
        "DEFENDING": Decimal(_is_defending(army.realm, place, view)),
        **known,
    }
    battle = {(function, ""): value for function, value in answers.items()}
    battle |= {("FIGHTING", field_key(item)): Decimal(counts[item]) for item in view.rules.items}
    return Site(chart_of(view).known(place) or place, own_dice=True, battle=battle)


def _is_defending(realm: Realm, place: str, view: HomeView) -> bool:
    """A nation's home that is on no map goes by the nation's name."""
    if chart_of(view).known(place):
        return holds(realm, place, view)
    return field_key(place) == field_key(realm.military.home)


def _power(item: str, view: HomeView) -> int:
    mob = view.rules.items[item].mob
    assert mob is not None
    return mob.power


FORMULAS = Formulas(fight, suppose)
