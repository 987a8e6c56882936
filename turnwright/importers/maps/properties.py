"""The properties of GeoJSON features, as names, owners, terrain and figures."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from turnwright.common import limits, names
from turnwright.common.problems import Refusal
from turnwright.common.wording import first_few
from turnwright.importers.maps.documents import EXPORT_FULL
from turnwright.importers.maps.naming import valid_name
from turnwright.importers.maps.options import MapOptions
from turnwright.importers.tables.figures import as_amount, parse_figure

Properties = Mapping[str, Any]

_OF_AZGAARS_CELLS = {"biome", "province", "state", "neighbors"}


class Choice(NamedTuple):
    """Which property gives what."""

    name: str | None
    owner: str | None
    terrain: str | None
    figures: dict[str, str]  # by the figure's name
    unused_figures: list[str]


def choose(features: Sequence[Properties], options: MapOptions) -> Choice:
    keys = list(dict.fromkeys(key for each in features for key in each))

    def chosen(wanted: str | None, usual: str) -> str | None:
        return _key(wanted, keys) if wanted else _same(usual, keys)

    name = chosen(options.name_by, "name")
    if name is None:
        _refuse_nameless(features, keys)
    figures: dict[str, str] = {}
    for wanted in options.figures:
        title, _, key = ("", "", wanted) if wanted in keys else wanted.rpartition("=")
        figure = _figure_name(title or key)
        if figures.setdefault(figure, _key(key, keys)) != _key(key, keys):
            raise Refusal(f"two properties would both be the figure {names.quoted(figure)}: rename one")
    if len(figures) > limits.FIGURES:
        raise Refusal(f"that is more than the limit of {limits.FIGURES} figures", code="over_limit")
    numbers = {key for each in features for key, value in each.items() if type(value) in (int, float)}
    unused = [key for key in keys if key in numbers and key not in figures.values()]
    return Choice(
        name, chosen(options.owner_by, "owner"), chosen(options.terrain_by, "terrain"), figures, unused
    )


def text_of(properties: Properties, key: str | None) -> str:
    value = properties.get(key) if key is not None else None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() if type(value) in (str, int, float) else ""


def figure_of(properties: Properties, key: str) -> Decimal:
    """A figure that a feature lacks is 0."""
    value = properties.get(key)
    if value is None or value == "":
        return Decimal(0)
    try:
        return as_amount(
            Decimal(str(value)) if type(value) in (int, float) else parse_figure(str(value), ".")
        )
    except Refusal as refusal:
        raise Refusal(f"its {names.quoted(key)} cannot be a figure: {refusal}") from None


def _same(wanted: str, keys: Sequence[str]) -> str | None:
    return wanted if wanted in keys else names.same(wanted, keys)


def _key(wanted: str, keys: Sequence[str]) -> str:
    if (key := _same(wanted, keys)) is None:
        raise names.unknown(wanted, keys, "property")
    return key


def _refuse_nameless(features: Sequence[Properties], keys: Sequence[str]) -> None:
    """Features with no text at all are let through, to be given provisional names."""
    if _OF_AZGAARS_CELLS.issubset(keys):
        raise Refusal(f"these are the cells of a map by Azgaar's generator, with no names: {EXPORT_FULL}")
    texts = {key for each in features for key, value in each.items() if isinstance(value, str)}
    likely = sorted((key for key in keys if key in texts), key=lambda key: "name" not in key.lower())
    if likely:
        choices = first_few([names.quoted(valid_name(key)) for key in likely])
        raise Refusal(f"the features have no 'name': say with --name-by which of {choices} names them")


def _figure_name(text: str) -> str:
    """A name that a formula can hold: `GDP (est.)` is `gdp_est`."""
    unaccented = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    name = "_".join(re.findall("[a-z0-9]+", unaccented.lower()))
    if not name[:1].isalpha() or len(name) > limits.NAME_LENGTH:
        raise Refusal(f"{names.quoted(text)} cannot name a figure: give it a name, as in people=PROPERTY")
    return name
