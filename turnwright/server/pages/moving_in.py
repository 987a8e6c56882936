"""The page that takes a GM's spreadsheet."""

from fastapi import APIRouter, Response

from turnwright.commands.founding.moving_in import sheet_fields
from turnwright.common import limits
from turnwright.server.pages.layout import game_page
from turnwright.server.pages.seats import GM

router = APIRouter(prefix="/games/{game}")


@router.get("/move-in")
def move_in_page(seat: GM) -> Response:
    figures = [str(field) for field in sheet_fields(seat.overview.context).all if field.is_number]
    return game_page(seat, "founding/move_in.html", figures=figures, most_bytes=limits.FILE_BYTES)
