"""The orders that make and unmake deals, for players and the GM."""

from typing import ClassVar

from msgspec.structs import replace

from turnwright.events.deals import Reply, Terms
from turnwright.orders.gm import REASON, PowerRuling
from turnwright.orders.player import PowerOrder
from turnwright.orders.terms import Side, drawn_up

_LASTING = " [for {term:span}] [as {name:deal_name}] [in {secret}]"
_CLAUSES = " [: {clauses}]"
_IN_RETURN = " [in exchange|return] for {gets:side}"
_WORDS = " [: {words:text}]"

EXCHANGE = "offer {other:party} {gives:side} [for {gets:side}]" + _LASTING + _CLAUSES
PACT = "offer {other:party} a pact|treaty|deal" + _LASTING + " : {clauses}"


class Offer(PowerOrder):
    forms: ClassVar[tuple[str, ...]] = (
        EXCHANGE,
        "offer {gives:side} to {other:party} [for {gets:side}]" + _LASTING + _CLAUSES,
        PACT,
    )
    also = (
        "offer|trade|swap|sell {other:party} {gives:side}" + _IN_RETURN,
        "offer|trade|swap|sell {gives:side} to|with {other:party}" + _IN_RETURN,
        "offer|trade|swap|sell {gives:side}" + _IN_RETURN + " to|with {other:party}",
    )
    priced = False
    other: str
    gives: Side = ()
    gets: Side = ()
    term: int | None = None
    name: str = ""
    secret: bool = False
    clauses: str = ""

    @property
    def terms(self) -> Terms:
        return drawn_up(*self.sides, self.term, self.clauses, self.secret)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.gives, self.gets


class Demand(Offer):
    forms = ("demand {gets:side} from|of {other:party} [for {gives:side}]" + _LASTING + _CLAUSES,)


class Lend(Offer):
    forms = (
        "lend|loan {other:party} {gives:side} for {gets:side}" + _LASTING + _CLAUSES,
        "lend|loan {gives:side} to {other:party} for {gets:side}" + _LASTING + _CLAUSES,
    )

    @property
    def sides(self) -> tuple[Side, Side]:
        return _advanced(self.gives), self.gets


class Borrow(Offer):
    forms = ("borrow {gets:side} from {other:party} for {gives:side}" + _LASTING + _CLAUSES,)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.gives, _advanced(self.gets)


class Answer(PowerOrder):
    """What a power does about a deal. It need say only enough to tell the deal from its others."""

    reply: ClassVar[Reply]
    deal: str = ""
    other: str = ""
    words: str = ""


class Accept(Answer):
    forms = ("accept [the] deal|offer|loan|pact|treaty [{deal}] [from|with|of {other:party}]",)
    reply = "accept"


class Decline(Answer):
    forms = (
        "decline|reject|refuse [the] deal|offer|loan|pact|treaty [{deal}] [from|with|of {other:party}]"
        + _WORDS,
    )
    reply = "decline"


class Withdraw(Answer):
    forms = ("withdraw [the] deal [{deal}] [with|to|from {other:party}]" + _WORDS,)
    reply = "withdraw"


class End(Answer):
    forms = ("end [the] deal [{deal}] [with {other:party}]" + _WORDS,)
    reply = "end"


class Break(Answer):
    forms = ("break [the] deal [{deal}] [with {other:party}]" + _WORDS,)
    reply = "break"


ANSWERS = {kind.reply: kind for kind in (Accept, Decline, Withdraw, End, Break)}


class Bind(PowerRuling):
    forms = (
        "bind {power} to pay {other:party} {gives:side} [for {gets:side}]"
        + _LASTING
        + " [saying {clauses:quotation}]"
        + " [: {reason:clauses}]",  # read as clauses are, so that `: in secret` is not taken for a reason
    )
    priced = False
    other: str
    gives: Side
    gets: Side = ()
    term: int | None = None
    name: str = ""
    secret: bool = False
    clauses: str = ""


class Annul(PowerRuling):
    forms = ("annul {power} deal [{deal}] [with {other:party}]" + REASON,)
    deal: str = ""
    other: str = ""


class FindBreach(PowerRuling):
    forms = ("breach {power} deal [{deal}] [with {other:party}]" + REASON,)
    deal: str = ""
    other: str = ""


def _advanced(side: Side) -> Side:
    """What is lent is paid at once, unless the order says when."""
    return tuple(promise if promise.is_timed else replace(promise, after=0) for promise in side)
