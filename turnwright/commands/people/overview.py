"""Games at a glance: only what is public, and the asker's own part in each."""

from dataclasses import dataclass
from typing import Any

from turnwright.battles import allies
from turnwright.commands.answer import Answer, said
from turnwright.commands.commanders import Commander
from turnwright.commands.editions import edition
from turnwright.commands.people.access import Access, access_to, battles_joined, battles_of, games_of
from turnwright.commands.war.engage import meeting_places
from turnwright.common.calendar import Turn
from turnwright.game import reading
from turnwright.history import Place
from turnwright.processors.table import AnyTable
from turnwright.projections.war import WarDesk
from turnwright.reports.model import Table
from turnwright.store import Store
from turnwright.store.people import Person
from turnwright.systems import System, all_systems


@dataclass(frozen=True)
class Glance:
    access: Access
    system: System
    table: AnyTable  # as the asker may know it
    place: Place
    first_turn: Turn

    @property
    def power(self) -> str | None:
        """The asker's power, unless a rewind has undone its joining."""
        return self.access.power if self.access.power in self.table.world.roster else None

    def commander(self, power: str) -> Commander:
        """Whose orders the asker writes for a power or side. On a shared side, a player's are an ally's."""
        ally = self.access.ally
        return Commander(power, ally if ally in allies.senders(power, self.table) else None)

    @property
    def commanders(self) -> list[Commander]:
        """Each power or side that the asker knows, and after a shared side each of its allies."""
        return [
            Commander(power, ally)
            for power in self.table.world.roster
            for ally in (None, *allies.senders(power, self.table))
        ]

    @property
    def turns_run(self) -> list[Turn]:
        calendar = self.table.calendar
        count = calendar.ordinal(self.place.turn) - calendar.ordinal(self.first_turn)
        return [calendar.add(self.first_turn, n) for n in range(count)]

    def view(self) -> dict[str, Any]:
        world = self.table.world
        return {
            "game": self.access.game,
            "system": self.system.name,
            "title": self.table.rules.title,
            "is_battle": self.system.combat is not None,
            **self.place._asdict(),
            "ended": world.ended or None,
            "powers": [name for name, in_play in world.roster.items() if in_play],
            "role": self.access.role,
            "power": self.power,
            "ally": self.power and self.commander(self.power).ally,
        }


def glance(store: Store, access: Access) -> Glance:
    with reading(store, access.game) as history:
        table = history.table() if access.role == "gm" else history.view(access.power or "")
        return Glance(access, history.system, table, history.place, history.started.turn)


def games(store: Store, person: Person | None) -> Answer:
    """A campaign's battles are found through it, and are left out here."""
    seats = games_of(store, person)
    fought = {
        game for seat in seats if seat.role == "gm" for game in store.battles.games_of(seat.game).values()
    }
    found = [glance(store, seat).view() for seat in seats if seat.game not in fought]
    rows = [[each["game"], each["title"], each["turn"], each["power"] or each["role"]] for each in found]
    return Answer({"games": found}, said(Table(["Game", "Rules", "Open turn", "You"], rows)))


def battles(store: Store, campaign: Access) -> Answer:
    """The asker's battles, the latest first. The GM also learns which are settled, and where foes meet."""
    seen = glance(store, campaign)
    desk, games = seen.table.state.desk, store.battles.games_of(campaign.game)
    joined = {games.get(each.battle): each for each in battles_joined(store, campaign.game)}
    found: list[dict[str, Any]] = []
    for battle in reversed(list(battles_of(store, campaign))):
        found.append(glance(store, battle).view() | {"place": joined[battle.game].place})
        if isinstance(desk, WarDesk) and campaign.role == "gm":
            found[-1]["settled"] = joined[battle.game].battle not in desk.battles
    rows = [[each["game"], each["place"], each["ended"] or f"{each['turn']} is open"] for each in found]
    data = {
        "battles": found,
        "meetings": meeting_places(store, campaign.game) if campaign.role == "gm" else {},
    }
    return Answer(data, said(Table(["Battle", "Place", "State"], rows)))


def campaign_of(store: Store, person: Person | None, battle: str) -> str | None:
    """The campaign that a battle belongs to, if the person has a seat there."""
    origin = store.battles.origin_of(battle)
    access = origin and access_to(store, origin.campaign, person)
    return access.game if access and access.role != "onlooker" else None


def rulebooks() -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "title": edition(name).rehearsal(()).table.rules.title,
            "system": system.name,
            "is_battle": system.combat is not None,
            "is_starter": system.workshop is not None,
        }
        for system in all_systems()
        for name in (system.name, *system.editions)
    ]
