"""What each audience is told. A notice is drawn only from events that its audience may read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache
from textwrap import shorten
from typing import TYPE_CHECKING, NamedTuple

from turnwright.campaign.actions.state import actions_of
from turnwright.campaign.reports.rulings import AnyRuling, from_the_gm
from turnwright.campaign.war.events import BattleJoined, BattleSettled
from turnwright.common.times import span_text
from turnwright.common.wording import counted, listed
from turnwright.events.base import GM, PUBLIC, Event, PowerEvent, audience_of, power_of
from turnwright.events.clock import ClockSet, ReadyMarked
from turnwright.events.corrections import MendShown
from turnwright.events.game import TurnClosed
from turnwright.events.orders import OrderJudged, OrdersRead, RulingJudged
from turnwright.events.revision import GameRestored, Mended, Rewound
from turnwright.events.story import ResultsHeld, UpdatePublished
from turnwright.events.succession import owners
from turnwright.history import History
from turnwright.processors.context import AnyContext
from turnwright.reports.happenings import flags, news
from turnwright.reports.model import Heading, Item, Paragraph
from turnwright.reports.prose import from_markdown
from turnwright.scheduling.clock import Clock

if TYPE_CHECKING:
    from turnwright.store.outbox import Channel

REMINDER = "reminder"
UPDATE = "update"

_MOST_LINES = 40
_EXCERPT = 500  # characters of an update
_UNDOING = "the past has changed"


class Notice(NamedTuple):
    title: str
    body: str
    map_at: int | None = None  # the event whose map goes with it, if the game has one
    topic: str = ""  # marks a kind of notice to which the Discord bot adds something


Writer = Callable[[str], Notice | None]  # for an audience


def addressed(history: History, write: Writer, channels: Iterable["Channel"]) -> Iterator[tuple[int, Notice]]:
    """The notice for each channel that has one, under its number.

    A channel whose power a rewind has undone hears only of changes to the past, as everyone does.
    """
    write = cache(write)
    for channel in channels:
        notice = None if channel.stopped else write(channel.audience)
        if notice and is_dormant(history, channel):
            notice = write(PUBLIC) if notice.title == _title(history.name, _UNDOING) else None
        if notice:
            yield channel.id, notice


def is_dormant(history: History, channel: "Channel") -> bool:
    """Whether a channel's power is not in the game, though another may have taken its name."""
    power = power_of(channel.audience)
    return bool(power) and history.power_id(power) != channel.power_id


def reminder(game: str, clock: Clock, now: datetime) -> Writer:
    """A power that is ready gets no reminder."""
    assert clock.deadline is not None
    headline = f"{span_text(clock.deadline - now, roughly=True)} to the deadline"
    advice = {PUBLIC: [], GM: [_roll_call(clock)]}
    for name, power in clock.sides.items():
        if name not in clock.ready:
            state = (
                "has sent orders, and is not marked ready" if name in clock.sent else "has sent no orders yet"
            )
            advice.setdefault(audience_of(power), []).append(f"{name} {state}.")

    def write(audience: str) -> Notice | None:
        if audience not in advice:
            return None
        return _notice(game, headline, [clock.setting.outlook(), *advice[audience]])._replace(topic=REMINDER)

    return write


def occasions(history: History, after: int) -> Iterator[list[Event]]:
    """The events since one, as one list for each notice.

    That is a single list, unless the past was changed while results were held: they then follow that news.
    """
    events = list(map(history.system.codec.event, history.log.bodies(after=after, upto=history.head.seq)))
    yield events
    hold = history.log.hold(after)
    is_released = hold and hold.seq == after and not history.log.hold(history.head.seq)
    if hold and is_released and any(isinstance(event, Rewound) for event in events):
        for called in history.entries(after, kinds=["turn_called"], turn=hold.turn):
            yield [
                entry.event
                for entry in history.entries(called.seq)
                if not isinstance(entry.event, Rewound | Mended)
            ]


def of_write(game: str, events: Sequence[Event], context: AnyContext, clock: Clock, head: int) -> Writer:
    """At most one notice for all that a transaction recorded. The last three are as it left them."""
    heard = [
        (event, audience_of(owner or "") if isinstance(event, PowerEvent) else event.audience)
        for event, owner in zip(events, owners(events), strict=True)
    ]
    outlook = _outlook(clock)

    def write(audience: str) -> Notice | None:
        known = [event for event, heard_by in heard if audience == GM or heard_by in (PUBLIC, audience)]
        if clock.results_held and audience != GM:
            return _closed(game, known, clock)
        updates = [event for event in known if isinstance(event, UpdatePublished)]
        if undoing := [at for at, event in enumerate(known) if isinstance(event, Rewound | Mended)]:
            undone, *since = known[undoing[-1] :]  # the events before it were only played again
            changes = [event.tell() for event in since if isinstance(event, MendShown) and audience != GM]
            return _notice(game, _UNDOING, [undone.tell(), outlook, *"\n".join(changes).splitlines()])
        if ran := [event.turn for event in known if isinstance(event, TurnClosed)]:
            lines = _for_the_gm(known, context) if audience == GM else _for_a_power(known, audience)
            notice = _notice(
                game,
                f"{listed(ran)} has run",
                [outlook, *map(_excerpt, updates[-1:]), *lines, *_told(news(known).items)],
            )
            return notice._replace(map_at=head)
        if updates and not updates[-1].is_correction:
            notice = _notice(game, f"the update for {updates[-1].turn}", [_excerpt(updates[-1])])
            return notice._replace(map_at=head, topic=f"{UPDATE} {updates[-1].turn}")
        if any(isinstance(event, AnyRuling | BattleJoined | BattleSettled) for event in events):
            return _ruling(game, known, audience, context)
        return _housekeeping(game, known, audience, context, clock)

    return write


