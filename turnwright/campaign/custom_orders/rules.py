"""What a rulebook says of the orders that it defines. Each title and description is what a form shows."""

from collections.abc import Collection, Mapping
from typing import Annotated, Literal

from msgspec import Meta, field

from turnwright.campaign.map.rules import MapRulebook
from turnwright.common import limits
from turnwright.common.structs import field_key
from turnwright.formulas import Formula, Reference
from turnwright.projections.rulebook import Rulebook, Settings

TARGET = "target."  # before the name of a figure, it means the target's
AMOUNT = "amount"  # in a formula, it means the order's `{amount}`

_FIGURES = {"noun": "figure", "suggested_by": ("stocks", "ratings")}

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
    reveals: Annotated[Names, Meta(title="Reveals", description="Figures of the target.")] = ()
    grants: Annotated[Names, Meta(title="Grants traits")] = ()
    exposed: Annotated[bool, Meta(title="The target learns who did it")] = False
    public: Annotated[bool, Meta(title="Everyone learns who did it")] = False
    judged: Annotated[bool, Meta(title="Flag it for the GM")] = False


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
        formulas += (formula for result in results for formula in result.gives.values())
        return any(result.target_gives or result.reveals or result.exposed for result in results) or any(
            of_target(reference) for formula in formulas for reference in formula.references
        )


OrderTable = Annotated[dict[str, OrderRules], Meta(max_length=limits.ENTRIES)]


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
    def granted_traits(self) -> Collection[str]:
        """The traits that a result may grant."""
        return ()

    def function_fault(self, reference: Reference) -> str | None:
        """Why an order's formula may not ask this of the game."""
        return f"{reference.function} is known only in a game of your own"

    def is_hidden(self, formula: Formula, order: OrderRules) -> bool:
        """Whether a formula reads a figure that the power giving the order may not know."""
        return any(self.hides(reference, order) for reference in formula.references)

    def hides(self, reference: Reference, order: OrderRules) -> bool:
        if reference.function or is_amount(reference, order):
            return False
        theirs = of_target(reference)
        seen_by = self.seen_by(self.path_of(theirs or reference.name) or "")
        return seen_by != "public" if theirs else seen_by == "gm"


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
    return (reference.function, reference.name.lower()) == ("COUNT", "item") and order.has("item")
