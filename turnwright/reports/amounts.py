"""A rulebook's tables of changes, in words."""

from collections.abc import Mapping
from fractions import Fraction

from turnwright.common.wording import label, listed
from turnwright.formulas import Formula
from turnwright.formulas.syntax import Throw


def amounts(changes: Mapping[str, Formula], signs: bool = False) -> str:
    """As in "30 gold and 2d6 grain", or with a longer formula "gold: people * 2; 5 grain"."""
    plain = {name: isinstance(formula.tree, Fraction | Throw) for name, formula in changes.items()}
    parts = [
        f"{'+' if signs and formula.text[0] not in '+-' else ''}{formula} {label(name)}"
        if plain[name]
        else f"{label(name)}: {formula}"
        for name, formula in changes.items()
    ]
    return listed(parts) if all(plain.values()) else "; ".join(parts)
