"""A player who tries sheets learns nothing private from the answers."""

from tests.campaigns import CAMPAIGNS
from turnwright.commands.actors import Actor
from turnwright.commands.founding.sheets import try_sheet
from turnwright.commands.inputs import Source
from turnwright.store import Store

GUILD = 'kind = "transtellar"\nname = "Guild"\ntraits = ["Networked"]\nmembers = 20\nassociates.Veyra = 16'


def test_a_hosts_population_is_consulted_only_when_the_gm_lets_the_power_join(tw):
    tw("new g --rules lords-of-ether")
    tw("join g -", CAMPAIGNS["lords-of-ether"].sheet("Veyra"))  # 60 units, with room for 15
    with Store.open(tw.location) as store:
        assert not try_sheet(Actor.owner(store), "g", Source("sheet", GUILD)).problems
    assert "more than 25% of Veyra's population" in tw("join g -", GUILD, status=1).text
