"""What follows from an amendment that renames figures. Each audience's state has an event of its own."""

from msgspec import field

from turnwright.events.base import GmEvent, PowerEvent


class OwnFiguresRenamed(PowerEvent, tag="homebrew.own_figures_renamed"):
    routine = True
    paths: dict[str, str]
    standing_orders: dict[str, str] = field(default_factory=dict)  # those that are reworded

    def tell(self) -> str:
        reworded = (f"A standing order now reads: {text}" for text in self.standing_orders.values())
        return "\n".join(["The books were brought under the figures' new names.", *reworded])


class SecretFiguresRenamed(GmEvent, tag="homebrew.secret_figures_renamed"):
    routine = True
    paths: dict[str, str]

    def tell(self) -> str:
        return "The GM's own records were brought under the figures' new names."
