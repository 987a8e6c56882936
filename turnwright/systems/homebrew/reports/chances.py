"""How likely each result of an event table is, where the dice alone decide it."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

from turnwright.common.dice_pools import Pool
from turnwright.formulas import Formula
from turnwright.formulas.syntax import Chain, Node, Throw

_MOST_FACES = 300  # on all the dice together
_MOST_THROWS = 2_000  # of dice that are kept or dropped, where each throw is tried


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
        if isinstance(term, Throw) and (faces := faces + term.pool.number * term.pool.sides) > _MOST_FACES:
            return None
        if not (parts := _parts(term.pool) if isinstance(term, Throw) else [Counter([term])]):
            return None
        for part in parts:
            before, ways = ways, Counter()
            for (total, count), (value, times) in product(before.items(), part.items()):
                ways[total + value if sign == "+" else total - value] += count * times
    return {total: Fraction(count, ways.total()) for total, count in ways.items()}


def _parts(pool: Pool) -> list[Counter[Fraction]]:
    """Independent parts that add up to the pool, each with its ways to come out. None, if too many."""
    if pool.explode or pool.reroll:
        return []
    part, times = (pool, 1) if pool.select else (replace(pool, number=1), pool.number)
    if part.sides**part.number > _MOST_THROWS:
        return []
    throws = product(range(1, part.sides + 1), repeat=part.number)
    return [Counter(Fraction(part.total(faces)) for faces in throws)] * times
