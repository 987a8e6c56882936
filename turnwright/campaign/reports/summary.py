"""The GM's summary of a turn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from turnwright.campaign.control.state import has_player
from turnwright.campaign.custom_orders.display import workings
from turnwright.campaign.display import AnyDisplay
from turnwright.campaign.reports.figures import overview
from turnwright.campaign.war.accounts import accounts_in, battle_sections
from turnwright.common.numbers import figure
from turnwright.common.wording import counted
from turnwright.events.base import Event
from turnwright.events.game import OrdersSubmitted
from turnwright.events.orders import OrderJudged, OrdersRead, RulingJudged
from turnwright.events.succession import owners
from turnwright.projections.state import Power
from turnwright.reports.happenings import flags, news, refused_lines
from turnwright.reports.model import (
    Block,
    Bullets,
    Document,
    Item,
    Section,
    Table,
    without_empty_columns,
)
from turnwright.reports.presenter import TurnRecord
from turnwright.reports.views import visible_powers


def summary(record: TurnRecord, displays: Sequence[AnyDisplay]) -> Document:
    view = record.after
    by_power: dict[str, list[Event]] = defaultdict(list)
    for event, owner in zip(record.events, owners(record.events), strict=True):
        if owner:
            by_power[owner].append(event)
    powers = visible_powers(view, None)
    inbox = [item for display in displays for power in powers for item in display.to_judge(power, view)]
    ruled = [event.verdict for event in record.events if isinstance(event, RulingJudged)]
    blocks: list[Block] = [
        _orders_table(by_power, record),
        Section(
            "For you to judge",
            [Bullets([*(Item(flag, tone="warning") for flag in flags(record.events)), *inbox])],
        ),
        Section("Refused lines", [refused_lines(record)]),
        Section(f"This {view.calendar.noun}", [Bullets(list(_happenings(by_power)))]),
        workings(record.events),
        *battle_sections(accounts_in(record.events, None)),
        Section("Standings", list(overview(powers, view))),
        Section("News", [news(record.events)]),
        Section(
            "Your rulings",
            [Bullets([Item(verdict.understood) for verdict in ruled if verdict.status != "refused"])],
        ),
    ]
    return Document(f"GM's summary: {record.turn}", blocks, f"{record.game}, for the GM alone", record.proof)


def _orders_table(by_power: dict[str, list[Event]], record: TurnRecord) -> Table:
    rows = []
    for power in record.after.state.in_play():
        events = by_power[power.name]
        if any(isinstance(event, OrdersRead) for event in events):
            lines = Counter(event.verdict.status for event in events if isinstance(event, OrderJudged))
            counts = (lines["done"] + lines["pending"], lines["skipped"], lines["refused"])
            rows.append(
                [power.name, _who_sent(power, events), *(figure(count) if count else "" for count in counts)]
            )
    return without_empty_columns(
        Table(["Power", "Orders", "Carried out", "Skipped", "Refused"], rows, numeric=(2, 3, 4))
    )


def _who_sent(power: Power, events: list[Event]) -> str:
    absence = f"none for {counted(power.turns_missed, 'turn')}" if power.turns_missed else ""
    if any(isinstance(event, OrdersSubmitted) and event.by_computer for event in events):
        return f"{absence}, so the computer's" if absence else "the computer's"
    return absence or ("sent" if has_player(power) else "yours")


def _happenings(by_power: dict[str, list[Event]]) -> Iterator[Item]:
    for name, events in sorted(by_power.items()):
        if told := [e.tell() for e in events if not e.routine and e.cause and e.cause.kind == "phase"]:
            yield Item(name, " ".join(told))
