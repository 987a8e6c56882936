"""How a battle is shown: to each side what it can see, and to the GM everything."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from turnwright.battles.combat import Combat
from turnwright.battles.events import Happened, Unit, Witnessed, spot
from turnwright.battles.state import BattleView, units_seen
from turnwright.common.wording import heading
from turnwright.events.base import Event, audience_of
from turnwright.events.game import OrdersSubmitted, Told
from turnwright.events.orders import OrdersRead
from turnwright.reports.happenings import dice_and_proof, news, order_results, refused_lines
from turnwright.reports.model import (
    Area,
    Block,
    Bullets,
    Code,
    Document,
    Item,
    Map,
    Marker,
    Paragraph,
    Section,
    Table,
    without_empty_columns,
)
from turnwright.reports.presenter import Page, Presenter, TurnRecord
from turnwright.reports.template import orders_file

FIELD = "The field"  # the section with the units and the map
_SINCE = "Since the round"


@dataclass(frozen=True)
class BattlePresenter(Presenter):
    combat: Combat[Any]

    def power_view(self, power: Any, view: Any) -> dict[str, Any]:
        allies = {
            ally: {"units": list(units), "stance": power.stance_of(ally)}
            for ally, units in power.allies.items()
        }
        return {
            "name": power.name,
            "stance": power.stance,
            "units": self._views(power.units, view),
            "allies": allies,
        }

    def power_page(self, power: Any, view: Any) -> Page:
        return self.power_view(power, view), self._field(view, power.name)

    def world_view(self, view: Any) -> dict[str, Any]:
        world = view.world
        return {"scale": world.scale, "ended": bool(world.ended), "winner": world.winner}

    def world_page(self, view: Any, viewer: str | None) -> Page:
        return {"units": self._views(units_seen(view, viewer), view)}, self._field(view, viewer)

    def template(self, power: Any, view: Any) -> str:
        comments = [
            "Write one order a line, as UNIT, a colon and its action.",
            "With none, doctrine plays your units, following `stance attack`, hold or withdraw.",
        ]
        for ally in power.allies or [None]:
            comments += ["", f"The units of {ally}:"] if ally else [""]
            comments += (
                f"{unit.name}, at {spot(unit.at)}, can {self.combat.hints(unit, view)}"
                for unit in power.commanded()
                if power.commander(unit.name) == ally
            )
        return orders_file(power.name, view.turn, comments)

    def forecast(self, name: str, record: TurnRecord) -> list[Block]:
        caution = "This assumes that the enemy stands still. Each line is judged again when the round runs."
        return [Section("Orders", [*order_results(record.events), Paragraph(caution, "quiet")])]

    def report(self, name: str, record: TurnRecord) -> Document:
        view = _latest(record)
        events = [event for event in record.events if event.audience == audience_of(name)]
        since = [event for event in record.since if event.audience == audience_of(name)]
        by_doctrine = any(isinstance(event, OrdersRead) and not event.posts for event in events)
        blocks: list[Block] = [
            Section("What you saw", [_account(events)]),
            Section(
                "Orders",
                [Paragraph("None were sent, so doctrine played.")]
                if by_doctrine
                else [*order_results(events), *_silent_allies(name, record)],
            ),
            Section(
                "From the GM",
                [Bullets([Item(event.text) for event in [*events, *since] if isinstance(event, Told)])],
            ),
            Section(_SINCE, [_account(since)]),
            *self._field(view, name, record.before),
            Section("News", [news([*record.events, *record.since])]),
            Section(
                f"Your orders for {view.turn}",
                [Code("" if view.world.ended else self.template(view[name], view).rstrip())],
            ),
        ]
        return _document(name, record, blocks)

    def summary(self, record: TurnRecord) -> Document:
        blocks: list[Block] = [
            Section(
                "What happened",
                [_account(event for event in record.events if isinstance(event, Happened))],
            ),
            Section("Lines that were skipped", [refused_lines(record)]),
            Section(_SINCE, [_account(event for event in record.since if isinstance(event, Happened))]),
            *self._field(_latest(record), None, record.before),
        ]
        return _document("GM's summary", record, blocks)

    def bulletin(self, record: TurnRecord) -> Document:
        blocks: list[Block] = [
            Paragraph(_progress(_latest(record))),
            Section("News", [news([*record.events, *record.since])]),
        ]
        return replace(_document("Bulletin", record, blocks), footer=dice_and_proof(record))

    def map(self, view: BattleView, viewer: str | None, before: BattleView | None = None) -> Map:
        earlier = units_seen(before, viewer) if before and before.world.roster else {}
        markers = [
            Marker(
                name,
                unit.side,
                unit.at,
                self._note(unit, view),
                _came_from(unit, earlier.get(name)),
                bool(unit.out),
            )
            for name, unit in units_seen(view, viewer).items()
        ]
        world = view.world
        areas = [Area(patch.kind, patch.corners) for patch in world.patches]
        scale = self.combat.scale(view) if callable(self.combat.scale) else self.combat.scale
        return Map(markers, list(world.roster), areas, world.ground or "open", scale)

    def _field(self, game_view: Any, viewer: str | None, before: Any = None) -> list[Block]:
        views = self._views(units_seen(game_view, viewer), game_view)
        measures = list(
            dict.fromkeys(
                name for unit in units_seen(game_view, viewer).values() for name in self.combat.measures(unit)
            )
        )
        rows = [
            [
                name,
                view["side"],
                view["type"],
                spot(view["at"]),
                *(str(view.get(each, "")) for each in measures),
                "; ".join(filter(None, [view["out"], *view["notes"]])),
            ]
            for name, view in views.items()
        ]
        columns = ["Unit", "Side", "Type", "At", *map(heading, measures), "Notes"]
        table = without_empty_columns(Table(columns, rows, numeric=range(4, 4 + len(measures))))
        sheets = self.combat.sheets(list(units_seen(game_view, viewer).values()))
        blocks = [Paragraph(_progress(game_view)), table, *sheets, self.map(game_view, viewer, before)]
        return [Section(FIELD, blocks)]

    def _views(self, units: dict[str, Unit], view: BattleView) -> dict[str, dict[str, Any]]:
        return {
            name: {
                "side": unit.side,
                "at": list(unit.at),
                "out": unit.out,
                **self.combat.measures(unit),
                **self.combat.details(unit, view),
            }
            for name, unit in units.items()
        }

    def _note(self, unit: Unit, view: BattleView) -> str:
        strength, value = next(iter(self.combat.measures(unit).items()))
        return f"{self.combat.details(unit, view)['type']}, {unit.out or f'{strength} {value}'}"


def _silent_allies(side: str, record: TurnRecord) -> Iterator[Paragraph]:
    before: Any = record.before
    sent = (event for event in record.events if isinstance(event, OrdersSubmitted) and event.power == side)
    heard = {post.sender for post in [*before[side].posts_for(record.turn), *sent]}
    if record.has_run:
        for ally in before[side].allies:
            if not heard & {ally, None}:
                yield Paragraph(f"{ally} sent none, so doctrine played its units.")


def _latest(record: TurnRecord) -> Any:
    """The battle after the round, with whatever the GM has ruled since."""
    after: Any = record.after
    if not record.since:
        return after
    view = after.copy()
    for event in record.since:
        view.engine.projection.evolve(view.state, event)
    return view


def _account(events: Iterable[Event]) -> Bullets:
    return Bullets(list(_items(event for event in events if isinstance(event, Happened | Witnessed))))


def _items(events: Iterable[Happened[Any] | Witnessed[Any]]) -> Iterator[Item]:
    for event in events:
        details = [step.text for step in event.working]
        details += ["rolled at the table"] if any(roll.entered_for for roll in event.rolls) else []
        details += [f"GM: {event.cause.reason}"] if event.cause and event.cause.reason else []
        yield Item(event.text, "; ".join(details))


def _came_from(unit: Unit, earlier: Unit | None) -> tuple[int, int] | None:
    return earlier.at if earlier and earlier.at != unit.at else None


def _progress(view: Any) -> str:
    return str(
        view.world.ended
        or f"Round {view.calendar.ordinal(view.turn)} of at most {view.rules.battle.rounds} is next."
    )


def _document(reader: str, record: TurnRecord, blocks: Sequence[Block]) -> Document:
    title = f"{reader}: {record.turn}" + ("" if record.has_run else " so far")
    return Document(title, blocks, f"{record.game}, a battle of {record.after.rules.title}", record.proof)
