"""The events of standing orders."""

from turnwright.events.base import PowerEvent


class StandingOrderGiven(PowerEvent, tag="standing_order_given"):
    text: str

    def tell(self) -> str:
        return f"A standing order was given: {self.text}"


class StandingOrderEnded(PowerEvent, tag="standing_order_ended"):
    text: str

    def tell(self) -> str:
        return f"A standing order was cancelled: {self.text}"


class StandingOrderReworded(PowerEvent, tag="standing_order_reworded"):
    text: str
    new_text: str

    def tell(self) -> str:
        return f"A standing order now reads: {self.new_text}"
