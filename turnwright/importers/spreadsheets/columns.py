"""Which field each column fills. A `Column` is a row of the file, if its nations are columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from turnwright.common import limits, names
from turnwright.common.problems import Problem, Refusal
from turnwright.common.wording import listed
from turnwright.importers.spreadsheets import remarks
from turnwright.importers.spreadsheets.fields import NAME, Fields, SheetField, is_table
from turnwright.importers.spreadsheets.layout import Layout
from turnwright.importers.spreadsheets.values import is_blank, list_items
from turnwright.importers.tables.grid import Cell

How = Literal["matched", "guessed", "chosen", "unclear", "unknown", "left out", "hidden"]
Corrections = Sequence[tuple[str, str]]  # a heading or a place, and a field or LEAVE_OUT

LEAVE_OUT = "-"
_REMARKS = ("note", "comment", "player", "email", "id", "no", "no.", "#", "total", "sum")


@dataclass
class Column:
    place: str
    heading: Cell
    group: str  # the wider heading that it stands under
    cells: list[Cell]
    how: How = "unknown"
    choices: Sequence[SheetField] = ()
    qualifier: str = ""  # words above or below the heading, such as `per turn`, that may change its meaning

    @property
    def field(self) -> SheetField | None:
        return self.choices[0] if self.how in ("matched", "guessed", "chosen") else None

    @property
    def title(self) -> str:
        return " ".join(self.heading.text[: 2 * limits.NAME_LENGTH].split())

    @property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if not is_blank(cell)]

    @property
    def holds_figures(self) -> bool:
        return 2 * sum(cell.is_figure for cell in self.filled) > len(self.filled)

    def __str__(self) -> str:
        return f"{self.place} ({self.title})" if self.title else self.place

    def is_plainly(self, field: SheetField) -> bool:
        """Whether nothing in or around the heading makes it another figure than this one, which it names."""
        if not field.is_number or any(remarks.REMARK.search(str(part)) for part in field.path):
            return True
        is_qualified = remarks.names_another_figure(self.qualifier, field.path)
        return remarks.is_harmless(self.title, field.path) and not is_qualified

    def read_as(self, choices: list[SheetField], how: How) -> None:
        self.choices, self.how = choices, how if len(choices) == 1 else "unclear"


def read_columns(layout: Layout, fields: Fields, corrections: Corrections) -> list[Column]:
    columns = list(_columns(layout, fields))
    for column in columns:
        _match(column, fields)
        if column.how != "left out" and layout.grid.hides(column.heading, layout.grid.across):
            column.how = "hidden"
    for which, meaning in corrections:
        _correct(_named(which, columns), meaning, fields)
    chosen = [column.field for column in columns if column.how == "chosen"]
    for column in columns:
        if column.how == "guessed" and column.field in chosen:
            column.how = "unknown"
    _resolve(columns)
    for column in columns:
        if column.how == "unknown":
            guess = _guess_figure if column.holds_figures else _guess_places
            guess(column, fields, [each.field for each in columns])
    if not any(column.field and column.field.path == NAME for column in columns):
        texts = (c for c in columns if c.how == "unknown" and c.filled and not c.holds_figures)
        if first := next(texts, None):
            first.read_as(fields.called("name"), "guessed")
    return columns


def faults(columns: list[Column], across: str) -> Iterator[Problem]:
    """What must be settled before any nation can be read."""
    filling: dict[str, Column] = {}
    for column in columns:
        line = column.heading.row
        if column.how == "unclear":
            meanings = listed(map(str, column.choices), "or")
            doubt = f", but is marked {names.quoted(column.qualifier)}" if column.qualifier else ""
            yield Problem(f"{column} may mean {meanings}{doubt}: say what it is, or leave it out", line)
        elif column.field and (first := filling.setdefault(str(column.field), column)) is not column:
            yield Problem(f"{first} and {column} are both {column.field}: leave one out", line)
    if not any(column.filled for column in columns):
        yield Problem("there are no nations under the headings")
    elif "name" not in filling:
        yield Problem(f"no {across} holds the nations' names: head it `Name`, or say which it is")


def doubts(columns: list[Column]) -> Iterator[Problem]:
    """What is left out, or may not be read as it was meant."""
    for column in columns:
        line = column.heading.row
        if column.how == "unknown":
            yield Problem(f"{column} is no field of a sheet, and is left out", line)
        elif column.how == "hidden":
            yield Problem(f"{column} is hidden, and is left out unless you say what it is", line)
        elif column.field and column.field.is_number:
            if scale := remarks.scale_in(column.title):
                yield Problem(
                    f"{column} is read as written, and is not multiplied because of '{scale}'", line
                )
            values = [cell.text for cell in column.filled if cell.is_figure and cell.text.strip("0.,%")]
            if len({text.endswith("%") for text in values}) > 1:
                yield Problem(f"{column} mixes percentages with plain figures, and 62% is 0.62", line)


def _columns(layout: Layout, fields: Fields) -> Iterator[Column]:
    """A wider heading stands above the first of its columns, or before them as one that holds nothing."""
    group = ""
    for index, (heading, above) in enumerate(zip(layout.headings, layout.above, strict=True)):
        cells = [line[index] for line in layout.body]
        if not heading.text and fields.called(above.text[: limits.NAME_LENGTH]):  # merged down over both
            heading = above
        elif above.text:
            group = above.text[: limits.NAME_LENGTH]
        column = Column(heading.place(layout.grid.across), heading, group, cells)
        column.qualifier = _qualifier(column, "" if group == layout.above[0].text else group, layout)
        if column.filled:
            yield column
        elif heading.text:
            table = fields.at(column.title)
            if (table and is_table(table.shape)) or remarks.names_another_figure(column.title):
                group = column.title
            elif layout.grid.axis == "column" and remarks.names_another_figure(group):
                group = ""  # the next block of rows has begun
            yield Column(column.place, heading, group, cells, "left out")


def _qualifier(column: Column, group: str, layout: Layout) -> str:
    """From the wider heading, or from a line of units under the headings, which has no figure in it."""
    has_units = layout.body and not any(cell.is_figure for cell in layout.body[0])
    around = (group, column.cells[0].text if has_units else "")
    return next((words for words in around if remarks.names_another_figure(words)), "")


def _match(column: Column, fields: Fields) -> None:
    if column.how == "left out":
        return
    choices = fields.called(column.title)
    within = fields.at(f"{column.group}.{column.title}") if column.group and column.title else None
    if within and (within in choices or (not choices and column.holds_figures and within.is_number)):
        column.read_as([within], "matched")
    elif choices:
        column.read_as(choices, "matched")
    elif names.find(column.title, _REMARKS):
        column.how = "left out"
    if column.field and not column.is_plainly(column.field):
        column.how = "unclear"


def _resolve(columns: list[Column]) -> None:
    """Beside `Ether stock`, a plain `Ether` is the rating. Beside `Gold`, `Gold (per turn)` is no field."""
    taken = [column.field for column in columns]
    for column in columns:
        if column.how != "unclear":
            continue
        free = [each for each in column.choices if each not in taken]
        if plain := [each for each in free if column.is_plainly(each)]:
            column.read_as(plain, "guessed")
        elif not free and not any(map(column.is_plainly, column.choices)):
            column.how = "unknown"


def _guess_places(column: Column, fields: Fields, taken: list[SheetField | None]) -> None:
    places = (name for cell in column.filled for name in list_items(cell.text))
    if meant := [each for each in fields.for_places(column.title, places) if each not in taken]:
        column.read_as(meant, "guessed")


def _guess_figure(column: Column, fields: Fields, taken: list[SheetField | None]) -> None:
    """A short form or another word is taken. A misspelling is put forward, so that it is not lost unseen."""
    meant = fields.shortened_to(column.title) or fields.also_called(column.title)
    if free := [each for each in meant if each not in taken]:
        column.read_as(free, "guessed" if all(map(column.is_plainly, free)) else "unclear")
    elif (close := fields.nearest(column.title)) and close.is_number and close not in taken:
        column.choices, column.how = [close], "unclear"


def _named(text: str, columns: list[Column]) -> Column:
    """By its place, as in `column C`, or else by its heading, or else by a bare `C`."""
    for spellings in zip(*((c.place, c.title, c.place.partition(" ")[2]) for c in columns), strict=True):
        found = [c for c, spelling in zip(columns, spellings, strict=True) if names.same(text, [spelling])]
        if len(found) > 1:
            places = listed((f"`{column.place}`" for column in found), "or")
            raise Refusal(f"more than one heading is {names.quoted(text)}: write {places}")
        if found:
            return found[0]
    headings = (column.title for column in columns if column.title)
    raise Refusal(f"there is no heading {names.quoted(text)}{names.suggestion(text, headings)}")


def _correct(column: Column, meaning: str, fields: Fields) -> None:
    if meaning == LEAVE_OUT:
        column.how = "left out"
    elif choices := [field] if (field := fields.at(meaning)) else fields.called(meaning):
        column.read_as(choices, "chosen")
    else:
        close = fields.nearest(meaning)
        advice = f"did you mean '{close}'?" if close else f"`{LEAVE_OUT}` leaves {column.place} out"
        raise Refusal(f"a sheet has no field {names.quoted(meaning)}; {advice}")
