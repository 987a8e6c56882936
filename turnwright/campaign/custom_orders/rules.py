"""What a rulebook says of the orders that it defines. Each title and description is what a form shows."""

from collections.abc import Collection, Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from turnwright.campaign.map.rules import MapRulebook
from turnwright.common import limits
from turnwright.common.structs import field_key
from turnwright.formulas import Formula, Reference
from turnwright.projections.rulebook import Rulebook, Settings
from turnwright.projections.settings import Path

TARGET = "target."  # before the name of a figure, it means the target's
AMOUNT = "amount"  # in a formula, it means the order's `{amount}`
ITEM = "item"  # where an item is named, it means the order's `{item}`
RELATIONS = {"AT_WAR": "war", "ALLIED": "alliance"}  # functions that test the relation with the target

# The keys of a result that hold formulas.
Table = Literal[
    "gives", "target_gives", "modifies", "target_modifies", "items", "target_items", "place_gives"
]

_FIGURES = {"noun": "figure", "suggested_by": ("stocks", "ratings")}
_RATINGS = {"noun": "figure", "suggested_by": ("ratings",)}
_ITEMS = {"noun": "item", "suggested_by": ("items",)}

Changes = Annotated[dict[str, Formula], Meta(max_length=limits.FIGURES)]
Names = Annotated[tuple[str, ...], Meta(max_length=limits.FIGURES)]
Prose = Annotated[str, Meta(max_length=limits.LINE_LENGTH, title="Description", extra={"style": "prose"})]


class Band(Settings):
    """The rolls that bring a result."""

    least: Annotated[int | None, Meta(title="From")] = field(default=None, name="from")
    most: Annotated[int | None, Meta(title="To")] = field(default=None, name="to")

    def covers(self, roll: int) -> bool:
        return (self.least is None or self.least <= roll) and (self.most is None or roll <= self.most)

    @property
    def in_words(self) -> str:
        if self.least is None:
            return "any" if self.most is None else f"{self.most} or less"
        if self.most is None:
            return f"{self.least} or more"
        return str(self.least) if self.least == self.most else f"{self.least} to {self.most}"


class OrderResult(Band):
    text: Prose = ""
    gives: Annotated[Changes, Meta(title="Gives", extra=_FIGURES)] = field(default_factory=dict)
    target_gives: Annotated[Changes, Meta(title="Gives the target", extra=_FIGURES)] = field(
        default_factory=dict
    )
    modifies: Annotated[Changes, Meta(title="Modifies, for a time", extra=_RATINGS)] = field(
        default_factory=dict
    )
    target_modifies: Annotated[Changes, Meta(title="Modifies the target, for a time", extra=_RATINGS)] = (
        field(default_factory=dict)
    )
    turns: Annotated[
        Annotated[int, Meta(ge=1, le=limits.TURNS)] | None,
        Meta(title="Turns that the modifiers last", description="With none, until an order ends them."),
    ] = None
    ends: Annotated[Names, Meta(title="Ends the modifiers of", description="Other orders, by name.")] = ()
    items: Annotated[
        Changes, Meta(title="Items gained", description="Below 0, they are lost.", extra=_ITEMS)
    ] = field(default_factory=dict)
    target_items: Annotated[
        Changes,
        Meta(title="Items that the target gains", description="Below 0, they are destroyed.", extra=_ITEMS),
    ] = field(default_factory=dict)
    place_gives: Annotated[
        Changes, Meta(title="Gives the place", description="Figures of the map.", extra={"noun": "name"})
    ] = field(default_factory=dict)
    place: Annotated[Literal["taken", "freed"] | None, Meta(title="The target's place is")] = None
    reveals: Annotated[
        Names, Meta(title="Reveals", description="Figures of the target.", extra={"noun": "figure"})
    ] = ()
    grants: Annotated[Names, Meta(title="Grants traits")] = ()
    exposed: Annotated[bool, Meta(title="The target learns who did it")] = False
    public: Annotated[bool, Meta(title="Everyone learns who did it")] = False
    judged: Annotated[bool, Meta(title="Flag it for the GM")] = False

    @property
    def tables(self) -> dict[Table, Mapping[str, Formula]]:
        return {key: getattr(self, key) for key in get_args(Table)}

    @property
    def is_traced(self) -> bool:
        """Whether the target learns who did it."""
        return self.exposed or self.public

    @property
    def reaches_target(self) -> bool:
        changes = self.target_gives or self.target_modifies or self.target_items
        return bool(changes or self.place or self.reveals or self.exposed)


