"""Whose orders and ready mark a command is about: a power's, a side's, or one ally's on a shared side."""

from typing import NamedTuple

from turnwright.battles import allies
from turnwright.commands.powers import power_named
from turnwright.common import names
from turnwright.events.game import OrdersSubmitted
from turnwright.history import History
from turnwright.projections.view import AnyView


class Commander(NamedTuple):
    power: str  # in a battle, the side
    ally: str | None = None  # None commands all that the power has

    @property
    def name(self) -> str:
        return self.ally or self.power

    def posts(self, view: AnyView) -> list[OrdersSubmitted]:
        """Those for the open turn that are this commander's to read and change."""
        return [post for post in view[self.power].posts_for(view.turn) if self.ally in (None, post.sender)]


def commander_named(text: str, history: History, ally: str | None = None) -> Commander:
    """The text names a power, a side or an ally. `ally` is whom a player's seat makes them on that side."""
    public = history.view("")
    if not history.system.combat:
        return Commander(power_named(text, public))
    context = history.context()
    if not names.same(text, public.world.roster) and (found := allies.ally_named(text, context)):
        return Commander(*found)
    side = power_named(text, public)
    return Commander(side, ally if ally in allies.senders(side, context) else None)
