"""A game's end and its standings, as fields of `show` and as sections of reports."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import TypedDict

from turnwright.campaign.display import AnyDisplay, Position, ShowFields
from turnwright.campaign.ending.state import Ending, ranks_by
from turnwright.common.numbers import figure
from turnwright.projections.state import World
from turnwright.projections.view import AnyView
from turnwright.reports.model import Facts, Paragraph, Section, Table, without_empty_columns

_THE_END, _RANKINGS, _FINAL_STANDINGS = "The end", "Rankings", "Final standings"
STANDINGS_TITLES = (_THE_END, _RANKINGS, _FINAL_STANDINGS)  # of the sections that this adds to a bulletin


class Standing(TypedDict):
    rank: int
    power: str
    score: Decimal | None  # None where the reader may not know it
    moved: int  # the ranks that it has gained since the last turn opened


def standings(scores: Mapping[str, Decimal], world: World, with_scores: bool) -> list[Standing]:
    earlier = Ending.of(world).earlier_ranks
    return [
        {
            "rank": rank,
            "power": name,
            "score": scores[name] if with_scores else None,
            "moved": earlier.get(name, rank) - rank,
        }
        for name, rank in ranks_by(scores).items()
    ]


def standings_section(listing: list[Standing], world: World) -> Section:
    rows = [
        [
            str(each["rank"]),
            each["power"],
            "" if each["score"] is None else figure(each["score"]),
            _movement(each["moved"]),
        ]
        for each in listing
    ]
    bold = [index for index, each in enumerate(listing) if each["power"] in Ending.of(world).winners]
    table = Table(["Rank", "Power", "Score", "Moved"], rows, numeric=(0, 2), bold=bold)
    return Section(_FINAL_STANDINGS if world.ended else _RANKINGS, [without_empty_columns(table)])


def _movement(ranks: int) -> str:
    if not ranks:
        return ""
    return f"up {ranks}" if ranks > 0 else f"down {-ranks}"


def _world_fields(view: AnyView) -> ShowFields:
    ending = Ending.of(view.world)
    return {
        "ended": bool(view.world.ended),
        "winners": list(ending.winners),
        "eliminated": dict(ending.eliminated),
    }


def _world_sections(view: AnyView) -> Iterator[Section]:
    yield Section(_THE_END, [Paragraph(view.world.ended)])
    yield Section("Eliminated", [Facts(list(Ending.of(view.world).eliminated.items()))])


DISPLAY = AnyDisplay(position=Position.PROJECTS, world_fields=_world_fields, world_sections=_world_sections)
