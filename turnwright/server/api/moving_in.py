"""Bringing a game's powers in from a spreadsheet."""

from dataclasses import replace
from typing import Literal

from fastapi import Response
from pydantic import Base64Bytes, Field

from turnwright.commands import moving_in
from turnwright.commands.answer import Answer, said
from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.reports.model import Section
from turnwright.server.api.acting import Act
from turnwright.server.api.bodies import Body, Line
from turnwright.server.api.replies import reply, routes
from turnwright.server.seats import GM
from turnwright.store import Store

router = routes("moving in")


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

    def move_in(self, store: Store, game: str, adopt: bool) -> Answer:
        guidance = moving_in.Guidance(
            list(self.columns.items()), self.tab, self.by, self.decimal, self.keep, self.encoding
        )
        return moving_in.move_in(store, game, self.name, self.file, guidance, adopt)


@router.post("/move-in/preview")
def preview_move_in(body: Spreadsheet, seat: GM) -> Response:
    """How the file is read, and all that is wrong with it. Records nothing."""
    answer, request = body.move_in(seat.store, seat.game, adopt=False), seat.visit.request
    if request.query_params.get("format") == "fragment":  # the page lays out the headings and faults itself
        sections = (block for block in answer.document.blocks if isinstance(block, Section))
        shown = said(*(section for section in sections if section.title != moving_in.HEADINGS))
        answer = replace(answer, document=shown, self_explanatory=True)
    return reply(request, answer)


@router.post("/move-in")
def move_in(body: Spreadsheet, seat: GM, act: Act) -> Response:
    """Every nation in the file joins, or none does."""

    def command(store: Store) -> Answer:
        answer = body.move_in(store, seat.game, adopt=True)
        if answer.problems:
            raise Refusal(*answer.problems)
        return replace(answer, self_explanatory=True)

    return act(command)
