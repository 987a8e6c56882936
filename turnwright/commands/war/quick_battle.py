"""Opening a battle and letting doctrine play it out, in one command."""

from collections.abc import Sequence

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Progress, Result, silently
from turnwright.commands.views import state
from turnwright.commands.war import aftermath, battles, engage
from turnwright.commands.war.campaign import Named


class FoughtOut(engage.Engaged, aftermath.BattleResult):
    pass


@command(Permission.GM, for_turn=True, atomic=False)
def engage_and_fight(
    grant: Grant,
    game: str,
    place: str | None,
    forces: Sequence[Named] = (),
    name: str | None = None,
    file: Source | None = None,
    seed: str | None = None,
    progress: Progress = silently,
) -> Result[FoughtOut]:
    """The result is given for the GM to read, and is not yet settled."""
    opened = engage.engage.using(grant, game, place, forces, name, file, seed)
    battle = opened.data["battle"]
    if not state.show_game.using(grant, battle).data.get("ended"):  # one taken up after a rewind may be over
        battles.fight_out.using(grant, battle, progress)
    fought = aftermath.result.using(grant, game, battle)
    return Result(
        {**opened.data, **fought.data}, fought.document, warnings=[*opened.warnings, *fought.warnings]
    )
