"""What may fill the blanks of the orders of Lords of Ether."""

from collections.abc import Callable, Iterable
from typing import Any

from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.orders.grammar import Slot
from turnwright.processors.forces.books import FORCE_ORDER_SLOTS, FORCE_RULING_SLOTS
from turnwright.processors.slots import Found, new_name, one_of, owner
from turnwright.systems.lords_of_ether.orders.words import read_category, read_design, read_feature, read_word
from turnwright.systems.lords_of_ether.rulebook import PEOPLES, PRODUCTION
from turnwright.systems.lords_of_ether.state import LordsTable

_WORDS = r"[^:\d]+"
_HOST = new_name("host")


def _word(what: str, known: Callable[[Any, Any], Iterable[str]]) -> Slot[Any]:
    """A slot for one of the game's own words. `known` is given the power and the rules."""
    return Slot(
        lambda text, table, found: read_word(text, known(owner(table, found), table.rules), what), _WORDS
    )


def _host(text: str, table: LordsTable, found: Found) -> str:
    """A host need not be a player, so only a name that is very like a player's is taken for a slip."""
    name = str(_HOST.read(text, table, found))
    known = [*owner(table, found).group("associates"), *table.world.roster]
    if (host := names.find(name, known) or name) == found["power"]:
        raise Refusal("a power cannot be its own host")
    if host not in known and name == text and (close := names.nearest(name, table.world.roster)):
        raise Refusal(
            f"did you mean {close}? If {name} is a host that no player runs, put it in double quotes"
        )
    return names.same(host, known) or host


_BOTH: dict[str, Slot[Any]] = {
    "category": Slot(lambda text, *_: read_category(text), _WORDS),
    "area": one_of("area at", lambda realm, _: realm.areas),
    "host": Slot(_host, _HOST.shape, open=True),
    "buildable": one_of("design", lambda realm, _: realm.designs, "`design NAME: 5 PP` makes one"),
    "terms_of_design": Slot(lambda text, table, _: read_design(text, table.rules), r"[^:]+"),
}

ORDER_SLOTS: dict[str, Slot[Any]] = {
    **FORCE_ORDER_SLOTS,
    **_BOTH,
    "production": _word("kind of production", lambda *_: PRODUCTION),
    "people": _word("kind of people", lambda realm, _: PEOPLES[realm.kind]),
    "recruits": _word("kind of recruit", lambda *_: PEOPLES["transtellar"]),
}

RULING_SLOTS: dict[str, Slot[Any]] = {
    **FORCE_RULING_SLOTS,
    **_BOTH,
    "feature": Slot(lambda text, table, _: read_feature(text, table.rules)),
    "risk": _word("risk", lambda _, rules: rules.risks),
    "share": _word("holding", lambda realm, _: realm.holdings),
}
