"""Standing orders that name a power which has taken another name."""

import re
from contextlib import suppress

from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.standing_orders.events import StandingOrderReworded
from turnwright.campaign.standing_orders.state import standing_orders_of
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.events.succession import Renaming
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.reading import OrderLine, names_in_use
from turnwright.projections.state import Power


def reword(renaming: Renaming, context: AnyContext) -> Events:
    """Call it just after the change, while the old name still means that power. Another may take it later."""
    for power in context.state.powers.values():
        for text in [
            each for each in standing_orders_of(power) if names.key(renaming.old) in names.key(each)
        ]:
            if (reworded := _reworded(text, renaming, power, context)) != text:
                yield StandingOrderReworded(power.name, text, reworded)


def _reworded(text: str, renaming: Renaming, power: Power, context: AnyContext) -> str:
    """A line that can be read is echoed. In a condition, or a line that cannot, the name is replaced."""
    known = [*names_in_use(context, power.name), *chart_of(context).layout.places]
    longest_first = sorted(names.within(names.key(text), known), key=len, reverse=True)
    any_name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)", re.IGNORECASE)

    def replaced(words: str) -> str:
        return any_name.sub(
            lambda name: renaming.new if names.same(name[0], [renaming.old]) else name[0], words
        )

    line = OrderLine(text, power, context)
    with suppress(Refusal):
        line.read()
        conditions = line.clauses.around("")
        return replaced(conditions) + line.usual_spelling.removeprefix(conditions)
    return replaced(text)
