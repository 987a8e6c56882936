"""The ratings that only the GM knows: moving them in from a spreadsheet, and modifying them."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.structs import field_key
from turnwright.common.wording import label
from turnwright.events.base import Cause, because
from turnwright.events.moving_in import SecretsMovedIn
from turnwright.processors.table import Events
from turnwright.processors.turn import check_joined
from turnwright.systems.homebrew.processors.figures import add, check_limits
from turnwright.systems.homebrew.rulebook import Rules
from turnwright.systems.homebrew.state import HomeTable, Screen, held

INPUTS = Registry("given")


def secret_at(rules: Rules, field: Sequence[str]) -> str | None:
    """The secret rating that a field of a sheet names, if it does."""
    path = rules.paths.get(field_key(field[-1]), "")
    return path if list(field[:-1]) == ["ratings"] and path.startswith("secret.") else None


@INPUTS.on
def move_in(given: SecretsMovedIn, table: HomeTable) -> Events:
    """All are entered before any is checked, since one may be the limit of another."""
    check_joined(given.name, table)
    desk = Screen(secrets={given.name: {}})  # only this changes, and copying every power would be slow
    for path in table.rules.group("secret"):
        desk.secrets[given.name][path] = held(table[given.name], path, table)
    trial = table.engine.table(replace(table.state, desk=desk))
    outcomes = list(trial.apply(because(Cause("sheet", ""), _entered(given, trial))))
    for path, value in given.figures.items():
        try:
            check_limits(trial[given.name], path, value, trial)
        except Refusal as refusal:
            raise Refusal(f"{label(path)}: {refusal}") from None
    yield given
    yield from outcomes


def _entered(given: SecretsMovedIn, table: HomeTable) -> Events:
    realm = table[given.name]
    for path, value in given.figures.items():
        yield from add(realm, path, value - held(realm, path, table), "Opening figure", table)
