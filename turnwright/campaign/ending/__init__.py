"""How a campaign ends: its winners, the powers that fell before, and the opening of its secrets."""
