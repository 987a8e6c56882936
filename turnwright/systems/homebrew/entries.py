"""The entries of a GM's own rulebook, such as an item or a trait. Their forms show each title."""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, field

from turnwright.campaign.custom_orders.rules import Band
from turnwright.campaign.map.rules import Land as PlainLand
from turnwright.campaign.map.rules import Terrain as PlainTerrain
from turnwright.campaign.map.rules import Turns
from turnwright.common import limits
from turnwright.common.calendar import Calendar, Turn
from turnwright.common.numbers import ZERO
from turnwright.common.quantities import Signed, Whole
from turnwright.formulas import Formula
from turnwright.maps.layout import PLAINS
from turnwright.projections.rulebook import Settings

Visibility = Literal["private", "public", "gm"]
Changes = dict[str, Formula]  # by stock or rating

_SUGGESTED = {"stock": ("stocks",), "figure": ("stocks", "ratings")}


def on_form(title: str, description: str | None = None, **extra: object) -> Meta:
    if extra.get("noun") in _SUGGESTED:
        extra["suggested_by"] = _SUGGESTED[str(extra["noun"])]
    return Meta(title=title, description=description, extra=extra)


Words = Annotated[str, Meta(max_length=limits.LINE_LENGTH)]
Prose = Annotated[Words, on_form("Description", style="prose")]
Names = Annotated[tuple[str, ...], Meta(max_length=limits.FIGURES)]
Entries = Meta(max_length=limits.ENTRIES)
EachTurn = Annotated[Changes, on_form("Each turn", noun="figure")]
Seen = Annotated[Literal["private", "public"], on_form("Seen by", "Private is its owner and the GM.")]


class Figure(Settings):
    """More about a stock, a rating or a derived figure."""

    text: Prose = ""
    start: Annotated[Decimal, on_form("Starts at", "For a sheet that leaves it out.")] = ZERO
    min: Annotated[Formula | None, on_form("Least")] = None
    max: Annotated[Formula | None, on_form("Most")] = None
    visibility: Annotated[Visibility, on_form("Seen by", "Only a rating can be the GM's alone.")] = "private"
    was: Annotated[Names, on_form("Once called", "Orders may still use these names.")] = ()


class Mob(Settings):
    type: Annotated[str, on_form("Mob type", "Such as Infantry, Tank or Destroyer.")] = "Infantry"
    power: Annotated[int, Meta(ge=1, le=1000), on_form("Power")] = 10
    damage: Annotated[Formula | None, on_form("Damage bonus")] = None
    armor: Annotated[Formula | None, on_form("Armour bonus")] = None


class Item(Settings):
    text: Prose = ""
    cost: Annotated[Changes, on_form("Cost", "Paid when ordered.", noun="stock")] = field(
        default_factory=dict
    )
    turns: Annotated[Formula, on_form("Turns to build")] = Formula("1")
    limit: Annotated[Formula | None, on_form("At most", "Built and building.")] = None
    requires: Annotated[Names, on_form("Requires", "Items, traits or places.")] = ()
    when: Annotated[Formula | None, on_form("Only when", "A test, such as people >= 30.")] = None
    gives: Annotated[Changes, on_form("Gives, once", noun="figure")] = field(default_factory=dict)
    each_turn: EachTurn = field(default_factory=dict)
    upkeep: Annotated[Changes, on_form("Upkeep", noun="stock")] = field(default_factory=dict)
    unpaid: Annotated[Literal["debt", "lost"], on_form("If upkeep is unpaid")] = "debt"
    kept: Annotated[bool, on_form("Kept once built", "A festival is not.")] = True
    visibility: Seen = "private"
    mob: Annotated[Mob | None, on_form("In battle", "For an item that fights.")] = None
    speed: Annotated[Formula, on_form("Speed on the map", "In points a turn.")] = Formula("1")
    travels: Annotated[
        Literal["land", "sea", "air"] | None, on_form("Travels by", "With none, as its mob type does.")
    ] = None
    carries: Annotated[Whole, on_form("Carries", "The items that a ship takes over the sea.")] = 1
    per_place: Annotated[Whole, on_form("Most in one place", "Above 0, it is a building.")] = 0
    terrain: Annotated[Names, on_form("Stands only on", "The terrains that a building needs.")] = ()
    siege: Annotated[Turns, on_form("Turns that a building adds to a siege")] = 0


