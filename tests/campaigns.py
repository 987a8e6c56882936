"""Each campaign system, as far as a test of what they all share must know it."""

import re
from dataclasses import dataclass

import pytest


@dataclass(frozen=True)
class Campaign:
    stocks: dict[str, str]  # two that can be sent, by the names that tests give them
    least_sheet: str

    def sheet(self, name):
        return f'name = "{name}"\n{self.least_sheet}'

    def spelt(self, text):
        return re.sub(r"\b(coin|wares)\b", lambda found: self.stocks[found[0]], text)


CAMPAIGNS = {
    "after-ether": Campaign(
        {"coin": "credits", "wares": "ether"}, "ratings = { population = 10, economy = 20 }"
    ),
}

in_every_campaign = pytest.mark.parametrize("system", CAMPAIGNS)
