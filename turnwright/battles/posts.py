"""What a side's posts come to: lines for its units, its stance, or `pass`.

Allies may share a side. A post's sender is then the ally whose units it may order, and a post with no sender
is for the whole side.
"""

import re
from collections.abc import Generator, Iterator
from typing import Any

from turnwright.battles.combat import Round, UnitLine
from turnwright.battles.events import StanceTaken
from turnwright.battles.orders import read_line, read_stance
from turnwright.battles.state import Side
from turnwright.common import names
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.events.base import Cause, Event, because
from turnwright.events.orders import OrderJudged, Verdict
from turnwright.orders.endings import unstopped
from turnwright.orders.post import uncomment
from turnwright.processors.verdicts import read_posts

_STANCE = regex(r"stance (\w+)", re.IGNORECASE)


def side_orders(side: Side[Any], round: Round[Any]) -> Generator[Event, None, list[UnitLine] | None]:
    """The lines that a side has sent for its units, or None if it leaves them all to doctrine."""
    senders = [post.sender for post in side.posts_for(round.context.turn)]
    lines: list[UnitLine] = []
    in_charge: set[str | None] = set()  # the senders that said more than a stance
    for cause, _ in (yield from because(Cause("phase", "orders"), read_posts(side, round.context))):
        text, sender = unstopped(uncomment(cause.text)), senders[cause.post - 1]
        try:
            if found := _STANCE.fullmatch(text):
                yield StanceTaken(side.name, read_stance(found[1]), sender, cause=cause)
                yield _judged(side, cause, Verdict("done", text, "doctrine follows it from now on"))
                continue
            in_charge.add(sender)
            if names.key(text) == "pass":
                yield _judged(side, cause, Verdict("done", text, "doctrine will not act"))
            else:
                lines.append(_own_line(cause, sender, side, round))
        except Refusal as refusal:
            yield _judged(side, cause, Verdict("refused", cause.text, str(refusal)))
    if not in_charge:
        return None
    for ally, units in side.allies.items():
        followed = _last_word(ally, units, senders, lines)
        overruled = [
            line for line in lines if line.unit in units and senders[line.cause.post - 1] != followed
        ]
        yield from _refuse_overruled(overruled, ally, side)
        lines = [line for line in lines if line not in overruled]
        if followed not in in_charge and not round.blind:
            round.unled.update(units)
    return lines


def _own_line(cause: Cause, sender: str | None, side: Side[Any], round: Round[Any]) -> UnitLine:
    line = read_line(cause, round.units, [side.name])
    if sender and line.unit not in side.allies.get(sender, ()):
        raise Refusal(f"{line.unit} is an ally's unit, and {sender} orders only its own")
    return line


def _last_word(
    ally: str, units: tuple[str, ...], senders: list[str | None], lines: list[UnitLine]
) -> str | None:
    """The sender that an ally's units follow: the ally, unless the side's post names one of them later."""
    own = [number for number, sender in enumerate(senders, 1) if sender == ally]
    if own and all(line.cause.post <= own[-1] for line in lines if line.unit in units):
        return ally
    return None


def _refuse_overruled(lines: list[UnitLine], ally: str, side: Side[Any]) -> Iterator[Event]:
    for line in lines:
        yield _judged(
            side,
            line.cause,
            Verdict("refused", line.cause.text, f"later orders for {ally}'s units replace it"),
        )


def _judged(side: Side[Any], cause: Cause, verdict: Verdict) -> OrderJudged:
    return OrderJudged(side.name, verdict, cause=cause)
