"""The events of actions."""

from turnwright.common.calendar import Turn
from turnwright.events.base import GmEvent, PowerEvent, PublicEvent, Value
from turnwright.events.orders import Action


class ActionRoll(Value):
    """A roll that goes with an answer. Below `target` the action fails, and has another reply and effects."""

    dice: str
    target: int | None = None
    reply_if_failed: str = ""
    effects_if_failed: str = ""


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
    """An answer that is given when the turn runs. It lapses if the action is changed or withdrawn first."""

    name: str
    turn: Turn
    action: Action
    approved: bool
    reply: str
    effects: str = ""
    roll: ActionRoll | None = None

    @property
    def in_full(self) -> str:
        return _in_full(self.reply, self.effects, self.roll)

    def tell(self) -> str:
        return f"An answer waits for {self.name}'s action ({self.action.text}): {self.in_full}"


class AnswerGiven(GmEvent, tag="answer_given"):
    """The GM's answer to one action. The reply is kept as it was written, and never read as an order."""

    is_input = True

    name: str
    action: Action
    approved: bool
    reply: str
    effects: str = ""  # GM's orders, one a line
    roll: ActionRoll | None = None
    with_turn: bool = False  # it waits for the turn to run, even if the action has been filed

    def tell(self) -> str:
        verb = "approved" if self.approved else "refused"
        told = _in_full(self.reply, self.effects, self.roll)
        return f"The GM {verb} {self.name}'s action ({self.action.text}): {told}"


def _in_full(reply: str, effects: str, roll: ActionRoll | None) -> str:
    parts = [reply, effects]
    if roll and roll.target is not None:
        parts += [f"If {roll.dice} is below {roll.target}: {roll.reply_if_failed}", roll.effects_if_failed]
    elif roll:
        parts.append(f"With a roll of {roll.dice}.")
    return "\n".join(filter(None, parts))
