"""Small maps, and games on them in memory."""

from tests.homebrew.support import Game
from turnwright.campaign.map.events import MapAdopted, MapEdited
from turnwright.campaign.map.scenes import scene_of
from turnwright.campaign.map.state import owners_of
from turnwright.events.base import GM
from turnwright.maps.layout import Border, Layout, Place

HEAD = """system = "homebrew"
stocks = ["gold"]
items.Army.mob = { type = "Infantry" }
items.Horse = { mob = { type = "Tank" }, speed = 3 }
items.Ship = { mob = { type = "Cruiser" }, speed = 2, carries = 2 }
items.Fort = { per_place = 1, siege = 1 }
terrain.hills.move = 2
"""

LINE = """
[places]
Ash = { borders = ["Birch"], figures = { people = 4 } }
Birch = { borders = ["Cedar"], figures = { people = 2 } }
Cedar = { borders = ["Dale"], figures = { people = 3 } }
Dale = { borders = ["Elm"], figures = { people = 1 } }
Elm = { figures = { people = 5 } }
"""


def nation(name, *places, **forces):
    """Each force is given as its batches, in TOML."""
    lines = [f'name = "{name}"', f"places = {list(places)}", "stock.gold = 100"]
    return "\n".join([*lines, *(f"forces.{force}.batches = {{ {each} }}" for force, each in forces.items())])


WEST, EAST = nation("West", "Ash", Van="Army = 1"), nation("East", "Elm", Guard="Army = 1")


class MapGame(Game):
    def __init__(self, land="", *sheets, places=LINE):
        super().__init__(f"[land]\n{land}\n{places}", *(sheets or (WEST, EAST)), head=HEAD)

    def turn(self, **orders):
        """Run a turn, and give each power's verdicts."""
        for power, text in orders.items():
            self.submit(text, power)
        self.run()
        judged = [event for event in self.events if event.kind == "order_judged"]
        return {power: [each.verdict for each in judged if each.power == power] for power in orders}

    def rule(self, *lines):
        return self.gm("\n".join(["because: a test", *lines]))

    def at_war(self, *lines):
        self.rule("relation West to East is war", *lines)
        return self

    def edit(self, *edits):
        self.game.play(MapEdited(edits))

    def at(self, power, force):
        return self.show(power)["forces"][force]["location"]

    def gold(self, power):
        return self.show(power)["stock"]["gold"]

    def scene(self, reader=GM):
        return scene_of(self.game.context, reader)

    @property
    def owners(self):
        return dict(owners_of(self.game.context.world))


def chain(*names, sea=(), **given):
    """A map to adopt, of places in a line."""
    places = {name: Place("sea", is_sea=True) if name in sea else Place() for name in names}
    return MapAdopted(Layout(places, tuple(map(Border, names, names[1:]))), **given)
