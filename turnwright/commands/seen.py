"""Checks that a GM's ruling was written with the rulings and the rules as they are now."""

from turnwright.commands import rulebooks
from turnwright.commands.answer import Answer, said
from turnwright.commands.workshop import amend
from turnwright.common.toml_writing import as_toml
from turnwright.common.versions import check_version, version_of
from turnwright.events.rulings import RulingsGiven
from turnwright.game import reading
from turnwright.reports.model import Code
from turnwright.store import Store


def rulings(store: Store, game: str) -> Answer:
    """The GM's orders of the open turn, as they were typed."""
    with reading(store, game) as history:
        entries = history.entries(kinds=["rulings_given"], turn=history.place.turn)
        given = [entry.event.text for entry in entries if isinstance(entry.event, RulingsGiven)]
        rules_version = amend.version_of(history.view(""))
    data = {"rulings": given, "version": version_of(given), "rules_version": rules_version}
    return Answer(data, said(*map(Code, given)))


def check_rulings_seen(store: Store, game: str, version: str | None, text: str) -> None:
    """One draft may be open on two devices, and must not be carried out on both."""
    if version is not None:
        now = rulings(store, game).data
        why = "other rulings have been carried out since you looked, so nothing was done"
        check_version(version, now["version"], why, text=text, rulings=now["rulings"])


def check_rules_seen(store: Store, game: str, version: str | None, key: str) -> None:
    if version is None:
        return
    with reading(store, game) as history:
        table = history.table()
    why = "the rules have changed since you looked, so nothing was done"
    if key in (settings := rulebooks.rules(table).data["settings"]):
        why += f"; {key} is now {as_toml(settings[key])}"
    check_version(version, amend.version_of(table), why)
