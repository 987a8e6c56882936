"""A figure that is 0 for everyone keeps its column."""

from tests.campaigns import CAMPAIGNS, in_every_campaign
from turnwright.common.wording import heading


@in_every_campaign
def test_in_the_gms_table_of_all_powers(tw, system):
    tw(f"new g --rules {system}")
    tw("join g -", CAMPAIGNS[system].sheet("Vale"))
    tw("gm g -", CAMPAIGNS[system].spelt("adjust Vale stock.wares to 0: a fire"))
    stocks = " ".join(heading(f"stock.{name}") for name in tw.json("show g Vale")["stock"])
    assert f"Stock {stocks}" in tw("show g").text


def test_in_the_bulletin(tw):
    rules = 'system = "homebrew"\nstocks = ["gold"]\nitems.Wonder.visibility = "public"'
    tw(f"new g --rules {tw.write('rules.toml', rules)}")
    tw("join g -", 'name = "Vale"')
    tw("run g")
    assert "| Vale | 0 |" in tw("bulletin g --format markdown").text
