"""The actions that wait for the GM, and the answers that wait for the turn."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from turnwright.campaign.actions import events
from turnwright.events.corrections import IdsKept
from turnwright.events.game import BooksClosed, OrdersSubmitted, SeedDrawn
from turnwright.events.orders import Action
from turnwright.events.succession import Renaming
from turnwright.projections.estate import Estate
from turnwright.projections.fold import Folds
from turnwright.projections.parts import GmPart, PowerPart
from turnwright.projections.state import GmState, Power


class Actions(PowerPart):
    key = "actions"

    waiting: dict[str, Action] = field(default_factory=dict)  # for the GM, by id
    # Every action that was given an id this turn, even if it was then withdrawn.
    numbered: dict[str, Action] = field(default_factory=dict)
    filed: list[str] = field(default_factory=list)  # the ids of the actions filed this turn

    def published(self) -> Self:
        return type(self)()

    def rename(self, renaming: Renaming) -> None:
        """It names no power."""

    def bequeath(self, heir: Self, estate: Estate) -> None:
        """An action stays with the power that wrote it."""


class PreparedAnswers(GmPart):
    """The GM's answers that are given when the turn runs."""

    key = "answers"

    answers: list[events.AnswerPrepared] = field(default_factory=list)

    def rename(self, renaming: Renaming) -> None:
        self.answers = [replace(answer, name=renaming(answer.name)) for answer in self.answers]


def actions_of(power: Power) -> dict[str, Action]:
    """A power's actions that wait for the GM's answer, by id."""
    return Actions.of(power).waiting


FOLDS = Folds()


@FOLDS.on
def ids_reserved(power: Power, event: OrdersSubmitted | IdsKept) -> None:
    Actions.of(power).numbered |= {action.id: action for action in event.actions}


@FOLDS.on
def action_filed(power: Power, event: events.ActionFiled) -> None:
    actions, action = Actions.of(power), event.action
    actions.waiting[action.id] = actions.numbered[action.id] = action
    actions.filed.append(action.id)


@FOLDS.on
def action_answered(power: Power, event: events.ActionAnswered) -> None:
    del actions_of(power)[event.action.id]


@FOLDS.on
def books_closed(power: Power, event: BooksClosed) -> None:
    actions = Actions.of(power)
    actions.numbered, actions.filed = {}, []


@FOLDS.on
def answer_prepared(gm_state: GmState, event: events.AnswerPrepared) -> None:
    prepared = PreparedAnswers.of(gm_state)
    answered = (event.name, event.action)
    prepared.answers = [*(each for each in prepared.answers if (each.name, each.action) != answered), event]


@FOLDS.on
def answers_lapsed(gm_state: GmState, event: SeedDrawn) -> None:
    prepared = PreparedAnswers.of(gm_state)
    prepared.answers = [answer for answer in prepared.answers if answer.turn == event.turn]
