"""Whether a formula's sum over many cases can be had from the average case."""

from collections.abc import Iterator

from turnwright.formulas.syntax import Call, Chain, Formula, Node, Reference, Table


def is_linear_in(function: str, formula: Formula) -> bool:
    """Whether it has no dice, and only adds up multiples of what the function gives."""
    return not formula.rolls and _degree(function, formula.tree) <= 1


def _degree(function: str, node: Node) -> int:
    """0 if the function is not in it, 1 if it is linear in that, and otherwise more."""
    match node:
        case Reference():
            return int(node.function == function)
        case Call():
            return 2 if any(_degree(function, each) for each in _arguments(node)) else 0
        case Chain():
            operands = [("", node.first), *node.rest]
            signs = {sign for sign, _ in node.rest}
            degrees = [_degree(function, each) * (2 if sign == "/" else 1) for sign, each in operands]
            if signs <= {"+", "-"}:
                return max(degrees)
            return sum(degrees) if signs <= {"*", "/"} else 2 * max(degrees)
    return 0


def _arguments(call: Call) -> Iterator[Node]:
    for part in call.parts:
        if isinstance(part, Table):
            yield from (cell for row in part.rows for cell in row)
        elif part is not None:
            yield part
