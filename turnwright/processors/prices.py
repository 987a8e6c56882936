"""The price that a player wrote after an order, compared with the true one."""

from collections.abc import Iterator

from turnwright.common import names
from turnwright.common.numbers import figure
from turnwright.common.problems import Refusal
from turnwright.common.wording import goods
from turnwright.orders.endings import WrittenPrice
from turnwright.processors.arguments import stock_words
from turnwright.processors.context import AnyContext
from turnwright.processors.order_book import Receipt


def stock_meant(unit: str, context: AnyContext) -> str | None:
    """The stock that a price is in. Its name may be cut short, as in `50c`."""
    words = stock_words(context)
    if word := names.find(unit, words):
        return words[word]
    stocks = {stock for word, stock in words.items() if unit and names.key(word).startswith(names.key(unit))}
    return stocks.pop() if len(stocks) == 1 else None


def check_is_price(written: WrittenPrice, context: AnyContext) -> None:
    """Refuse an ending such as `for 3 turns`, which looks like a price but names no stock."""
    for amount, unit in written.items:
        if unit and not written.bracketed and not stock_meant(unit, context):
            raise Refusal(f"'{figure(amount)} {unit}' is neither a price nor part of the order")


def differences(
    written: WrittenPrice, receipt: Receipt, context: AnyContext, in_prose: bool
) -> Iterator[str]:
    """Warnings where the written price is wrong. After free text, only an amount of a stock is a price."""
    true = receipt.price if receipt.worth is None else receipt.worth
    for amount, unit in written.items:
        stock, wrote = stock_meant(unit, context), f"{figure(amount)} {unit}".strip()
        if in_prose and not stock:
            continue
        if unit and not stock:
            yield f"'{wrote}' is neither a price nor part of the order, and was passed over"
        elif amount not in ([true.get(stock, 0)] if stock else true.values() or [0]):
            hint = " (an action's cost goes before its colon)" if in_prose else ""
            yield f"you wrote {wrote}, but this costs {goods(true) or 'nothing'}{hint}"
