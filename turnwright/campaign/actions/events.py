"""The events of actions."""

from turnwright.common.calendar import Turn
from turnwright.events.base import GmEvent, PowerEvent, PublicEvent
from turnwright.events.orders import Action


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
    """The GM answered an action in orders that have yet to run. It lapses if the action is changed."""

    name: str
    turn: Turn
    action: Action
    approved: bool
    reply: str

    def tell(self) -> str:
        return f"An answer waits for {self.name}'s action ({self.action.text}): {self.reply}"


class AnswerGiven(GmEvent, tag="answer_given"):
    """The GM's answer to one action. The reply is kept as it was written, and never read as an order."""

    is_input = True

    name: str
    action: Action
    approved: bool
    reply: str

    def tell(self) -> str:
        verb = "approved" if self.approved else "refused"
        return f"The GM {verb} {self.name}'s action ({self.action.text}): {self.reply}"
