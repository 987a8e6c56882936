"""Taking a power out of play, and putting it back."""

from turnwright.campaign.roster.rulings import Restore, Retire
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command
from turnwright.commands.desk import rulings
from turnwright.commands.editor import lines
from turnwright.commands.inputs import Source, checked_reason
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result
from turnwright.orders.writing import Phrase


@command(Permission.GM, for_turn=True)
def set_retired(grant: Grant, game: str, power: str, retired: bool, reason: str) -> Result[rulings.Ruled]:
    """It is recorded as the GM's order, so the log, a rewind and a replay treat it as any other."""
    kind = Retire if retired else Restore
    fields = {"power": power, "reason": checked_reason(reason, "say why, as its players will be told")}
    written = lines.add_ruling.using(grant, game, "", Phrase(kind, kind.forms[0]).usage, fields)
    return rulings.rule.using(grant, game, Source("the order", written.data["line"]))
