"""What became of each line of orders, and of standing orders and free-text actions."""

from decimal import Decimal
from typing import Literal

import msgspec

from turnwright.common.calendar import Turn
from turnwright.common.wording import counted, goods
from turnwright.events.base import GmEvent, PowerEvent, PublicEvent, Value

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

    def tell(self) -> str:
        return f"{self.verdict.understood} → {self.verdict.result}"


class RulingJudged(GmEvent, tag="ruling_judged"):
    verdict: Verdict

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


class StandingOrderGiven(PowerEvent, tag="standing_order_given"):
    text: str

    def tell(self) -> str:
        return f"A standing order was given: {self.text}"


class StandingOrderEnded(PowerEvent, tag="standing_order_ended"):
    text: str

    def tell(self) -> str:
        return f"A standing order was cancelled: {self.text}"


class Action(Value):
    """Something that only the GM can judge. Its id is its turn and a number, which is never reused."""

    id: str
    text: str
    cost: dict[str, Decimal] = msgspec.field(default_factory=dict)
    public: bool = False


class ActionFiled(PowerEvent, tag="action_filed"):
    action: Action

    def tell(self) -> str:
        return f"Action {self.action.id} went to the GM: {self.action.text}"


class ActionPublished(PublicEvent, tag="action_published"):
    name: str
    text: str

    def tell(self) -> str:
        return f"{self.name} acts in public: {self.text}"


class ActionAnswered(PowerEvent, tag="action_answered"):
    routine = True
    action: Action
    approved: bool
    reply: str

    def tell(self) -> str:
        return f"Action {self.action.id} ({self.action.text}) was {self.outcome}: {self.reply}"

    @property
    def outcome(self) -> str:
        return "approved" if self.approved else "refused"


class AnswerPrepared(GmEvent, tag="answer_prepared"):
    """The GM answered an action in orders that have yet to run. It holds only if the action does."""

    name: str
    turn: Turn
    action: Action
    approved: bool
    reply: str

    def tell(self) -> str:
        return f"An answer waits for {self.name}'s action ({self.action.text}): {self.reply}"
