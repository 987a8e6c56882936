"""The GM's answers to actions: as they are written, and as they wait for the turn."""

from typing import TypedDict

from turnwright.campaign.actions.answers import answered_by, prepared_for, upcoming_actions
from turnwright.campaign.actions.events import ActionRoll, AnswerGiven
from turnwright.campaign.actions.state import actions_of
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.inputs import checked_prose
from turnwright.commands.permissions import Permission
from turnwright.commands.play.forecasts import forecasts_in
from turnwright.commands.powers import power_named
from turnwright.common import names
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Stale
from turnwright.common.text import checked
from turnwright.common.versions import check_version, version_of
from turnwright.game import reading
from turnwright.processors.context import AnyContext


class Answer(Frozen):
    power: str
    action: str  # its id
    approved: bool
    reply: str
    version: str | None = None  # of the action, as the GM read it
    effects: str = ""
    roll: ActionRoll | None = None

    def as_input(self, context: AnyContext, with_turn: bool = False) -> AnswerGiven:
        asker = context[power_named(self.power, context)]
        waiting = actions_of(asker) | {each.id: each for each in upcoming_actions(asker, context)}
        gone = f"{asker.name}'s action {self.action} has been changed, withdrawn or answered"
        gone += ", so nothing was done"
        if (id := names.same(self.action, waiting)) is None:
            raise Stale(gone, reply=self.reply)
        check_version(self.version, version_of(waiting[id]), gone, reply=self.reply)
        reply = checked_prose(self.reply) or ("approved" if self.approved else "refused")
        roll = self.roll and ActionRoll(
            checked(self.roll.dice).strip(),
            self.roll.target,
            checked_prose(self.roll.reply_if_failed),
            checked_prose(self.roll.effects_if_failed),
        )
        return AnswerGiven(
            asker.name, waiting[id], self.approved, reply, checked_prose(self.effects), roll, with_turn
        )


class PreparedAnswer(TypedDict):
    power: str
    action: str  # its text
    approved: bool
    answer: str
    holds: bool  # False once the action has been changed or withdrawn


@query(Permission.GM)
def prepared(grant: Grant, game: str) -> list[PreparedAnswer]:
    """The answers that will be given when the open turn runs, and those that have lapsed."""
    with reading(grant.store, game) as history:
        context, forecasts = history.shared_context(), forecasts_in(history)
    found: list[PreparedAnswer] = []
    for power in context.state.in_play():
        if answers := prepared_for(power, context):
            actions = [*actions_of(power).values(), *forecasts.of(power.name).actions]
            found += (
                {
                    "power": power.name,
                    "action": each.action.text,
                    "approved": each.approved,
                    "answer": each.in_full,
                    "holds": answered_by(each, actions) is not None,
                }
                for each in answers
            )
    return found
