"""How a battle is shown: to each side what it can see, and to the GM everything."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from turnwright.battles.combat import Combat
from turnwright.battles.events import Happened, Unit, Witnessed, spot
from turnwright.battles.state import BattleBoard, units_seen
from turnwright.common.wording import heading
from turnwright.events.base import Event, audience_of
from turnwright.events.game import OrdersSubmitted, Told
from turnwright.events.orders import OrdersRead
from turnwright.reports.bulletin import dice_facts, refused_lines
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
from turnwright.reports.power import news, order_results
from turnwright.reports.presenter import Chronicle, Page, Presenter
from turnwright.reports.template import orders_file

FIELD = "The field"  # the section with the units and the map
_SINCE = "Since the round"


@dataclass(frozen=True)
class BattlePresenter(Presenter):
    combat: Combat[Any]

    def power_view(self, power: Any, board: Any) -> dict[str, Any]:
        allies = {
            ally: {"units": list(units), "stance": power.stance_of(ally)}
            for ally, units in power.allies.items()
        }
        return {
            "name": power.name,
            "stance": power.stance,
            "units": self._views(power.units, board),
            "allies": allies,
        }

    def power_page(self, power: Any, board: Any) -> Page:
        return self.power_view(power, board), self._field(board, power.name)

    def world_view(self, board: Any) -> dict[str, Any]:
        world = board.world
        return {"scale": world.scale, "ended": bool(world.ended), "winner": world.winner}

    def world_page(self, board: Any, viewer: str | None) -> Page:
        return {"units": self._views(units_seen(board, viewer), board)}, self._field(board, viewer)

    def template(self, power: Any, board: Any) -> str:
        comments = [
            "Write one order a line, as UNIT, a colon and its action.",
            "With none, doctrine plays your units, following `stance attack`, hold or withdraw.",
        ]
        for ally in power.allies or [None]:
            comments += ["", f"The units of {ally}:"] if ally else [""]
            comments += (
                f"{unit.name}, at {spot(unit.at)}, can {self.combat.hints(unit, board)}"
                for unit in power.commanded()
                if power.commander(unit.name) == ally
            )
        return orders_file(power.name, board.turn, comments)

    def forecast(self, name: str, chronicle: Chronicle) -> list[Block]:
        caution = "This supposes a still enemy and no dice. The round judges every line anew."
        return [Section("Orders", [*order_results(chronicle.events), Paragraph(caution, "quiet")])]

    def report(self, name: str, chronicle: Chronicle) -> Document:
        board = _latest(chronicle)
        events = [event for event in chronicle.events if event.audience == audience_of(name)]
        since = [event for event in chronicle.since if event.audience == audience_of(name)]
        by_doctrine = any(isinstance(event, OrdersRead) and not event.posts for event in events)
        blocks: list[Block] = [
            Section("What you saw", [_account(events)]),
            Section(
                "Orders",
                [Paragraph("None were sent, so doctrine played.")]
                if by_doctrine
                else [*order_results(events), *_silent_allies(name, chronicle)],
            ),
            Section(
                "From the GM",
                [Bullets([Item(event.text) for event in [*events, *since] if isinstance(event, Told)])],
            ),
            Section(_SINCE, [_account(since)]),
            *self._field(board, name, chronicle.before),
            Section("News", [news([*chronicle.events, *chronicle.since])]),
            Section(
                f"Your orders for {board.turn}",
                [Code("" if board.world.ended else self.template(board[name], board).rstrip())],
            ),
        ]
        return _document(name, chronicle, blocks)

    def summary(self, chronicle: Chronicle) -> Document:
        blocks: list[Block] = [
            Section(
                "What happened",
                [_account(event for event in chronicle.events if isinstance(event, Happened))],
            ),
            Section("Lines that were skipped", [refused_lines(chronicle)]),
            Section(_SINCE, [_account(event for event in chronicle.since if isinstance(event, Happened))]),
            *self._field(_latest(chronicle), None, chronicle.before),
        ]
        return _document("GM's summary", chronicle, blocks)

    def bulletin(self, chronicle: Chronicle) -> Document:
        blocks = [
            Section("News", [news([*chronicle.events, *chronicle.since])]),
            Section("Dice", [dice_facts(chronicle)]),
        ]
        return _document("Bulletin", chronicle, [Paragraph(_progress(_latest(chronicle))), *blocks])

    def map(self, board: BattleBoard, viewer: str | None, before: BattleBoard | None = None) -> Map:
        earlier = units_seen(before, viewer) if before and before.world.roster else {}
        markers = [
            Marker(
                name,
                unit.side,
                unit.at,
                self._note(unit, board),
                _came_from(unit, earlier.get(name)),
                bool(unit.out),
            )
            for name, unit in units_seen(board, viewer).items()
        ]
        world = board.world
        areas = [Area(patch.kind, patch.corners) for patch in world.patches]
        scale = self.combat.scale(board) if callable(self.combat.scale) else self.combat.scale
        return Map(markers, list(world.roster), areas, world.ground or "open", scale)

    def _field(self, board: Any, viewer: str | None, before: Any = None) -> list[Block]:
        views = self._views(units_seen(board, viewer), board)
        measures = list(
            dict.fromkeys(
                name for unit in units_seen(board, viewer).values() for name in self.combat.measures(unit)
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
        sheets = self.combat.sheets(list(units_seen(board, viewer).values()))
        blocks = [Paragraph(_progress(board)), table, *sheets, self.map(board, viewer, before)]
        return [Section(FIELD, blocks)]

    def _views(self, units: dict[str, Unit], board: BattleBoard) -> dict[str, dict[str, Any]]:
        return {
            name: {
                "side": unit.side,
                "at": list(unit.at),
                "out": unit.out,
                **self.combat.measures(unit),
                **self.combat.details(unit, board),
            }
            for name, unit in units.items()
        }

    def _note(self, unit: Unit, board: BattleBoard) -> str:
        strength, value = next(iter(self.combat.measures(unit).items()))
        return f"{self.combat.details(unit, board)['type']}, {unit.out or f'{strength} {value}'}"


def _silent_allies(side: str, chronicle: Chronicle) -> Iterator[Paragraph]:
    before: Any = chronicle.before
    sent = (event for event in chronicle.events if isinstance(event, OrdersSubmitted) and event.power == side)
    heard = {post.sender for post in [*before[side].posts_for(chronicle.turn), *sent]}
    for ally in before[side].allies if chronicle.has_run else ():
        if not heard & {ally, None}:
            yield Paragraph(f"{ally} sent none, so doctrine played its units.")


def _latest(chronicle: Chronicle) -> Any:
    """The battle after the round, with whatever the GM has ruled since."""
    after: Any = chronicle.after
    if not chronicle.since:
        return after
    board = after.copy()
    for event in chronicle.since:
        board.engine.projection.evolve(board.state, event)
    return board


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


def _progress(board: Any) -> str:
    return str(
        board.world.ended
        or f"Round {board.calendar.ordinal(board.turn)} of at most {board.rules.battle.rounds} is next."
    )


def _document(reader: str, chronicle: Chronicle, blocks: Sequence[Block]) -> Document:
    title = f"{reader}: {chronicle.turn}" + ("" if chronicle.has_run else " so far")
    return Document(
        title, blocks, f"{chronicle.game}, a battle of {chronicle.after.rules.title}", chronicle.proof
    )
