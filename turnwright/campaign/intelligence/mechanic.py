"""Intelligence, as a mechanic."""

from functools import partial

from turnwright.campaign.intelligence import display, events, rulings, sharing, state
from turnwright.campaign.intelligence.findings import ReadFigure
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.phases import JointPhase
from turnwright.events.base import events_in
from turnwright.processors.arguments import other_power
from turnwright.processors.handlers import Orders

DISPATCHES_PHASE = JointPhase("arrivals", sharing.deliver, crosses=True)


def intelligence(read: ReadFigure) -> AnyMechanic:
    reveal = Orders()
    reveal.append((rulings.Reveal, partial(rulings.reveal, read)))
    return AnyMechanic(
        events=events_in(events),
        parts=[state.Intelligence],
        folds=[state.FOLDS],
        phases=[sharing.deliver],
        orders=[sharing.ORDERS],
        rulings=[reveal],
        arguments={"subject": sharing.SUBJECT},
        gm_arguments={"figures": rulings.FIGURES, "confidant": other_power("disclosure")},
        displays=[display.DISPLAY],
    )
