"""The argument types that all campaigns share, such as a power, a stock or an amount."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from turnwright.common import names
from turnwright.common.numbers import exact, figure, read_number, signed
from turnwright.common.patterns import regex
from turnwright.common.power_names import PowerNames
from turnwright.common.problems import Refusal
from turnwright.common.wording import goods, label, listed
from turnwright.orders import amounts
from turnwright.orders.arguments import NAME, NUMBER, TEXT, ArgumentType, Lookup, literal
from turnwright.processors.context import AnyContext, GameContext
from turnwright.projections.rulebook import R
from turnwright.projections.state import P, Power, W

Found = Mapping[str, Any]
Stocks = tuple[tuple[str, tuple[str, ...]], ...]  # each with the other words for it

EVERYONE = "everyone"  # in a ruling, each power in play

_BETWEEN_NAMES = regex(r"(,? and |, )", re.IGNORECASE)

AMOUNT: ArgumentType[Any] = ArgumentType(literal(amounts.read_whole), amounts.AMOUNT, show=figure)
PROSE: ArgumentType[Any] = ArgumentType(lambda text, *_: text, TEXT, open=True, prose=True)


def owner(context: GameContext[W, P, R], found: Found) -> P:
    """The power whose things the line names."""
    return power_called(context, found.get("power"))


def power_called(context: GameContext[W, P, R], name: str | None) -> P:
    if name is None:
        raise Refusal("the power is not known")
    return context[name]


def owned(
    known: Callable[[P, GameContext[W, P, R]], Iterable[str]],
) -> Callable[[GameContext[W, P, R], Found], Iterable[str]]:
    """Choices among a power's own things. There are none until the line has named the power."""
    return lambda context, found: known(owner(context, found), context) if "power" in found else ()


def one_of(
    what: str, known: Callable[[P, GameContext[W, P, R]], Iterable[str]], hint: str = ""
) -> ArgumentType[GameContext[W, P, R]]:
    """An argument that names one of a power's own things."""
    lookup = Lookup[GameContext[W, P, R], tuple[str, ...]](
        lambda context, power: tuple(known(power_called(context, power), context)),
        lambda text, own: names.choose(text, own, what, hint),
    )
    return ArgumentType(lookup, choices=owned(known))


def read_list(text: str, known: Collection[str], choose: Callable[[str], str]) -> tuple[str, ...]:
    """Names between commas and `and`. A name may itself hold those, so the longest that fits goes first."""
    pieces, found = _BETWEEN_NAMES.split(text), []
    while pieces:
        ends = range(len(pieces), 0, -2)
        end = next((end for end in ends if names.same("".join(pieces[:end]), known)), 1)
        found.append(choose("".join(pieces[:end])))
        del pieces[: end + 1]
    return tuple(dict.fromkeys(found))


def several_of(
    what: str, known: Callable[[P, GameContext[W, P, R]], Iterable[str]]
) -> ArgumentType[GameContext[W, P, R]]:
    """An argument that lists some of a power's own things."""

    def read(text: str, context: GameContext[W, P, R], found: Found) -> tuple[str, ...]:
        own = list(known(owner(context, found), context))
        return read_list(text, own, lambda name: names.choose(name, own, what))

    return ArgumentType(read, r"[^:]+", show=listed, choices=owned(known))


def all_powers(context: AnyContext, _: Found) -> Iterable[str]:
    return context.world.roster


def _stocks(context: AnyContext, _: object) -> list[str]:
    return [label(stock) for stock in context.rules.stocks]


def read_power(text: str, context: AnyContext, found: Found) -> str:
    """A power, by its name, its short name or a nickname."""
    own = found.get("power")
    return context.power_names(own).choose(text, other_than=own)


def other_power(what: str, first: bool = False) -> ArgumentType[Any]:
    """The argument type for the second of two powers, which must differ from the first."""

    def read(text: str, context: AnyContext, found: Found) -> str:
        name = read_power(text, context, found)
        if name == found.get("power"):
            raise Refusal(f"a {what} is between two different powers")
        return name

    return ArgumentType(read, first=first, choices=all_powers)


def new_name(what: str) -> ArgumentType[Any]:
    """The argument type for a name that need not exist yet. Double quotes around it are dropped."""

    def read(text: str, *_: object) -> str:
        inner = re.fullmatch(r'["“„](.+)["”“]', text)
        return names.checked(inner[1] if inner and not re.search('["“”]', inner[1]) else text, what)

    return ArgumentType(read, rf'(?!["“„][^"“”]*$){NAME}', open=True)


def stocks_in(context: AnyContext) -> Stocks:
    return tuple(context.rules.stocks.items())


def stock_words(context: AnyContext) -> Mapping[str, str]:
    """Each word for a stock, with the stock that it means."""
    return _words_for(stocks_in(context))


@lru_cache(maxsize=64)
def _words_for(stocks: Stocks) -> Mapping[str, str]:
    return {word: stock for stock, others in stocks for word in (label(stock), *others)}


def read_stock(text: str, context: AnyContext, _: Found | None = None) -> str:
    return find_stock(text, stocks_in(context))