def _outlook(clock: Clock) -> str:
    if clock.results_held:
        return "The players will see none of this until you publish the update."
    return clock.setting.outlook() if clock.set_at and not clock.ended else ""


def _closed(game: str, known: Sequence[Event], clock: Clock) -> Notice | None:
    """All that players hear of a turn whose results are held back."""
    if not any(isinstance(event, ResultsHeld) for event in known):
        return None
    return _notice(game, f"orders for {clock.results_held} are closed", [clock.waiting])


def _housekeeping(
    game: str, known: Sequence[Event], audience: str, context: AnyContext, clock: Clock
) -> Notice | None:
    outlook = _outlook(clock)
    if restored := [event for event in known if isinstance(event, GameRestored)]:
        return _notice(game, "restored from a copy", [restored[0].tell(), outlook])
    if any(isinstance(event, ClockSet) for event in known):
        return _change(game, clock, audience)
    marked = any(isinstance(event, ReadyMarked) for event in known)
    if marked and audience == GM and clock.all_ready and not clock.is_due_early:
        return _notice(game, f"all are ready for {context.turn}", [outlook or "You can run it."])
    return None


def _ruling(game: str, known: Sequence[Event], audience: str, context: AnyContext) -> Notice | None:
    """Those whom a ruling does not touch are not told that there was one."""
    if audience == GM:
        lines = [event.verdict.understood for event in known if isinstance(event, RulingJudged)]
    else:
        own = [event for event in known if event.audience != PUBLIC]
        lines = _told([*from_the_gm(own, context.rules.derived), *news(known).items])
    return _notice(game, "the GM has ruled", lines) if lines else None


def _change(game: str, clock: Clock, audience: str) -> Notice | None:
    setting = clock.setting
    if setting.reason == "terms":
        return None
    headline = {"held": f"{setting.turn} is held", "paused": "the clock is paused"}.get(setting.state)
    lines = [setting.tell()]
    if audience == GM and (setting.state == "held" or setting.reason == "outage"):
        advice = "Preview it to see why." if setting.reason == "fault" else "Run it, or set another deadline."
        lines += [_roll_call(clock), advice if setting.state == "held" else "Nothing was run."]
    return _notice(game, headline or ("a new deadline" if setting.deadline else "no deadline"), lines)


def _for_a_power(known: Iterable[Event], audience: str) -> Iterator[str]:
    for event in (event for event in known if event.audience == audience):
        if isinstance(event, OrdersRead) and not event.posts:
            yield f"{event.power} sent no orders."
        elif isinstance(event, OrderJudged) and event.verdict.status == "refused":
            yield f"Refused: {event.cause} ({event.verdict.message})"


def _for_the_gm(events: Sequence[Event], context: AnyContext) -> Iterator[str]:
    if absent := [event.power for event in events if isinstance(event, OrdersRead) and not event.posts]:
        yield f"No orders came from {listed(absent)}."
    if actions := sum(len(actions_of(power)) for power in context.state.in_play()):
        yield f"Your inbox has {counted(actions, 'action')} to answer."
    yield from flags(events)


def _roll_call(clock: Clock) -> str:
    unready = [power for power in clock.sent if power not in clock.ready]
    groups = {"Missing": clock.missing, "Sent, but not ready": unready, "Ready": clock.ready}
    return "\n".join(f"{label}: {listed(powers)}." for label, powers in groups.items() if powers)


def _excerpt(update: UpdatePublished) -> str:
    blocks = from_markdown(update.text)
    words = " / ".join(block.text for block in blocks if isinstance(block, Heading | Paragraph))
    return shorten(words, _EXCERPT, placeholder=" ...")


def _told(items: Iterable[Item]) -> list[str]:
    return ["\n".join(filter(None, [item.text, item.detail])) for item in items]


def _notice(game: str, headline: str, lines: Iterable[str]) -> Notice:
    kept = list(filter(None, lines))
    if len(kept) > _MOST_LINES:
        kept[_MOST_LINES:] = [f"... and {len(kept) - _MOST_LINES:,} more."]
    return Notice(_title(game, headline), "\n".join(kept) or "The reports are out.")


def _title(game: str, headline: str) -> str:
    return f"{game}: {headline}"
