"""Choosing a turn's orders. The same view always gives the same orders."""

from turnwright.campaign.computer.diplomacy import Diplomat
from turnwright.campaign.computer.drafts import Draft
from turnwright.campaign.computer.judging import Judge
from turnwright.campaign.computer.posting import post_of
from turnwright.campaign.computer.rivals import rivals_of
from turnwright.campaign.computer.spending import spend
from turnwright.campaign.computer.warfare import General
from turnwright.campaign.control.state import Control
from turnwright.campaign.control.temperaments import TEMPERAMENTS
from turnwright.events.game import OrdersSubmitted
from turnwright.processors.context import AnyContext


def computer_post(power: str, context: AnyContext) -> OrdersSubmitted:
    """The orders that the computer would send for a power, from what that power may know."""
    view, rivals = context.copy(seen_by=power), rivals_of(power, context)
    view[power].posts = [post for post in view[power].posts if post.from_letter]  # it replaces the rest
    control = Control.of(view[power])
    temperament = TEMPERAMENTS[control.temperament]
    draft = Draft.blank(power, view)
    judge = Judge(draft, temperament, rivals)
    draft = Diplomat(temperament, rivals, judge).conduct(draft)
    draft = spend(draft, judge, rivals)
    draft = General(draft, rivals, is_stand_in=control.by != "computer").command()
    return post_of(draft, view)
