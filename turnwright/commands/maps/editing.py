"""The GM's changes to the map's places, borders and owners."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TypedDict

from turnwright.campaign.map.events import MapEdited, OwnersPainted
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command
from turnwright.commands.inputs import checked_reason
from turnwright.commands.maps.scenes import check_is_campaign, snapshot_at
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named
from turnwright.commands.results import Result, untitled
from turnwright.common.problems import require
from turnwright.common.versions import check_version
from turnwright.game import playing, reading
from turnwright.maps.editing import Edit, describe
from turnwright.reports.model import Bullets, Item

if TYPE_CHECKING:
    from turnwright.store import Store


class MapChanged(TypedDict):
    game: str
    changes: list[str]
    version: str


@command(Permission.GM, for_turn=True)
def edit(
    grant: Grant,
    game: str,
    edits: Sequence[Edit] = (),
    owners: Mapping[str, str | None] | None = None,
    reason: str = "",
    version: str | None = None,
) -> Result[MapChanged]:
    """All is done or nothing. Owners are painted last, so their places go by their new names."""
    require(edits or owners, "say what is to be changed")
    reason = checked_reason(reason, "give a reason") if reason.strip() else ""
    check_map_seen(grant.store, game, version)
    with playing(grant.store, game, this_turn=True) as played:
        if edits:
            played.play(MapEdited(tuple(edits), reason))
        if owners:
            owners = {place: owner and power_named(owner, played.context) for place, owner in owners.items()}
            played.play(OwnersPainted(dict(owners), reason))
    with reading(grant.store, game) as history:
        now = snapshot_at(history, None, None)
    painted = (f"{place} is held by {owner or 'nobody'}." for place, owner in (owners or {}).items())
    changes = [*map(describe, edits), *painted]
    data: MapChanged = {"game": history.name, "changes": changes, "version": now.version}
    return Result(data, untitled(Bullets(list(map(Item, changes))), "Recorded."))


def check_map_seen(store: "Store", game: str, version: str | None) -> None:
    with reading(store, game) as history:
        check_is_campaign(history)
        if version is not None:
            why = "the map has changed since you looked, so nothing was done"
            check_version(version, snapshot_at(history, None, None).version, why)
