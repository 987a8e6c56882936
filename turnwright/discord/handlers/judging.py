"""The GM's judgements: answers to actions, and rulings."""

import discord

from turnwright.commands.desk import actions, rulings
from turnwright.commands.inputs import Source
from turnwright.common.problems import Refusal
from turnwright.discord import cards, suggest
from turnwright.discord.callers import Caller, Seat
from turnwright.discord.registry import HANDLERS
from turnwright.discord.replies import Answer, Form, Reply, some_of


@HANDLERS.slash("gm inbox")
def show_inbox(caller: Caller) -> Answer:
    """See the actions that wait for your answer."""
    return press_inbox(caller, caller.seat())


@HANDLERS.route("inbox")
def press_inbox(_: Caller, seat: Seat) -> Answer:
    return some_of(cards.actions(seat.at(seat.overview.place)), "No action waits for you.")


@HANDLERS.route("judge", opens_form=True)
def open_answer(_: Caller, seat: Seat, which: str, verdict: str) -> Answer:
    action = _action(seat, which)
    title = f"{verdict.capitalize()} {action['power']}'s action"
    route = seat.route("answer", which, verdict)
    return Form(title, route, "Your reply", hint=" ".join(action["text"].split()), is_required=False)


@HANDLERS.route("answer")
def take_answer(_: Caller, seat: Seat, which: str, verdict: str, reply: str) -> Answer:
    action, is_approved = _action(seat, which), verdict == "approve"
    return Reply.of(
        rulings.answer(
            seat.actor, seat.game, action["power"], action["id"], is_approved, reply, action["version"]
        )
    )


@HANDLERS.slash("gm rule", opens_form=True, battle=suggest.battles)
def rule(caller: Caller, file: discord.Attachment | None = None, battle: str | None = None) -> Answer:
    """Give rulings, in a form or as a file. They take effect at once.

    Args:
        file: A text file of rulings
        battle: The battle that they are for
    """
    seat = caller.seat(battle)
    version = rulings.listing(seat.actor, seat.game).data["version"]
    if file:
        return Reply.of(rulings.rule(seat.actor, seat.game, caller.read(file)))
    hint = "One on each line. All are carried out, or none. /help lists them."
    return Form(f"{seat.place.turn}: {seat.game}", seat.route("rule", version), "Rulings", hint=hint)


@HANDLERS.route("rule")
def take_rulings(_: Caller, seat: Seat, version: str, text: str) -> Answer:
    return Reply.of(rulings.rule(seat.actor, seat.game, Source("your rulings", text), version))


def _action(seat: Seat, which: str) -> actions.WaitingAction:
    for action in actions.inbox(seat.actor, seat.game).data["actions"]:
        if cards.action_tag(action) == which:
            return action
    raise Refusal("that action has been changed, withdrawn or answered", code="stale")
