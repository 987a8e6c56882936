"""Whether the store can be read, for whatever watches a server."""

from typing import Literal, TypedDict

from turnwright import __version__
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled


class Health(TypedDict):
    status: Literal["ok"]
    version: str


@query(Permission.ANYONE)
def check_health(grant: Grant) -> Result[Health]:
    """Raises `Unavailable` if the store cannot be read."""
    grant.store.games()
    return Result({"status": "ok", "version": __version__}, untitled())
