"""A power's report on a turn, and the forecast that a check of its orders gives."""

from collections.abc import Sequence

from turnwright.campaign.chronicle.events import StoryPublished
from turnwright.campaign.display import AnyDisplay
from turnwright.campaign.reports.accounts import accounts, as_it_opened, under_closing_names
from turnwright.campaign.reports.figures import standing
from turnwright.campaign.reports.rulings import from_the_gm
from turnwright.campaign.reports.template import template
from turnwright.campaign.war.accounts import accounts_in, battle_sections
from turnwright.events.base import Event
from turnwright.events.orders import Warned
from turnwright.events.succession import name_after, own_events, renamings_in
from turnwright.reports.happenings import is_order_line, news, order_results
from turnwright.reports.model import Block, Bullets, Code, Document, Item, Paragraph, Section
from turnwright.reports.presenter import TurnRecord


def power_report(name: str, record: TurnRecord, displays: Sequence[AnyDisplay]) -> Document:
    record = under_closing_names(record)
    view = record.after
    power, events = view[name], own_events(name, record.events)
    derived = view.rules.derived
    opening = as_it_opened(name, record.before.state.powers.get(name), events)
    blocks: list[Block] = [
        Section(
            "Warnings", [Bullets([Item(e.tell(), tone="warning") for e in events if _is_general_warning(e)])]
        ),
        Section("Accounts", [accounts(opening, events, power)]),
        Section("Orders", list(order_results(events))),
        Section("From the GM", [Bullets(list(from_the_gm(events, derived)))]),
        Section(f"This {view.calendar.noun}", [Bullets([Item(e.tell()) for e in events if _is_news(e)])]),
        *battle_sections(accounts_in(events, name)),
        *standing(power, view, displays, opening),
        *(block for display in displays for block in display.report_sections(power, view)),
        Section("News", [news(record.events)]),
        Section(
            f"From the GM since, to be booked in {view.turn}",
            [
                Bullets(
                    list(
                        from_the_gm(
                            own_events(name_after(name, renamings_in(record.since)) or "", record.since),
                            derived,
                        )
                    )
                )
            ],
        ),
        Section("News since", [news(record.since)]),
    ]
    if view.world.roster[name] and not view.world.ended:
        blocks.append(
            Section(f"Your orders for {view.turn}", [Code(template(power, view, displays).rstrip())])
        )
    title = f"{name}: {record.turn}" + ("" if record.has_run or view.world.ended else " so far")
    return Document(title, blocks, f"{record.game}, a game of {view.rules.title}", record.proof)


def forecast(name: str, record: TurnRecord, displays: Sequence[AnyDisplay]) -> list[Block]:
    """What a power's orders would do, as far as it can know."""
    view, events = record.after, own_events(name, record.events)
    stories = [Paragraph(event.text) for event in record.events if isinstance(event, StoryPublished)]
    return [
        Section("Orders", list(order_results(events))),
        Section("Your story, which everyone can read once the turn's results are out", stories),
        Section("Accounts, if nothing else happens", [accounts(record.before[name], events, view[name])]),
        *(block for display in displays for block in display.check_sections(view[name], view)),
        Section(
            "Warnings", [Bullets([Item(e.tell(), tone="warning") for e in events if _is_general_warning(e)])]
        ),
    ]


def _is_general_warning(event: Event) -> bool:
    return isinstance(event, Warned) and not is_order_line(event.cause)


def _is_news(event: Event) -> bool:
    return not event.routine and (event.cause is None or event.cause.kind == "phase")
