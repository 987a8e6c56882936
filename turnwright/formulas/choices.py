"""Functions that choose among their arguments, and look-ups. Only what is chosen is worked out."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise

from turnwright.formulas.arithmetic import NotFound, Undefined, Value, compare, product

Lazy = Callable[[], Value]
Rows = Sequence[Sequence[Lazy]]


def if_(test: Lazy, then: Lazy, otherwise: Lazy = Fraction) -> Value:
    return then() if test() else otherwise()


def ifs(*parts: Lazy) -> Value:
    for test, then in zip(parts[::2], parts[1::2], strict=True):
        if test():
            return then()
    raise NotFound("no test of IFS holds; end it with TRUE and a value")


def switch(subject: Lazy, *parts: Lazy) -> Value:
    value = subject()
    for case, then in zip(parts[::2], parts[1::2], strict=False):
        if not compare(value, case()):
            return then()
    if len(parts) % 2:
        return parts[-1]()
    raise NotFound("no case of SWITCH fits; end it with a value for all others")


def choose(number: Lazy, *choices: Lazy) -> Value:
    return choices[_place(number(), len(choices), "CHOOSE has no choice")]()


def if_failed(failure: type[Undefined], value: Lazy, otherwise: Lazy = Fraction) -> Value:
    try:
        return value()
    except failure:
        return otherwise()


def has_failed(failure: type[Undefined], value: Lazy) -> bool:
    try:
        value()
    except failure:
        return True
    return False


def lookup(wanted: Lazy, bands: Rows, results: Rows | None = None) -> Value:
    """A lone table is searched along its longer side, as in a spreadsheet."""
    if results is None:
        lines = bands if len(bands[0]) > len(bands) else _turned(bands)
        bands, results = [lines[0]], [lines[-1]]
    return _beside(bands, results)[_band(wanted(), _line(bands))]()


def vlookup(wanted: Lazy, table: Rows, column: Lazy, by_bands: Lazy = lambda: Fraction(1)) -> Value:
    keys = [row[0] for row in table]
    row = table[_band(wanted(), keys) if by_bands() else _nearest(wanted(), keys, 0)]
    return row[_place(column(), len(row), "the table has no column or row")]()


def hlookup(wanted: Lazy, table: Rows, *rest: Lazy) -> Value:
    return vlookup(wanted, _turned(table), *rest)


def xlookup(
    wanted: Lazy, keys: Rows, results: Rows, otherwise: Lazy | None = None, mode: Lazy = Fraction
) -> Value:
    value, side = wanted(), mode()
    if side not in (-1, 0, 1):
        raise Undefined("the mode of XLOOKUP is 0, -1 for the next lower, or 1 for the next higher")
    try:
        place = _nearest(value, _line(keys), int(side))
    except NotFound:
        if otherwise is None:
            raise
        return otherwise()
    return _beside(keys, results)[place]()


def match(wanted: Lazy, keys: Rows, order: Lazy = lambda: Fraction(1)) -> int:
    direction = compare(order(), Fraction(0))
    return 1 + (_band(wanted(), _line(keys), direction) if direction else _nearest(wanted(), _line(keys), 0))


def index(table: Rows, row: Lazy, column: Lazy | None = None) -> Value:
    if column is None:
        cells = _line(table)
        return cells[_place(row(), len(cells), "the list has no entry")]()
    cells = table[_place(row(), len(table), "the table has no row")]
    return cells[_place(column(), len(cells), "the table has no column")]()


def ranked(table: Rows, rank: Lazy, *, largest_first: bool) -> Value:
    values = sorted((cell() for row in table for cell in row), reverse=largest_first)
    return values[_place(rank(), len(values), "the list has no entry")]


def sum_of_products(*tables: Rows) -> Value:
    if len({(len(table), len(table[0])) for table in tables}) > 1:
        raise Undefined("the tables of SUMPRODUCT differ in size")
    factors = zip(*([cell() for row in table for cell in row] for table in tables), strict=True)
    return Fraction(sum(product(*each) for each in factors))


def _band(wanted: Value, keys: Sequence[Lazy], direction: int = 1) -> int:
    """The last band that begins at or before the value. Unsorted bands would give a wrong one."""
    starts = [key() for key in keys]
    if any(compare(first, second) == direction for first, second in pairwise(starts)):
        raise Undefined(f"the bands of its table must {'rise' if direction > 0 else 'fall'} in order")
    reached = sum(compare(start, wanted) != direction for start in starts)
    if not reached:
        raise NotFound("the value that it looks up comes before the table's first band")
    return reached - 1


def _nearest(wanted: Value, keys: Sequence[Lazy], side: int) -> int:
    """The first key that is equal, or else the nearest that is lower (-1) or higher (1)."""
    values = [key() for key in keys]
    places = [place for place, value in enumerate(values) if compare(value, wanted) in (0, side)]
    if not places:
        raise NotFound("the value that it looks up is not in the table")
    return min(places, key=lambda place: abs(values[place] - wanted))


def _place(number: Value, size: int, missing: str) -> int:
    if not 1 <= int(number) <= size:
        raise Undefined(f"{missing} number {int(number)}")
    return int(number) - 1


def _line(table: Rows) -> Sequence[Lazy]:
    if len(table) > 1 and len(table[0]) > 1:
        raise Undefined("it needs one row or one column, and is given a whole table")
    return [cell for row in table for cell in row]


def _beside(keys: Rows, results: Rows) -> Sequence[Lazy]:
    if len(_line(keys)) != len(_line(results)):
        raise Undefined("the two lists of its look-up differ in length")
    return _line(results)


def _turned(table: Rows) -> Rows:
    return list(zip(*table, strict=True))