class OrderRules(Settings):
    form: Annotated[
        str,
        Meta(
            max_length=2 * limits.NAME_LENGTH,
            title="Written as",
            description="Such as: spy on {target}. The other blanks are {place}, {item} and {amount}.",
        ),
    ]
    text: Prose = ""
    cost: Annotated[Changes, Meta(title="Cost", description="Paid when ordered.", extra=_FIGURES)] = field(
        default_factory=dict
    )
    when: Annotated[Formula | None, Meta(title="Only when", description="A test, such as gold > 0.")] = None
    when_text: Annotated[
        str,
        Meta(
            max_length=limits.LINE_LENGTH,
            title="That test, in words",
            description="Such as: you are at war with it.",
        ),
    ] = ""
    limit: Annotated[Formula | None, Meta(title="Most in a turn")] = None
    roll: Annotated[
        Formula | None, Meta(title="Roll", description="Such as 2d6 + stability - target.stability.")
    ] = None
    results: Annotated[
        dict[str, OrderResult], Meta(max_length=limits.ENTRIES, title="Results", extra={"noun": "result"})
    ] = field(default_factory=dict)

    def has(self, blank: str) -> bool:
        return f"{{{blank}}}" in self.form.lower()

    @property
    def beforehand(self) -> list[Formula]:
        """The formulas that are worked out when the order is given."""
        return [*self.cost.values(), *filter(None, [self.when, self.limit])]

    @property
    def needs_target(self) -> bool:
        results = self.results.values()
        formulas = [*self.beforehand, *filter(None, [self.roll])]
        formulas += (
            each for result in results for table in result.tables.values() for each in table.values()
        )
        references = (reference for formula in formulas for reference in formula.references)
        return any(result.reaches_target for result in results) or any(
            of_target(each) or each.function in RELATIONS for each in references
        )


OrderTable = Annotated[dict[str, OrderRules], Meta(max_length=limits.ENTRIES, extra={"noun": "order"})]


class OrdersRulebook(MapRulebook):
    """The rulebook of a campaign that can define orders."""

    @property
    def custom_orders(self) -> Mapping[str, OrderRules]:
        raise NotImplementedError

    @property
    def rated(self) -> Collection[str]:
        """The names of a power's ratings."""
        raise NotImplementedError

    @property
    def figure_paths(self) -> Mapping[str, str]:
        """The path in `show` of each figure that a formula may name, by that name."""
        ratings = {
            f"{name}_rating" if name in self.stocks else name: f"ratings.{name}" for name in self.rated
        }
        return {name: f"stock.{name}" for name in self.stocks} | ratings

    def path_of(self, name: str) -> str | None:
        wanted = field_key(name)
        return next((path for each, path in self.figure_paths.items() if field_key(each) == wanted), None)

    def seen_by(self, path: str) -> Literal["private", "public", "gm"]:
        return "private"

    @property
    def item_names(self) -> Collection[str]:
        """What may fill an order's `{item}`."""
        return ()

    @property
    def building_names(self) -> Collection[str]:
        """The items that stand in a place."""
        return ()

    def item_named(self, name: str) -> str | None:
        return next((each for each in self.item_names if field_key(each) == field_key(name)), None)

    @property
    def granted_traits(self) -> Collection[str]:
        """The traits that a result may grant."""
        return ()

    def function_fault(self, reference: Reference) -> str | None:
        """Why an order's formula may not ask this of the game."""
        return f"{reference.function} is known only in a game of your own"

    def changes_a_secret(self, rule: Path) -> bool:
        """Whether the formula at this path changes a rating that only the GM knows."""
        is_change = rule[2] == "results" and rule[-2] in ("gives", "target_gives")
        return is_change and self.seen_by(self.path_of(rule[-1]) or "") == "gm"

    def is_hidden(self, formula: Formula, order: OrderRules) -> bool:
        """Whether a formula reads a figure that the power giving the order may not know."""
        return any(self.hides(reference, order) for reference in formula.references)

    def hides(self, reference: Reference, order: OrderRules) -> bool:
        if reference.function or is_amount(reference, order):
            return self.counts_target_buildings(reference, order)
        theirs = of_target(reference)
        seen_by = self.seen_by(self.path_of(theirs or reference.name) or "")
        return seen_by != "public" if theirs else seen_by == "gm"

    def counts_target_buildings(self, reference: Reference, order: OrderRules) -> bool:
        """In an order that has a target, `PLACE(Fort)` counts the target's forts there."""
        is_building = reference.function == "PLACE" and self.item_named(reference.name) in self.building_names
        return is_building and order.needs_target


def custom_orders_in(rules: Rulebook) -> Mapping[str, OrderRules]:
    return rules.custom_orders if isinstance(rules, OrdersRulebook) else {}


def of_target(reference: Reference) -> str | None:
    """The name of the target's figure that a formula reads here, if it does."""
    is_theirs = not reference.function and reference.name.lower().startswith(TARGET)
    return reference.name[len(TARGET) :] if is_theirs else None


def is_amount(reference: Reference, order: OrderRules) -> bool:
    return not reference.function and reference.name.lower() == AMOUNT and order.has(AMOUNT)


def is_item(reference: Reference, order: OrderRules) -> bool:
    """Whether this is `COUNT(item)`, which counts the item that the order names."""
    return (reference.function, reference.name.lower()) == ("COUNT", ITEM) and order.has(ITEM)


def is_about_blanks(reference: Reference, order: OrderRules) -> bool:
    """Whether this asks how the power stands to the order's target or place, which everyone can see."""
    is_own_place = (reference.function, reference.name.lower()) == ("OWNS", "place") and order.has("place")
    return is_own_place or reference.function in (*RELATIONS, "DISTANCE")
