"""Allies that share a side in a battle. These functions accept any game, and find no allies in a campaign."""

from turnwright.battles.state import Side
from turnwright.common import names
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView


def senders(side: str, view: AnyView) -> list[str]:
    """The allies that each send orders for their own units on a side, or none if it is not shared."""
    power = view.state.powers.get(side)
    return list(power.allies) if isinstance(power, Side) else []


def ally_named(text: str, view: AnyView) -> tuple[str, str] | None:
    """The side and the name of the ally that the text names, if it names one."""
    for side in view.state.powers:
        if ally := names.same(text, senders(side, view)):
            return side, ally
    return None


def narrow(view: AnyView, side: str, sender: str | None) -> None:
    """Narrow a side's own copy of the state to one ally: only its posts, and command of only its units."""
    power = view[side]
    if sender and isinstance(power, Side):
        power.posts = [post for post in power.posts if post.sender == sender]
        power.allies = {sender: power.allies.get(sender, ())}


def commanders(power: Power) -> list[str]:
    """Those whom a deadline waits for: the power, or on a shared side each ally that still has a unit."""
    if not (isinstance(power, Side) and power.allies):
        return [power.name]
    in_the_field = {power.commander(unit.name) for unit in power.commanded()}
    return [ally for ally in power.allies if ally in in_the_field] or [power.name]
