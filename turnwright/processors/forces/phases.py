"""The phases that follow the orders in any campaign with forces."""

from functools import partial

from turnwright.processors import relations
from turnwright.processors.actions import apply_prepared_answers
from turnwright.processors.deals import DEALS
from turnwright.processors.forces.consignments import Adopt, deliver_batches
from turnwright.processors.table import Phase
from turnwright.processors.transfers import deliver_shipments


def dealings(adopt: Adopt) -> tuple[Phase, ...]:
    """What powers ordered reaches the GM and each other. `adopt` makes a sender's design the recipient's."""
    return (
        Phase("the GM's answers", apply_prepared_answers, crosses=True),
        Phase("diplomacy", relations.change_relations, crosses=True),
        Phase("diplomacy", relations.carry_offers, crosses=True),
        Phase("arrivals", deliver_shipments, crosses=True),
        Phase("arrivals", partial(deliver_batches, adopt), crosses=True),
        DEALS,
    )
