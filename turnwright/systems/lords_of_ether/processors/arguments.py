"""The argument types of the orders of Lords of Ether."""

from collections.abc import Callable, Iterable

from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.orders.arguments import ArgumentType, Lookup, literal
from turnwright.processors.arguments import Found, new_name, one_of, owned, owner, power_called
from turnwright.systems.lords_of_ether.orders.words import read_category, read_design, read_feature, read_word
from turnwright.systems.lords_of_ether.rulebook import CATEGORIES, PEOPLES, PRODUCTION
from turnwright.systems.lords_of_ether.state import LordsContext, Realm

_WORDS = r"[^:\d]+"
_HOST = new_name("host")


def _word(what: str, known: Callable[[Realm, LordsContext], Iterable[str]]) -> ArgumentType[LordsContext]:
    """An argument that is one of the game's own words, however it is usually written."""
    lookup = Lookup[LordsContext, tuple[str, ...]](
        lambda context, power: tuple(known(power_called(context, power), context)),
        lambda text, words: read_word(text, words, what),
    )
    return ArgumentType(lookup, _WORDS, choices=owned(known))


def _host(text: str, context: LordsContext, found: Found) -> str:
    """A host need not be a player, so only a name that is very like a player's is taken for a slip."""
    name = str(_HOST.read(text, context, found))
    known = [*owner(context, found).group("associates"), *context.world.roster]
    if (host := names.find(name, known) or name) == found["power"]:
        raise Refusal("a power cannot be its own host")
    if host not in known and name == text and (close := names.nearest(name, context.world.roster)):
        raise Refusal(
            f"did you mean {close}? If {name} is a host that no player runs, put it in double quotes"
        )
    return names.same(host, known) or host


ARGUMENTS: dict[str, ArgumentType[LordsContext]] = {
    "category": ArgumentType(literal(read_category), _WORDS, choices=lambda *_: CATEGORIES),
    "area": one_of("area at", lambda realm, _: realm.areas),
    "host": ArgumentType(_host, _HOST.shape, open=True),
    "buildable": one_of("design", lambda realm, _: realm.military.designs, "`design NAME: 5 PP` makes one"),
    "terms_of_design": ArgumentType(lambda text, context, _: read_design(text, context.rules), r"[^:]+"),
    "production": _word("kind of production", lambda *_: PRODUCTION),
    "people": _word("kind of people", lambda realm, _: PEOPLES[realm.kind]),
    "recruits": _word("kind of recruit", lambda *_: PEOPLES["transtellar"]),
}

GM_ARGUMENTS: dict[str, ArgumentType[LordsContext]] = {
    "feature": ArgumentType(
        lambda text, context, _: read_feature(text, context.rules),
        choices=lambda context, _: context.rules.features,
    ),
    "risk": _word("risk", lambda _, context: context.rules.risks),
    "share": _word("holding", lambda realm, _: realm.holdings),
}
