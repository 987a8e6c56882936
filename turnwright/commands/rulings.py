"""The open turn's rulings, and the checks that a new one was written with them and the rules in view."""

from typing import TYPE_CHECKING, TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.commands.workshop import amend
from turnwright.common.toml_writing import as_toml
from turnwright.common.versions import check_version, version_of
from turnwright.events.rulings import RulingsGiven
from turnwright.game import reading
from turnwright.history import History
from turnwright.reports.model import Code
from turnwright.reports.rules import rules_view

if TYPE_CHECKING:
    from turnwright.store import Store


class GivenRulings(TypedDict):
    rulings: list[str]
    version: str
    rules_version: str


@query(Permission.GM)
def listing(grant: Grant, game: str) -> Result[GivenRulings]:
    """The GM's orders of the open turn, as they were typed."""
    with reading(grant.store, game) as history:
        given, rules_version = _given(history), amend.version_of(history.view(""))
    data: GivenRulings = {"rulings": given, "version": version_of(given), "rules_version": rules_version}
    return Result(data, untitled(*map(Code, given)))


def check_rulings_seen(store: "Store", game: str, version: str | None, text: str) -> None:
    """One draft may be open on two devices, and must not be carried out on both."""
    if version is not None:
        with reading(store, game) as history:
            given = _given(history)
        why = "other rulings have been carried out since you looked, so nothing was done"
        check_version(version, version_of(given), why, text=text, rulings=given)


def check_rules_seen(store: "Store", game: str, version: str | None, key: str) -> None:
    if version is None:
        return
    with reading(store, game) as history:
        context = history.context()
    why = "the rules have changed since you looked, so nothing was done"
    if key in (settings := rules_view(context)["settings"]):
        why += f"; {key} is now {as_toml(settings[key])}"
    check_version(version, amend.version_of(context), why)


def _given(history: History) -> list[str]:
    entries = history.entries(kinds=["rulings_given"], turn=history.place.turn)
    return [entry.event.text for entry in entries if isinstance(entry.event, RulingsGiven)]
