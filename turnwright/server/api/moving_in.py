"""Bringing a game's powers in from a spreadsheet."""

from dataclasses import replace
from typing import Literal

from pydantic import Base64Bytes, Field

from turnwright.commands.actors import Actor
from turnwright.commands.founding import moving_in
from turnwright.commands.results import AnyResult, untitled
from turnwright.common import limits
from turnwright.reports.model import Section
from turnwright.server.api.bodies import Body, GameName, Line
from turnwright.server.api.replies import wants_fragment, without_notes
from turnwright.server.api.routing import Routes
from turnwright.server.context import RequestContext

routes = Routes("moving in")


class Spreadsheet(Body):
    file: Base64Bytes = Field(description="A CSV, xlsx, ods or xls file, in Base64.")
    name: Line = Field("the spreadsheet", description="What messages call the file.")
    columns: dict[Line, Line] = Field(
        default_factory=dict,
        max_length=limits.COLUMNS,
        description="Corrections: for a heading or its `place`, a field, or `-` to leave it out.",
    )
    tab: Line | None = None
    by: Literal["row", "column"] | None = Field(None, description="What a nation is.")
    decimal: Literal[".", ","] | None = None
    keep: list[Line] = Field(
        default_factory=list,
        max_length=limits.POWERS,
        description="Nations that join though they are hidden, or look like totals.",
    )
    encoding: Line | None = Field(None, description="A text file's encoding, such as `windows-1251`.")

    def options(self) -> moving_in.ReadingOptions:
        return moving_in.ReadingOptions(
            list(self.columns.items()), self.tab, self.by, self.decimal, self.keep, self.encoding
        )


def _without_headings(context: RequestContext, result: AnyResult) -> AnyResult:
    """The page lays out the headings and the faults itself."""
    if not wants_fragment(context.request):
        return result
    sections = (block for block in result.document.blocks if isinstance(block, Section))
    shown = untitled(*(section for section in sections if section.title != moving_in.HEADINGS))
    return replace(result, document=shown, self_explanatory=True)


@routes.post("/move-in/preview", moving_in.preview, present=_without_headings)
def preview_move_in(actor: Actor, game: GameName, body: Spreadsheet) -> AnyResult:
    """How the file is read, and all that is wrong with it. Records nothing."""
    return moving_in.preview(actor, game, body.name, body.file, body.options())


@routes.post("/move-in", moving_in.move_in, present=without_notes)
def move_in(actor: Actor, game: GameName, body: Spreadsheet) -> AnyResult:
    """Every nation in the file joins, or none does."""
    return moving_in.move_in(actor, game, body.name, body.file, body.options())
