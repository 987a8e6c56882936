"""Bringing a game's powers in from the GM's spreadsheet, all or none."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from msgspec.structs import replace

from turnwright.audit.differences import shown
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.colours import granted
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.games.setup import sheet_input
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result
from turnwright.common import names
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import figure, read_number
from turnwright.common.problems import Problem, Refusal, blaming, in_line_order
from turnwright.common.toml_writing import as_toml
from turnwright.common.wording import counted, label
from turnwright.events.base import Event
from turnwright.events.moving_in import SecretsMovedIn
from turnwright.game import Game, InMemoryGame, atomic, in_memory, reading, revising
from turnwright.importers.spreadsheets.columns import Column, Corrections, doubts, faults, read_columns
from turnwright.importers.spreadsheets.fields import COLOUR, NAME, Fields
from turnwright.importers.spreadsheets.layout import Layout, find_layout
from turnwright.importers.spreadsheets.nations import Nation
from turnwright.importers.spreadsheets.roster import Roster
from turnwright.importers.tables.files import read_grids
from turnwright.importers.tables.grid import Axis
from turnwright.maps import colours
from turnwright.processors.context import AnyContext, AnySheetForm
from turnwright.reports.model import Block, Bullets, Document, Item, Paragraph, Section, Table

if TYPE_CHECKING:
    from turnwright.store import Store

HEADINGS = "Headings"

_ADVICE = (
    "--adopt lets the powers join. --column HEADING=FIELD corrects a heading, "
    "--keep NAME brings in a nation that was passed over, "
    "and --tab, --by and --decimal say how the file is laid out."
)
_MOST_NOTES = 100
_SAMPLES = 3


class ReadingOptions(Frozen):
    """What the GM says of a file, where it could be read in more than one way."""

    columns: Corrections = ()
    tab: str | None = None
    by: Axis | None = None
    decimal: Literal[".", ","] | None = None
    keep: Sequence[str] = ()  # nations that join though they are hidden, or look like totals
    encoding: str | None = None


class ColumnView(TypedDict):
    place: str
    heading: str
    field: str | None
    how: str
    choices: list[str]
    samples: list[str]


class NationView(TypedDict):
    name: str
    sheet: str
    secrets: dict[str, Any]


class PassedOverView(TypedDict):
    place: str
    text: str
    why: str
    name: str | None


class MoveIn(TypedDict):
    game: str
    joined: bool
    tab: str | None
    tabs: list[str]
    by: Axis
    columns: list[ColumnView]
    fields: list[str]
    powers: list[NationView]
    passed_over: list[PassedOverView]


class NobodyJoined(Refusal):
    """The file has problems. `preview` shows how it was read."""

    def __init__(self, preview: Result[MoveIn]) -> None:
        super().__init__(*preview.problems)
        self.preview = preview


@query(Permission.GM)
def preview(
    grant: Grant, game: str, file: str, data: bytes, options: ReadingOptions | None = None
) -> Result[MoveIn]:
    """How the file is read, and all that is wrong with it."""
    return _move_in(grant.store, game, file, data, options, adopt=False)


@command(Permission.GM)
def move_in(
    grant: Grant, game: str, file: str, data: bytes, options: ReadingOptions | None = None
) -> Result[MoveIn]:
    """Every nation in the file joins, or none does."""
    result = _move_in(grant.store, game, file, data, options, adopt=True)
    if result.problems:
        raise NobodyJoined(result)
    return result


@atomic
def _move_in(
    store: "Store", game: str, file: str, data: bytes, options: ReadingOptions | None, adopt: bool
) -> Result[MoveIn]:
    options = options or ReadingOptions()
    with reading(store, game) as history:
        context = history.context()
    fields, secret = sheet_fields(context), partial(_sheet_form(context).secret, context.rules)
    with blaming(file):
        grids, warnings = read_grids(data, options.encoding)
        corrected = {names.key(heading) for heading, _ in options.columns}
        layout = find_layout(
            grids,
            lambda text: names.key(text) in corrected or fields.knows(text),
            options.tab,
            options.by,
        )
        columns = read_columns(layout, fields, options.columns)
        problems = [Problem(layout.doubt)] if layout.doubt else list(faults(columns, layout.grid.across))
        roster = None if problems else Roster(layout, columns, options.decimal, secret, options.keep)
    nations = roster.nations if roster else []
    with (revising if adopt else reading)(store, game) as history:
        arrivals, refused = _try(nations, in_memory(history))
        problems += [*refused, *(roster.problems if roster else ())]
        if not (problems or arrivals):
            problems.append(Problem("there are no nations under the headings", layout.headings[0].row))
        colouring, recoloured = ([], []) if problems else _colouring(nations, history.context())
        if joined := adopt and not problems:
            playing = Game(history.system, history.context(), history.log)
            for given in chain(colouring, *arrivals):
                playing.play(given)
    warnings += [*doubts(columns), *recoloured]
    warnings += roster.warnings if roster else []
    passed_over = roster.passed_over if roster else []
    view: MoveIn = {
        "game": history.name,
        "joined": joined,
        "tab": layout.grid.tab,
        "tabs": [grid.tab for grid in grids if grid.tab],
        "by": layout.grid.axis,
        "columns": [_column_view(column) for column in columns],
        "fields": [str(each) for each in fields.all],
        "powers": [_nation_view(nation) for nation in nations],
        "passed_over": [
            {"place": place, "text": text, "why": why, "name": name} for place, text, why, name in passed_over
        ],
    }
    count = counted(len(arrivals), "power")
    if problems:
        outcome = "Nobody can join until every problem is mended."
    else:
        outcome = (
            f"{count} joined {history.name}." if joined else f"{count} can join. Nothing was changed yet."
        )
    blocks: list[Block] = [
        Section(HEADINGS, [_headings(view["columns"], layout)]),
        Section("Powers", [_powers(nations, columns)]),
        Section(
            "Passed over",
            [Bullets([Item(f"{place.capitalize()}, {text}: {why}.") for place, text, why, _ in passed_over])],
        ),
        Paragraph(outcome, "warning" if problems else "plain"),
    ]
    document = Document(f"Moving in to {history.name}", blocks, f"{file}: {_described(layout)}")
    return Result(
        view, document, _notes(problems, file), _notes(warnings, file), advice="" if joined else _ADVICE
    )


def sheet_fields(context: AnyContext) -> Fields:
    form = _sheet_form(context)
    return Fields(form.shape, form.keys(context.rules), context.rules.stocks, chart_of(context).layout.places)


def _sheet_form(context: AnyContext) -> AnySheetForm:
    if context.engine.hooks.sheet is None:
        raise Refusal(f"a game of {context.rules.title} takes no sheets, so nobody can move in")
    return context.engine.hooks.sheet


def _try(nations: Sequence[Nation], trial: InMemoryGame) -> tuple[list[list[Event]], list[Problem]]:
    """The inputs of each nation that can join, in an order that works: one may name a power below it."""
    arrivals: list[list[Event]] = []
    problems: list[Problem] = []
    waiting = []
    first_with: dict[str, Nation] = {}
    for nation in nations:
        name = nation.values[NAME]
        if (first := first_with.setdefault(names.key(name), nation)) is nation:
            waiting.append(nation)
        else:
            problems.append(
                nation.name.problem(f"{names.quoted(name)} is also the name in {first.name.address}")
            )
    for is_last_try in (False, True):
        tried, waiting = waiting, []
        for nation in tried:
            try:
                sheet = replace(sheet_input(Source("", nation.sheet)), moved_in=True)
                trial.play(sheet)
            except Refusal as refusal:
                waiting.append(nation)
                problems += map(nation.blamed, refusal.problems if is_last_try else ())
                continue
            try:
                arrivals.append([sheet, *_try_secrets(nation, sheet.power, trial)])
            except Refusal as refusal:
                problems += refusal.problems
    return arrivals, problems


def _try_secrets(nation: Nation, power: str, trial: InMemoryGame) -> list[Event]:
    figures: dict[str, Decimal] = {}
    for path, value, cell in nation.secrets:
        if path in figures:
            raise Refusal(cell.problem(f"{label(path)} is given twice"))
        try:
            figures[path] = read_number(as_toml(value))
        except Refusal as refusal:
            raise Refusal(cell.problem(f"{label(path)}: {refusal}")) from None
    if not figures:
        return []
    given = SecretsMovedIn(power, figures)
    try:
        trial.play(given)
    except Refusal as refusal:
        raise Refusal(*(nation.name.problem(each.message) for each in refusal.problems)) from None
    return [given]


def _colouring(nations: Sequence[Nation], context: AnyContext) -> tuple[list[Event], list[Problem]]:
    """The input that gives the nations their colours, if any has one, and a warning for each that differs."""
    wishes, cells, warnings = {}, {}, []
    for nation in (each for each in nations if COLOUR in each.values):
        name = names.checked(nation.values[NAME], "power")
        cells[name] = nation.cells[COLOUR]
        try:
            wishes[name] = colours.read(nation.values[COLOUR])
        except Refusal as refusal:
            warnings.append(cells[name].problem(f"{refusal}; {name} gets a free colour"))
    if not wishes:
        return [], warnings
    given = granted(wishes, context.world)
    for name, wish in wishes.items():
        if (colour := given.colours[name]) != wish:
            why = f"{wish} is too like another colour on the map, so {name} gets {colour}"
            warnings.append(cells[name].problem(why))
    return [given], warnings


def _nation_view(nation: Nation) -> NationView:
    secrets = {path: value for path, value, _ in nation.secrets}
    return {"name": nation.values[NAME], "sheet": nation.sheet, "secrets": secrets}


def _notes(notes: list[Problem], file: str) -> list[Problem]:
    notes = in_line_order(notes)
    more = [Problem(f"and {figure(len(notes) - _MOST_NOTES)} more")] if notes[_MOST_NOTES:] else []
    return [replace(note, file=file) for note in [*notes[:_MOST_NOTES], *more]]


def _described(layout: Layout) -> str:
    grid = layout.grid
    tab = f"the tab {names.quoted(grid.tab)}, " if grid.tab else ""
    return f"{tab}a nation to a {grid.axis}, with headings in {layout.headings[0].place(grid.axis)}"


def _column_view(column: Column) -> ColumnView:
    return {
        "place": column.place,
        "heading": column.title,
        "field": str(column.field) if column.field else None,
        "how": column.how,
        "choices": [str(each) for each in column.choices if column.how == "unclear"],
        "samples": [" ".join(cell.text[:40].split()) for cell in column.filled[:_SAMPLES]],
    }


def _headings(columns: list[ColumnView], layout: Layout) -> Table:
    rows = [
        [
            each["place"].partition(" ")[2],
            each["heading"],
            each["field"] or " or ".join(each["choices"]),
            each["how"],
            "; ".join(each["samples"]),
        ]
        for each in columns
    ]
    return Table([layout.grid.across.capitalize(), "Heading", "Read as", "How", "Begins"], rows)


def _powers(nations: Sequence[Nation], columns: list[Column]) -> Table:
    read = sorted(
        ((each.title, each.field) for each in columns if each.field), key=lambda pair: pair[1].path != NAME
    )
    rows = [[shown(nation.values.get(field.path, "")) for _, field in read] for nation in nations]
    numeric = [index for index, (_, field) in enumerate(read) if field.is_number]
    return Table([title or str(field) for title, field in read], rows, numeric=numeric)
