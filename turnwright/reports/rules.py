"""The rulebook as a manual: each rule with its origin and its settings."""

from collections.abc import Iterator, Mapping
from typing import Any

from turnwright.common.toml_writing import as_key, as_toml
from turnwright.projections.settings import overlaps, settings_in, with_house_rules
from turnwright.projections.view import AnyView
from turnwright.reports.model import Block, Document, Facts, Paragraph, Section, Table

_ORIGINS = (
    "A rule marked [source] is the published game's. A [ruling] fills a gap in it. A [house rule] has a "
    "setting that this game has changed. The GM changes one with `set KEY = VALUE: REASON`."
)


def rules_view(view: AnyView) -> dict[str, Any]:
    rules = view.rules
    return {
        "system": rules.system,
        "title": rules.title,
        "credit": rules.credit,
        "rules": {
            name: {
                "origin": view.origin(name),
                "text": rule.text,
                "settings": rule.settings,
                "changed": view.altered(name),
            }
            for name, rule in rules.rule.items()
        },
        "settings": dict(settings_in(_data(view))),
    }


def manual(view: AnyView, *added: Section) -> Document:
    """`added` tells of what the game has besides the rulebook's rules."""
    data, rules = _data(view), view.rules
    settings = dict(settings_in(data))
    sections = [
        Section(
            f"{name} [{view.origin(name)}]",
            [Paragraph(rule.text), *_settings(data, settings, rule.settings, view.altered(name))],
        )
        for name, rule in rules.rule.items()
    ]
    return Document(f"The rules of {rules.title}", [Paragraph(_ORIGINS), *added, *sections], rules.credit)


def _data(view: AnyView) -> dict[str, Any]:
    return with_house_rules(view.world.rulebook, view.world.house_rules)


def _settings(
    data: Mapping[str, Any], settings: Mapping[str, Any], keys: tuple[str, ...], altered: list[str]
) -> Iterator[Block]:
    def mark(key: str) -> str:
        return " [house rule]" if any(overlaps(key, other) for other in altered) else ""

    catalogues = [key for key in keys if key in data and all(isinstance(v, dict) for v in data[key].values())]
    own = [key for key in keys if key not in catalogues]
    yield Facts(
        [
            (key, as_toml(value) + mark(key))
            for key, value in settings.items()
            if any(overlaps(key, k) for k in own)
        ]
    )
    for key in catalogues:
        rows = [
            [
                name + (mark(as_key([key, name])) or (" [ruling]" if entry.get("ruling", False) else "")),
                _entry(entry),
            ]
            for name, entry in data[key].items()
        ]
        yield Table([key, ""], rows)


def _entry(entry: Mapping[str, Any]) -> str:
    """An entry's words, then its figures, then a line for each row of any chart."""
    shown = {key: value for key, value in entry.items() if key not in ("text", "note", "ruling")}
    charts = {
        key: value
        for key, value in shown.items()
        if isinstance(value, list) and value and isinstance(value[0], list)
    }
    figures = ", ".join(f"{key} = {as_toml(value)}" for key, value in shown.items() if key not in charts)
    rows = [
        f"{key}: {' | '.join(str(cell) for cell in row if cell != '')}"
        for key, chart in charts.items()
        for row in chart
    ]
    return "\n".join(filter(None, [entry.get("text"), entry.get("note"), figures, *rows]))
