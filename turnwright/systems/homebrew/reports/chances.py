"""How likely each result of an event table is, where the dice alone decide it."""

from collections import Counter
from fractions import Fraction

from turnwright.systems.homebrew.formulas import Formula
from turnwright.systems.homebrew.formulas.syntax import Chain, Node, Throw

_MOST_FACES = 300  # on all the dice together


def chances(formula: Formula) -> dict[Fraction, Fraction] | None:
    """Each total with its chance, if the formula only adds up numbers and a few dice."""
    tree = formula.tree
    terms: list[tuple[str, Node]] = (
        [("+", tree.first), *tree.rest] if isinstance(tree, Chain) else [("+", tree)]
    )
    ways: Counter[Fraction] = Counter([Fraction(0)])
    faces = 0
    for sign, term in terms:
        if sign not in ("+", "-") or not isinstance(term, Fraction | Throw):
            return None
        if isinstance(term, Throw) and (faces := faces + term.dice.number * term.dice.sides) > _MOST_FACES:
            return None
        for die in (
            [range(1, term.dice.sides + 1)] * term.dice.number if isinstance(term, Throw) else [[term]]
        ):
            before, ways = ways, Counter()
            for total, count in before.items():
                for face in die:
                    ways[total + face if sign == "+" else total - face] += count
    return {total: Fraction(count, ways.total()) for total, count in ways.items()}
