"""The chronicle, each nation's public page, and the stories of a turn."""

from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from turnwright.commands.chronicle import chapters, nations, stories
from turnwright.common import limits
from turnwright.common.urls import game_path, segment
from turnwright.server.chronicle import Links
from turnwright.server.pages.layout import Given, game_page
from turnwright.server.pages.seats import GameReader, GameRequest, Onlooker

router = APIRouter(prefix="/games/{game}/chronicle")


@router.get("")
def chronicle_page(seat: Onlooker, turn: Given = None) -> Response:
    if turn is None:
        return _page(seat, "contents")
    return _page(seat, "chapter", chapter=chapters.chapter(seat.actor, seat.game, turn).data)


@router.get("/nations/{power}")
def nation_page(seat: Onlooker) -> Response:
    nation = nations.nation(seat.actor, seat.game, seat.subject).data
    return _page(seat, "nation", nation=nation, most_bytes=limits.FLAG_BYTES)


@router.get("/stories")
def stories_page(seat: GameReader, turn: Given = None) -> Response:
    found = stories.stories(seat.actor, seat.game, turn).data
    return game_page(seat, "chronicle/stories.html", turn=found["turn"], stories=found["stories"])


def _page(seat: GameRequest, name: str, **values: Any) -> Response:
    home = f"{seat.path}/chronicle"
    links = Links(
        contents=home,
        turn=lambda turn: f"{home}?{urlencode({'turn': turn})}",
        nation=lambda power: f"{home}/nations/{segment(power)}",
        flag=lambda power: f"/api{game_path(seat.game, power)}/flag",
    )
    contents = chapters.contents(seat.actor, seat.game).data
    return game_page(
        seat,
        f"chronicle/{name}.html",
        frame="chronicle/served.html",
        link_to=links,
        contents=contents,
        **values,
    )
