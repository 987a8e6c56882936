"""The GM's orders, as a file of lines or as a form that was filled in."""

from msgspec import field

from turnwright.events.base import GmEvent


class RulingsGiven(GmEvent, tag="rulings_given"):
    is_input = True
    text: str
    settles: str | None = None  # the slip that these made up for, in a settlement of 0.1.0
    # Set by a replay: for each line that answered an action, the text of that action.
    answered: dict[int, str] = field(default_factory=dict)
    lenient: bool = False  # it was replayed, and the lines that no longer apply are passed over

    def tell(self) -> str:
        return f"The GM gave orders:\n{self.text}"


class HouseRuleGiven(GmEvent, tag="house_rule_given"):
    is_input = True

    key: str
    value: str
    reason: str

    def tell(self) -> str:
        return f"The GM set {self.key} = {self.value}: {self.reason}"
