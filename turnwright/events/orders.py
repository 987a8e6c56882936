"""What became of each line of orders, and of standing orders and free-text actions."""

from decimal import Decimal
from typing import Literal, Self

import msgspec
from msgspec.structs import replace

from turnwright.common.wording import counted, goods
from turnwright.events.base import GmEvent, PowerEvent, Value

Status = Literal["done", "pending", "skipped", "ignored", "refused"]


class Verdict(Value):
    """How a line was understood, and what came of it."""

    status: Status
    understood: str
    message: str = ""
    price: dict[str, Decimal] = msgspec.field(default_factory=dict)
    suggestions: tuple[str, ...] = ()  # what would run in place of a refused line; each may be several lines
    as_action: str = ""  # a line that was not read, written as an action

    @property
    def result(self) -> str:
        status = "" if self.status in ("done", "pending") else f"{self.status.capitalize()}: "
        return status + ("; ".join(filter(None, [goods(self.price), self.message])) or "done")

    def unworded(self) -> "Verdict":
        return Verdict(self.status, "", price=self.price)


class OrdersRead(PowerEvent, tag="orders_read"):
    routine = True
    posts: int
    passed_over: dict[str, int] = msgspec.field(default_factory=dict)  # lines that are no orders, by role

    def tell(self) -> str:
        if not self.posts:
            return "No orders were sent. Standing orders and projects carried on."
        others = ", ".join(f"{lines} {role}" for role, lines in self.passed_over.items())
        return f"Read {counted(self.posts, 'post')}." + (
            f" Lines kept but not run: {others}." if others else ""
        )


class OrderJudged(PowerEvent, tag="order_judged"):
    routine = True
    verdict: Verdict

    def unworded(self) -> Self:
        return replace(self, verdict=self.verdict.unworded())

    def tell(self) -> str:
        return f"{self.verdict.understood} → {self.verdict.result}"


class RulingJudged(GmEvent, tag="ruling_judged"):
    verdict: Verdict

    def unworded(self) -> Self:
        return replace(self, verdict=self.verdict.unworded())

    def tell(self) -> str:
        return f"{self.verdict.understood} → {self.verdict.result}"


class Warned(PowerEvent, tag="warned"):
    routine = True
    message: str
    for_gm: bool = False  # the GM has something to decide

    def tell(self) -> str:
        return self.message


class Flagged(GmEvent, tag="flagged"):
    """Something for the GM to act on, which is no one power's business."""

    message: str

    def tell(self) -> str:
        return self.message


class Action(Value):
    """Something that only the GM can judge. Its id is its turn and a number, which is never reused."""

    id: str
    text: str
    cost: dict[str, Decimal] = msgspec.field(default_factory=dict)
    public: bool = False
