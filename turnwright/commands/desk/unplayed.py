"""The powers that no player runs, with the orders that each would give."""

from typing import TypedDict

from turnwright.campaign.computer.player import computer_post
from turnwright.campaign.control.events import Controller
from turnwright.campaign.control.state import Control, is_without_orders
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.play.commanders import Commander
from turnwright.commands.play.orders import PostsView, posts_view
from turnwright.commands.results import Result
from turnwright.common.calendar import Turn
from turnwright.common.wording import counted
from turnwright.game import reading
from turnwright.processors.context import AnyContext
from turnwright.reports.model import Block, Code, Document, Paragraph, Section
from turnwright.scheduling.clock import Clock, shared_clock


class UnplayedPower(PostsView):
    power: str
    control: Controller
    temperament: str | None  # None for a power that the GM runs
    stand_in_after: int | None
    plan: str | None  # what the computer would send, if the turn were run now
    about: str


class Unplayed(TypedDict):
    game: str
    turn: Turn
    powers: list[UnplayedPower]


@query(Permission.GM)
def unplayed(grant: Grant, game: str) -> Result[Unplayed]:
    """The powers that the GM or the computer runs, and those that the computer may stand in for."""
    with reading(grant.store, game) as history:
        context = history.shared_context()
        clock = shared_clock(history)
    powers = [
        _described(power.name, context, clock)
        for power in context.state.in_play()
        if Control.of(power) != Control()
    ]
    blocks: list[Block] = [
        Section(
            each["power"],
            [Paragraph(each["about"]), *map(Code, filter(None, [*each["posts"], each["plan"]]))],
        )
        for each in powers
    ]
    none = Paragraph("Every power is run by its player. The GM's order `control` changes that.")
    document = Document(f"{history.name}: {context.turn}", blocks or [none], "Powers with no player")
    return Result({"game": history.name, "turn": context.turn, "powers": powers}, document)


def _described(power: str, context: AnyContext, clock: Clock) -> UnplayedPower:
    control = Control.of(context[power])
    is_computers = control.by == "computer" or power in clock.stood_in_for
    plans = is_computers and is_without_orders(power, context) and not clock.ended
    return {
        "power": power,
        "control": control.by,
        "temperament": None if control.by == "gm" else control.temperament,
        "stand_in_after": control.stand_in_after,
        "plan": computer_post(power, context).text if plans else None,
        "about": _about(control, plans),
        **posts_view(Commander(power, None), context),
    }


def _about(control: Control, plans: bool) -> str:
    if control.by == "gm":
        return "You run it."
    who = f"The computer ({control.temperament}) runs it."
    if control.stand_in_after is not None:
        missed = counted(control.stand_in_after, "missed turn")
        who = f"Its player runs it, and the computer ({control.temperament}) stands in after {missed}."
    return f"{who} As things stand, it will send these orders." if plans else who
