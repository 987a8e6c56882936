"""What may fill the blanks of the orders that all campaigns share."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any

from turnwright.common import names
from turnwright.common.numbers import exact, figure, read_number, signed
from turnwright.common.problems import Refusal
from turnwright.common.wording import goods, label
from turnwright.orders import amounts
from turnwright.orders.grammar import NAME, NUMBER, TEXT, Slot
from turnwright.processors.table import AnyTable
from turnwright.projections.state import Power

Found = Mapping[str, Any]

AMOUNT: Slot[Any] = Slot(lambda text, *_: amounts.read_whole(text), amounts.AMOUNT, show=figure)
PROSE: Slot[Any] = Slot(lambda text, *_: text, TEXT, open=True, prose=True)


def owner(table: Any, found: Found) -> Any:
    """The power whose things the line names."""
    if "power" not in found:
        raise Refusal("the power is not known")
    return table[found["power"]]


def one_of(what: str, known: Callable[[Any, Any], Iterable[str]], hint: str = "") -> Slot[Any]:
    """A slot for the name of something that exists. `known` is given the power and the table."""
    return Slot(lambda text, table, found: names.choose(text, known(owner(table, found), table), what, hint))


def read_power(text: str, table: AnyTable, found: Found) -> str:
    """A power, by its name, its short name or a nickname."""
    own = found.get("power")
    return table.power_names(own).choose(text, other_than=own)


def other_power(what: str, first: bool = False) -> Slot[Any]:
    """A slot for the second of the two powers that something is between."""

    def read(text: str, table: AnyTable, found: Found) -> str:
        name = read_power(text, table, found)
        if name == found.get("power"):
            raise Refusal(f"a {what} is between two different powers")
        return name

    return Slot(read, first=first)


def new_name(what: str) -> Slot[Any]:
    """A slot for a name that need not exist yet. Double quotes around it are not part of it."""

    def read(text: str, *_: object) -> str:
        inner = re.fullmatch(r'["“„](.+)["”“]', text)
        return names.checked(inner[1] if inner and not re.search('["“”]', inner[1]) else text, what)

    return Slot(read, rf'(?!["“„][^"“”]*$){NAME}', open=True)


def stock_words(table: AnyTable) -> dict[str, str]:
    """Each word for a stock, with the stock that it means."""
    stocks = table.rules.stocks
    return {word: stock for stock, others in stocks.items() for word in (label(stock), *others)}


def read_stock(text: str, table: AnyTable, _: Found | None = None) -> str:
    words = stock_words(table)
    if (word := names.find(text.replace("_", " "), words)) is None:
        if re.search(r"(?:,| and|\+) ?\d", text):
            raise Refusal("write one stock to a line")
        raise names.unknown(text, list(map(label, table.rules.stocks)), "stock")
    return words[word]


def fields_called(text: str, power: Power) -> list[str]:
    """The figures that a word may mean, a stock first: `ether` is both a stock and a rating."""
    words: dict[str, list[str]] = {}
    for field in sorted(power.figures, key=lambda field: not field.startswith("stock.")):
        for word in dict.fromkeys([names.key(label(field)), field]):
            words.setdefault(word, []).append(field)
    for field in power.figures:
        if "." in field:
            words.setdefault(f"{label(field)} {field.partition('.')[0].removesuffix('s')}", [field])
    return words[names.choose(text, words, "figure")]


def _recipient(text: str, table: AnyTable, found: Found) -> str:
    name = read_power(text, table, found)
    if name == found["power"]:
        raise Refusal("a power cannot send to itself")
    if not table.world.roster[name]:
        raise Refusal(f"{name} is retired")
    return name


def _cost(text: str, table: AnyTable, _: Found) -> dict[str, Decimal]:
    cost: dict[str, Decimal] = {}
    for item in re.split(r"(?<!\d),|, |(?<!hundred)(?<!thousand) and |\+", text):
        if not (parts := re.fullmatch(rf"({amounts.FIGURE}) ?(\D+)", item.strip(), re.IGNORECASE)):
            raise Refusal(
                f"{names.quoted(item.strip())} is no cost: write `action (40 credits): TEXT`, "
                "and begin with `public action` for one that all may see"
            )
        stock = read_stock(parts[2], table)
        cost[stock] = exact(cost.get(stock, 0) + amounts.read_whole(parts[1]))
    return cost


def _number(text: str, *_: object) -> Decimal:
    if re.fullmatch(r"[-+−–]?[1-9]\d{0,2}\.\d{3}", text):
        raise Refusal(f"{text} may be a fraction or thousands: write {text}0 or {text.replace('.', ',')}")
    return read_number(amounts.in_digits(text))


def _quantity(text: str, *_: object) -> Decimal:
    if (number := _number(text)) <= 0:
        raise Refusal(f"the amount must be above 0, not {text}")
    return number


def _holding(text: str, table: AnyTable, found: Found) -> str:
    is_stock = names.find(text, map(label, table.rules.stocks))
    track = None if is_stock else names.find(text, owner(table, found).group("tracks"))
    try:
        return f"tracks.{track}" if track else f"stock.{read_stock(text, table)}"
    except Refusal:
        if names.find(text, owner(table, found).group("ratings")):
            raise Refusal(f"{text} is a rating: change it with `adjust POWER {text} by NUMBER`") from None
        if close := names.nearest(text, owner(table, found).group("tracks")):
            raise Refusal(f"there is no track {names.quoted(text)}; did you mean '{close}'?") from None
        raise


def _figure(text: str, table: AnyTable, found: Found) -> str:
    fields = fields_called(text, owner(table, found))
    field, *others = [each for each in fields if each not in table.rules.derived] or fields
    if others:
        raise Refusal(f"{names.quoted(text)} may mean {field} or {others[0]}: write one of those")
    if field in table.rules.derived:
        raise Refusal(f"{label(field)} follows from other figures, so change those")
    return field


def _change(text: str, *_: object) -> tuple[Decimal, bool]:
    if text[0].isdigit():
        raise Refusal(f"give the change a sign: +{text} or -{text}")
    return _number(text.removesuffix("%").strip()), text.endswith("%")


PLAYER_SLOTS: dict[str, Slot[Any]] = {
    "amount": AMOUNT,
    "text": PROSE,
    "stock": Slot(read_stock, show=label),
    "recipient": Slot(_recipient),
    "cost": Slot(_cost, show=goods),
    "standing": Slot(lambda text, *_: text, TEXT, open=True),
    "project": one_of(
        "project for", lambda power, _: dict.fromkeys(p.plan.design for p in power.projects.values())
    ),
}

GM_SLOTS: dict[str, Slot[Any]] = {
    "amount": AMOUNT,
    "text": PROSE,
    "name": new_name("track or modifier"),
    "power": Slot(read_power, first=True),
    "quantity": Slot(_quantity, amounts.FIGURE, show=figure),
    "number": Slot(_number, amounts.FIGURE, show=figure),
    "holding": Slot(_holding, show=label),
    "figure": Slot(_figure),
    "rating": one_of("rating", lambda power, _: power.group("ratings")),
    "change": Slot(_change, f"{NUMBER}(?: %)?", show=lambda change: signed(change[0]) + "%" * change[1]),
    "modifier": one_of("modifier", lambda power, _: dict.fromkeys(m.name for m in power.modifiers)),
    "key": Slot(lambda text, *_: text, r"[^:=]+"),
    "value": Slot(lambda text, *_: text, r"""(?:["“][^"”]*["”]|[^:"“])+"""),
    "order": Slot(lambda text, *_: text, r"[^:]+", open=True),
    "action": Slot(lambda text, *_: text, r"\S+/\d+"),
}