def find_stock(text: str, stocks: Stocks) -> str:
    words = _words_for(stocks)
    if (word := names.find(text.replace("_", " "), words)) is None:
        if re.search(r"(?:,| and|\+) ?\d", text):
            raise Refusal("write one stock to a line")
        raise names.unknown(text, [label(stock) for stock, _ in stocks], "stock")
    return words[word]


def fields_called(text: str, power: Power) -> list[str]:
    """The figures that a word may mean, a stock first: `ether` is both a stock and a rating."""
    words = _figure_words(power)
    return words[names.choose(text, words, "figure")]


def _figure_words(power: Power) -> dict[str, list[str]]:
    words: dict[str, list[str]] = {}
    for field in sorted(power.figures, key=lambda field: not field.startswith("stock.")):
        for word in dict.fromkeys([names.key(label(field)), field]):
            words.setdefault(word, []).append(field)
    for field in power.figures:
        if "." in field:
            words.setdefault(f"{label(field)} {field.partition('.')[0].removesuffix('s')}", [field])
    return words


class _Recipients(NamedTuple):
    powers: PowerNames
    sender: str | None
    retired: tuple[str, ...]


def _recipients(context: AnyContext, sender: str | None) -> _Recipients:
    roster = context.world.roster
    retired = () if all(roster.values()) else tuple(name for name in roster if not roster[name])
    return _Recipients(context.power_names(sender), sender, retired)


def _recipient(text: str, among: _Recipients) -> str:
    name = among.powers.choose(text, other_than=among.sender)
    if name == among.sender:
        raise Refusal("a power cannot send to itself")
    if name in among.retired:
        raise Refusal(f"{name} is retired")
    return name


def _cost(text: str, context: AnyContext, _: Found) -> dict[str, Decimal]:
    cost: dict[str, Decimal] = {}
    for item in re.split(r"(?<!\d),|, |(?<!hundred)(?<!thousand) and |\+", text):
        if not (parts := re.fullmatch(rf"({amounts.FIGURE}) ?(\D+)", item.strip(), re.IGNORECASE)):
            raise Refusal(
                f"{names.quoted(item.strip())} is no cost: write `action (40 credits): TEXT`, "
                "and begin with `public action` for one that all may see"
            )
        stock = read_stock(parts[2], context)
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


def _holding(text: str, context: AnyContext, found: Found) -> str:
    is_stock = names.find(text, map(label, context.rules.stocks))
    track = None if is_stock else names.find(text, owner(context, found).group("tracks"))
    try:
        return f"tracks.{track}" if track else f"stock.{read_stock(text, context)}"
    except Refusal:
        if names.find(text, owner(context, found).group("ratings")):
            raise Refusal(f"{text} is a rating: change it with `adjust POWER {text} by NUMBER`") from None
        if close := names.nearest(text, owner(context, found).group("tracks")):
            raise Refusal(f"there is no track {names.quoted(text)}; did you mean '{close}'?") from None
        raise


def _figure(text: str, context: AnyContext, found: Found) -> str:
    fields = fields_called(text, owner(context, found))
    field, *others = [each for each in fields if each not in context.rules.derived] or fields
    if others:
        raise Refusal(f"{names.quoted(text)} may mean {field} or {others[0]}: write one of those")
    if field in context.rules.derived:
        raise Refusal(f"{label(field)} follows from other figures, so change those")
    return field


def _change(text: str, *_: object) -> tuple[Decimal, bool]:
    if text[0].isdigit():
        raise Refusal(f"give the change a sign: +{text} or -{text}")
    return _number(text.removesuffix("%").strip()), text.endswith("%")


PLAYER_ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "amount": AMOUNT,
    "text": PROSE,
    "stock": ArgumentType(read_stock, show=label, choices=_stocks),
    "recipient": ArgumentType(Lookup(_recipients, _recipient), choices=all_powers),
    "cost": ArgumentType(_cost, show=goods),
    "standing": ArgumentType(lambda text, *_: text, TEXT, open=True),
}

RULING_ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "amount": AMOUNT,
    "text": PROSE,
    "name": new_name("track or modifier"),
    "power": ArgumentType(
        read_power, first=True, choices=lambda context, _: [*context.world.roster, EVERYONE]
    ),
    "quantity": ArgumentType(_quantity, amounts.FIGURE, show=figure),
    "number": ArgumentType(_number, amounts.FIGURE, show=figure),
    "holding": ArgumentType(
        _holding, show=label, choices=owned(lambda power, context: _stocks(context, power))
    ),
    "figure": ArgumentType(_figure, choices=owned(lambda power, _: _figure_words(power))),
    "rating": one_of("rating", lambda power, _: power.group("ratings")),
    "change": ArgumentType(
        _change, f"{NUMBER}(?: %)?", show=lambda change: signed(change[0]) + ("%" if change[1] else "")
    ),
    "modifier": one_of("modifier", lambda power, _: dict.fromkeys(m.name for m in power.modifiers)),
    "key": ArgumentType(lambda text, *_: text, r"[^:=]+"),
    "value": ArgumentType(lambda text, *_: text, r"""(?:["“][^"”]*["”]|[^:"“])+"""),
    "order": ArgumentType(lambda text, *_: text, r"[^:]+", open=True),
    "action": ArgumentType(lambda text, *_: text, r"\S+/\d+"),
}
