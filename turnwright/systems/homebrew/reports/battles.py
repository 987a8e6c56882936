"""What the players' manual says of battles."""

from collections.abc import Iterator

from turnwright.reports.model import Block, Facts, Paragraph
from turnwright.systems.homebrew.entries import Battle

BATTLE_FUNCTIONS = {
    "TROOPS": ("TROOPS()", "the power of all your items in the battle"),
    "FIGHTING": ("FIGHTING(item)", "how many you have in the battle"),
    "DEFENDING": ("DEFENDING()", "1 if the battle is at a place that you hold, or at your home"),
    "STRENGTH": ("STRENGTH()", "for losses: your side's strength"),
    "ENEMY": ("ENEMY()", "for losses: the strength of the strongest other side"),
    "WON": ("WON()", "for losses: 1 if your side won"),
}


def battle_rules(battle: Battle) -> Iterator[Block]:
    if battle.decided_by == "formula":
        yield from _by_formula(battle)
        return
    if battle.decided_by == "doctrine":
        how = "they fight at once under the rules of Mobs, each side by its stance,"
    else:
        how = "the GM opens a battle under the rules of Mobs,"
    yield Paragraph(
        f"Where enemies meet, {how} with leadership {battle.leadership}. "
        f"An item that ends a battle with {battle.lost_at} of its power or less is lost. "
        "The others recover."
    )


def _by_formula(battle: Battle) -> Iterator[Block]:
    yield Paragraph(
        "Where enemies meet, they fight at once. Allies add their strengths, and the stronger side wins. "
        "Each side is told the other's strength in all."
    )
    yield Facts([("Your strength", battle.strength.text), ("The share that you lose", battle.losses.text)])
    yield Paragraph(
        "The share falls on each kind of item that you have there. A part of an item is the chance to "
        "lose it: 30% of 5 is one for certain, and a second one time in two."
    )
