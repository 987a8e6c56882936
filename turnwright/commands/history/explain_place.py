"""Why a place has its owner."""

from typing import TypedDict

from turnwright.audit.explain import Link
from turnwright.audit.ownership import trace_owner
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.state import owners_of
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.history.explain import reasons
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import viewer_named
from turnwright.commands.results import Result
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.game import reading
from turnwright.reports.model import Block, Document, Paragraph, Table


class PlaceExplanation(TypedDict):
    game: str
    place: str
    event: int
    owner: str | None
    steps: list[Link]


@query(Permission.PLAYER_OR_GM, opens=True)
def explain_place(grant: Grant, game: str, place: str, at: str | None = None) -> Result[PlaceExplanation]:
    with reading(grant.store, game) as history:
        seq = history.point(at, grant.viewer)
        view = history.context(seq)
        chart = chart_of(view)
        if not chart.match(place) and (power := names.find(place, view.world.roster)):
            raise Refusal(f"say which field of {power} to explain, such as its stock")
        place = chart.find(place)
        steps = trace_owner(history, place, seq, viewer_named(grant.viewer, view))
    owner = owners_of(view.world).get(place)
    rows = [[each.turn, str(each.event), each.after or "no one", "\n".join(reasons(each))] for each in steps]
    block: Block = Table(["Turn", "Event", "Owner", "Why"], rows, numeric=(1,))
    document = Document(
        f"{place} is held by {owner or 'no one'}",
        [block if steps else Paragraph("It has never been held.")],
        f"{history.name} at event {seq}, with {view.turn} open",
    )
    return Result(
        {"game": history.name, "place": place, "event": seq, "owner": owner, "steps": steps}, document
    )
