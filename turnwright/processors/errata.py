"""Bringing a game under way to the corrected rulings of its system's rulebook."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from importlib.resources.abc import Traversable
from typing import Any

from msgspec import field

from turnwright.common.frozen import Frozen
from turnwright.common.toml_writing import as_key, as_toml
from turnwright.events.revision import RulingsCorrected
from turnwright.projections.settings import differences, overlaps, parsed, settings_in
from turnwright.projections.state import World

Table = dict[str, Any]


class Errata(Frozen, dict=True):
    """A game takes these corrections if its own copy of the rulebook has a lower `revision`."""

    rulebook: Traversable
    superseded: Traversable  # the corrected tables and paragraphs, as they were before
    summary: str  # for the players
    # For a table whose entries must each be in another, such as a row for each unit type: that other's name.
    keyed_by: Mapping[tuple[str, str], str] = field(default_factory=dict)

    def are_due(self, world: World) -> bool:
        return _revision(world.rulebook) < self._latest

    @cached_property
    def _latest(self) -> int:
        return _revision(self.rulebook.read_text(encoding="utf-8"))

    def applied_to(self, world: World) -> RulingsCorrected:
        """House rules lie over the rulebook as before, and the GM's edits to its file are kept in it."""
        published = self.rulebook.read_text(encoding="utf-8")
        own, new = parsed(world.rulebook).data, parsed(published).data
        old = parsed(self.superseded.read_text(encoding="utf-8")).data
        tables = [name for name in old if name in own and name != "rule"]
        data = own | {name: _merged(old[name], own[name], new[name]) for name in tables}
        data["rule"] = _paragraphs(old.get("rule", {}), own["rule"], new["rule"], tables)
        data["revision"] = new["revision"]
        for (name, part), other in self.keyed_by.items():
            if name in tables:
                data[name][part] = {key: row for key, row in data[name][part].items() if key in data[other]}
        text = _written(data)

        def is_corrected(key: str) -> bool:
            return any(overlaps(key, name) for name in tables)

        present = dict(settings_in(data))
        kept = [key for key in differences(text, published) if is_corrected(key) and key in present]
        edited = [*(key for key in world.edited if not is_corrected(key)), *kept]
        kept += (key for key in world.house_rules if is_corrected(key) and key not in kept)
        return RulingsCorrected(text, self.summary, tuple(edited), tuple(kept))


@lru_cache(maxsize=64)
def _revision(rulebook: str) -> int:
    return int(parsed(rulebook).data.get("revision", 0))


def _merged(old: Table, own: Table, new: Table) -> Table:
    """The new table, with whatever the game's own has changed in the old one, added or taken out."""
    merged = {key: value for key, value in new.items() if key in own or key not in old}
    for key, value in own.items():
        if isinstance(value, dict) and isinstance(new.get(key), dict):
            merged[key] = _merged(old.get(key, {}), value, new[key])
        elif value != old.get(key):
            merged[key] = value
    return merged


def _paragraphs(old: Table, own: Table, new: Table, tables: list[str]) -> Table:
    """Today's words for the rules on the corrected tables, unless the GM has written others."""
    kept = {name: rule for name, rule in own.items() if rule != old.get(name)}
    today = {
        name: kept.get(name, rule)
        for name, rule in new.items()
        if name in own or any(overlaps(key, table) for key in rule.get("settings", ()) for table in tables)
    }
    return today | kept


def _written(data: Table) -> str:
    lines = [
        f"{as_key([key])} = {as_toml(value)}" for key, value in data.items() if not isinstance(value, dict)
    ]
    for name, table in data.items():
        if isinstance(table, dict):
            lines += ["", f"[{as_key([name])}]"]
            lines += (f"{as_key([key])} = {as_toml(value)}" for key, value in table.items())
    return "\n".join([*lines, ""])
