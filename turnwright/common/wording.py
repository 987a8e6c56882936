"""Counts, lists and the names of fields, as they stand in a sentence."""

from collections.abc import Iterable, Mapping, Sequence

from turnwright.common.numbers import Number, figure

_INITIALS = ("ar", "ats", "ecm", "gm", "hp", "ip", "iuu", "pp")  # words that are spelt in capitals


def counted(number: Number, one: str, many: str = "") -> str:
    return f"{figure(number)} {one if number in (1, -1) else many or one + 's'}"


def sum_in_words(first: int, terms: Mapping[str, int]) -> str:
    """As in "15 + 10 for 2 upgrades - 5 for 1 downgrade". Terms of 0 are left out."""
    rest = (f"{'+' if n > 0 else '-'} {abs(n)} for {why}" for why, n in terms.items() if n)
    return " ".join([str(first), *rest])


def label(field: str) -> str:
    """What a field is called in a sentence: `stock.growth_tokens` is "growth tokens", `stock.ip` is "IP"."""
    group, _, name = field.partition(".")
    if group == "tracks":
        return name
    name = name or group
    return name.upper() if name in _INITIALS else name.replace("_", " ")


def heading(field: str) -> str:
    """What a field is called at the head of a column."""
    words = label(field)
    return words[:1].upper() + words[1:]


def goods(amounts: Mapping[str, Number]) -> str:
    """Amounts by stock, as in "25 credits and 25 IP"."""
    return listed(
        counted(amount, label(stock).removesuffix("s"), label(stock))
        for stock, amount in amounts.items()
        if amount
    )


def listed(items: Iterable[str], last: str = "and") -> str:
    items = list(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def first_few(items: Sequence[str], most: int = 8) -> str:
    """As `listed`, with only a count of those past the first `most`."""
    rest = len(items) - most
    return listed([*items[:most], f"{rest:,} more"] if rest > 0 else items)
