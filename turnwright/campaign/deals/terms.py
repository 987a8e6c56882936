"""What one side of a deal pays and when, as people write it: `50 credits now and 10 ether a turn`."""

import re
from collections.abc import Callable, Collection, Iterator
from decimal import Decimal

from turnwright.campaign.deals.model import PASSAGE, PEACE, Payment, Pledge, Terms
from turnwright.common import limits, names
from turnwright.common.calendar import Calendar
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import ZERO, exact
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, goods, listed
from turnwright.orders.amounts import FIGURE, read_whole

_COUNT = rf"(?:{FIGURE}|an?|one)"
SPAN = rf"{_COUNT} [^\W\d]+"
SIDE = (
    r"nothing|(?!\S+ (?:turn|year|quarter|month|season)s?$)"
    # These begin another part of the offer, or make it one of an alliance or a pact.
    r"(?!(?:for|as|to|from|in|saying|secret|public|(?:an? )?(?:alliance|pact|treaty|deal))\b)"
    r"(?:(?! (?:for|as|to|from|saying|in (?:secret|public|exchange|return))\b)[^:])+"
)

_ITEM = regex(
    rf"(?P<amount>{FIGURE}) ?(?P<stock>\D+?)(?:"
    r" (?P<now>now|at once|up front)"
    rf"| (?:after|in) (?P<after>{SPAN})"
    rf"| every (?P<every>{FIGURE} \w+)"
    r"|(?: (?:a|per|each|every) | ?/ ?)(?P<each>\w+)"
    r")?",
    re.IGNORECASE,
)
_BETWEEN_ITEMS = regex(r"(,?(?<!hundred)(?<!thousand) and |, | ?[+&] ?)", re.IGNORECASE)
_MOST_PIECES = 7  # a name may span four items, with what stands between them


class Promise(Frozen):
    """Goods and their timing, as written. With neither `after` nor `every`, none was given."""

    goods: dict[str, Decimal]
    after: int | None = None
    every: int = 0

    @property
    def is_timed(self) -> bool:
        return self.after is not None or bool(self.every)

    def __str__(self) -> str:
        if self.every:
            return f"{goods(self.goods)} {'a turn' if self.every == 1 else f'every {self.every} turns'}"
        when = "" if self.after is None else f" after {show_span(self.after)}" if self.after else " now"
        return goods(self.goods) + when


Side = tuple[Promise | Pledge, ...]


def read_span(text: str, calendar: Calendar) -> int:
    """A length of time, in turns."""
    count, _, unit = text.rpartition(" ")
    units = {"year": len(calendar.parts), "turn": 1, calendar.noun: 1}
    if (word := names.find(unit, units)) is None:
        raise Refusal(
            f"count time in {listed((f'{unit}s' for unit in units), 'or')}, not {names.quoted(unit)}"
        )
    turns = (1 if count.casefold() in ("a", "an") else read_whole(count)) * units[word]
    if turns > limits.TURNS:
        raise Refusal(f"a deal counts at most {limits.TURNS:,} turns ahead", code="over_limit")
    return turns


def show_span(turns: int) -> str:
    return counted(turns, "turn")


def _items(text: str, pledge_named: Callable[[str], Pledge | None]) -> Iterator[str | Pledge]:
    """A name may itself hold `and`, so the longest run of words that is a pledge is taken first."""
    pieces = [] if names.key(text) == "nothing" else _BETWEEN_ITEMS.split(text)
    while pieces:
        for end in range(min(len(pieces), _MOST_PIECES), 0, -2):
            if pledge := pledge_named("".join(pieces[:end]).strip()):
                break
        yield pledge or pieces[0]
        del pieces[: end + 1]


def read_side(
    text: str,
    stock_named: Callable[[str], str],
    pledge_named: Callable[[str], Pledge | None],
    calendar: Calendar,
    places: Collection[str] = (),
) -> Side:
    """Read what one side gives. A timing such as `a turn` covers all the goods since the last timing."""
    promises: list[Promise | Pledge] = []
    untimed: dict[str, Decimal] = {}
    for item in _items(text, pledge_named):
        if isinstance(item, Pledge):
            if item in promises:
                raise Refusal(f"{item} is named twice")
            promises.append(item)
            continue
        if not (found := _ITEM.fullmatch(item.strip())):
            if close := names.nearest(item.strip(), places):
                raise Refusal(f"there is no place {names.quoted(item.strip())}; did you mean '{close}'?")
            raise Refusal(
                f"{names.quoted(item.strip())} is no payment, and no place: "
                "write an amount and a stock, and then `now`, `a turn` or `after 4 turns` if need be"
            )
        stock = stock_named(found["stock"])
        untimed[stock] = exact(untimed.get(stock, ZERO) + read_whole(found["amount"]))
        if found["each"] or found["every"]:
            promises.append(
                Promise(untimed, every=read_span(found["every"] or f"1 {found['each']}", calendar))
            )
        elif found["now"] or found["after"]:
            promises.append(Promise(untimed, 0 if found["now"] else read_span(found["after"], calendar)))
        else:
            continue
        untimed = {}
    return (*promises, Promise(untimed)) if untimed else tuple(promises)


def show_side(side: Side) -> str:
    """Pledges come first, so that none stands between goods and their timing."""
    return " and ".join(map(str, (*_pledges(side), *_promises(side)))) or "nothing"


def _promises(side: Side) -> tuple[Promise, ...]:
    return tuple(each for each in side if isinstance(each, Promise))


def _pledges(side: Side) -> tuple[Pledge, ...]:
    return tuple(each for each in side if isinstance(each, Pledge))


def drawn_up(gives: Side, gets: Side, turns: int | None, clauses: str, secret: bool) -> Terms:
    """The terms that these words mean, or a refusal if they leave anything open."""
    promises = _promises((*gives, *gets))
    if not (gives or gets or clauses):
        raise Refusal("this deal holds nothing: give it a payment, or clauses after a colon")
    untimed = next((promise for promise in promises if not promise.is_timed), None)
    if untimed and any(promise.is_timed for promise in promises):
        raise Refusal(f"say when each payment is made: `{untimed} now` or `{untimed} a turn`")
    periods = [promise.every for promise in promises if promise.every]
    if turns and not periods and not clauses and {PASSAGE, PEACE}.isdisjoint(_pledges((*gives, *gets))):
        raise Refusal(
            "nothing in this deal lasts for its term: write `a turn` after what is paid every turn, "
            f"or `after {show_span(turns)}` after what is paid at the end"
        )
    if turns and (uneven := next((period for period in periods if turns % period), None)):
        raise Refusal(f"a term of {show_span(turns)} does not divide into payments every {uneven} turns")
    # If anything is paid at once, as a loan is, instalments start one period later.
    advance = any(not promise.every and not promise.after for promise in promises)

    def payment(promise: Promise) -> Payment:
        if not promise.every:
            return Payment(promise.goods, promise.after or 0)
        times = turns // promise.every if turns else None
        return Payment(promise.goods, promise.every if advance else 0, promise.every, times)

    paid, received = (tuple(map(payment, _promises(side))) for side in (gives, gets))
    return Terms(paid, received, turns, clauses, secret, _pledges(gives), _pledges(gets))
