"""The orders that someone may write, each with its blanks and the names that may fill them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from turnwright.commands.answer import Answer, power_named, said
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.game import reading
from turnwright.orders.forms import Blank, Form, expand, usage
from turnwright.orders.grammar import NUMBER, TEXT, Slot
from turnwright.processors.table import AnyTable, OrderBook
from turnwright.reports.model import Code

if TYPE_CHECKING:
    from turnwright.store import Store

_NO_NAME = "\uffff"


def phrasebook(store: "Store", game: str, power: str | None) -> Answer:
    """A power's orders, from what it may know. With no power, the GM's."""
    with reading(store, game) as history:
        table = history.table()
    if power is None:
        phrases = list(_phrases(table.engine.rulings, table, {}))
    else:
        power = power_named(power, table)
        phrases = list(_phrases(table.engine.orders, table.copy(seen_by=power), {"power": power}))
    return Answer({"phrases": phrases}, said(Code("\n".join(phrase["usage"] for phrase in phrases))))


def _phrases(book: OrderBook, table: AnyTable, given: dict[str, str]) -> Iterator[dict[str, Any]]:
    for kind in book.handlers:
        by_blanks: dict[frozenset[str], Form] = {}
        for pattern in kind.forms:
            forms = expand(pattern)
            if _fields(forms[0]) in by_blanks:  # only another way to say it
                continue
            for form in forms:
                by_blanks.setdefault(_fields(form), form)
            yield {
                "verb": forms[-1].verbs[0],
                "usage": usage(pattern),
                "blanks": [
                    _blank(blank, book, table, given) | {"optional": blank.field not in _fields(forms[-1])}
                    for blank in forms[0].blanks
                ],
                "wordings": [
                    form.fill({field: f"{{{field}}}" for field in _fields(form)})
                    for form in forms
                    if by_blanks[_fields(form)] is form
                ],
            }


def _fields(form: Form) -> frozenset[str]:
    return frozenset(blank.field for blank in form.blanks)


def _blank(blank: Blank, book: OrderBook, table: AnyTable, given: dict[str, str]) -> dict[str, Any]:
    """A blank that takes a new name is offered the old ones, from the slot that its field is named for."""
    slot = book.grammar.slots[blank.slot]
    namesake = book.grammar.slots.get(blank.field, slot)
    choices = _choices(slot, table, given) or _choices(namesake, table, given)
    return {
        "name": blank.field,
        "kind": {NUMBER: "number", TEXT: "text"}.get(slot.shape, "name"),
        "choices": choices,
    }


def _choices(slot: Slot[Any], table: AnyTable, given: dict[str, str]) -> list[str]:
    """A slot that is given a name that cannot exist says which ones do."""
    try:
        slot.read(_NO_NAME, table, given)
    except names.UnknownName as unknown:
        return list(unknown.choices)
    except (Refusal, KeyError):  # it takes no name, or it depends on another blank
        pass
    return []