class Trait(Settings):
    text: Prose = ""
    points: Annotated[Signed, on_form("Points", "A drawback's are below 0.")] = 0
    excludes: Annotated[Names, on_form("Rules out", "Other traits.")] = ()
    earned: Annotated[bool, on_form("Only earned in play")] = False
    gives: Annotated[Changes, on_form("Gives, once", noun="figure")] = field(default_factory=dict)
    each_turn: EachTurn = field(default_factory=dict)


class PlaceRules(Settings):
    text: Prose = ""
    owner: Annotated[str, on_form("First owner", "A nation that takes it on joining.")] = ""
    yields: Annotated[Changes, on_form("Yields each turn", noun="figure")] = field(default_factory=dict)
    terrain: Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH), on_form("Terrain")] = PLAINS
    borders: Annotated[Names, on_form("Borders", "A border holds both ways.")] = ()
    straits: Annotated[Names, on_form("Straits to", "Armies cross these with no ship.")] = ()
    figures: Annotated[
        dict[str, Decimal], Meta(max_length=limits.FIGURES), on_form("Figures", noun="name")
    ] = field(default_factory=dict)


class Terrain(PlainTerrain):
    yields: Annotated[Changes, on_form("Each place yields", noun="figure")] = field(default_factory=dict)


class Land(PlainLand):
    claim: Annotated[
        Changes, on_form("Cost of a claim", "With none, only the GM gives land.", noun="stock")
    ] = field(default_factory=dict)
    claims: Annotated[Formula, on_form("Claims a turn")] = Formula("1")
    contest: Annotated[Formula | None, on_form("Rival claims go to the highest")] = None
    yields: Annotated[
        Changes, on_form("Every place yields", "PLACE(people) reads a figure of the place.", noun="figure")
    ] = field(default_factory=dict)


class Result(Band):
    text: Prose = ""
    gives: Annotated[Changes, on_form("Gives", noun="figure")] = field(default_factory=dict)
    grants: Annotated[Names, on_form("Grants traits")] = ()
    judged: Annotated[bool, on_form("Flag it for the GM")] = False


class EventTable(Settings):
    roll: Annotated[Formula, on_form("Roll", "Such as 2d6 + stability.")]
    when: Annotated[Formula | None, on_form("Only when", "A test, such as DURING(Winter).")] = None
    text: Prose = ""
    shared: Annotated[bool, on_form("All nations share the dice")] = False
    visibility: Seen = "private"
    results: Annotated[dict[str, Result], Entries, on_form("Results", noun="result")] = field(
        default_factory=dict
    )


class Battle(Settings):
    decided_by: Annotated[
        Literal["gm", "doctrine", "formula"],
        on_form(
            "Decided by", "You open each battle, or the turn fights it: by Mobs' doctrine, or by formula."
        ),
    ] = "gm"
    strength: Annotated[
        Formula, on_form("Strength, by formula", "A nation's. The side with the most in all wins.")
    ] = Formula("TROOPS() * (2d6 + 3) / 10")
    losses: Annotated[
        Formula, on_form("Losses, by formula", "The share of its items in the battle that a nation loses.")
    ] = Formula("25% * ENEMY() / MAX(STRENGTH(), 1)")
    leadership: Annotated[Formula, on_form("Officers' leadership")] = Formula("6")
    gap: Annotated[int, Meta(ge=1, le=1000), on_form("Squares between the sides")] = 12
    lost_at: Annotated[Formula, on_form("An item is lost at this share of its power")] = Formula("50%")


class Victory(Settings):
    score: Annotated[Formula | None, on_form("Score", "Such as people + PLACES() * 5.")] = None
    when: Annotated[Formula | None, on_form("A nation wins when", "Tested as each turn ends.")] = None
    eliminated: Annotated[Formula | None, on_form("A nation is out when", "Such as PLACES() = 0.")] = None
    last_turn: Annotated[
        str,
        Meta(max_length=limits.NAME_LENGTH),
        on_form("Last turn", "Or a year. The highest score then wins."),
    ] = ""
    visibility: Annotated[
        Literal["public", "gm"] | None,
        on_form("Scores are seen by", "With none, by all unless the score uses something private."),
    ] = None

    def last_in(self, calendar: Calendar) -> Turn | None:
        """A year stands for its last turn."""
        if self.last_turn.isdecimal():
            return calendar.turn(int(self.last_turn), len(calendar.parts) - 1)
        return calendar.read(self.last_turn) if self.last_turn else None


class Sample(Settings):
    """A nation to try the rules on."""

    sheet: Annotated[Words, on_form("Its sheet", style="code")] = 'name = "Sample"'
    orders: Annotated[Words, on_form("Its orders, every turn", style="code")] = ""
