"""Each campaign system, as far as a test of what they all share must know it."""

import re
from dataclasses import dataclass

import pytest


@dataclass(frozen=True)
class Campaign:
    stocks: dict[str, str]  # two that can be sent, by the names that tests give them
    least_sheet: str
    headings: str  # of a spreadsheet of its nations, after the name
    other_cells: str  # of a row, after the first
    counted: str  # the field under the first heading

    def sheet(self, name):
        return f'name = "{name}"\n{self.least_sheet}'

    def cells(self, number):
        return f"{10 + number},{self.other_cells}"

    def spelt(self, text):
        return re.sub(r"\b(coin|wares)\b", lambda found: self.stocks[found[0]], text)


CAMPAIGNS = {
    "after-ether": Campaign(
        {"coin": "credits", "wares": "ether"},
        "ratings = { population = 10, economy = 20 }",
        "Population,Economy,Credits,Traits",
        "400,50,Green Fields",
        "ratings.population",
    ),
    "lords-of-ether": Campaign(
        {"coin": "wealth", "wares": "ether"},
        "population = 60\nproduction = { industry = 80, wealth = 70 }",
        "Population,Industry,Wealth,Physics,Ineptitudes",
        "80,70,500,mental",
        "population",
    ),
    "homebrew": Campaign(
        {"coin": "gold", "wares": "steel"}, "", "People,Farms,Gold,Granary", "6,150,1", "ratings.people"
    ),
}

in_every_campaign = pytest.mark.parametrize("system", CAMPAIGNS)
