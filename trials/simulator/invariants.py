"""What holds of every game at every moment, whatever has been done to it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from trials import ensure, ensure_equal
from trials.simulator.secrets import secrets_are_kept
from trials.simulator.session import Session
from turnwright.campaign.map.events import ColourChosen
from turnwright.commands.desk import actions, readiness
from turnwright.commands.editor import order_schema
from turnwright.commands.history import (
    explain,
    queries,
    replays,
    verification,
)
from turnwright.commands.inputs import Source
from turnwright.commands.letters.reading import letters
from turnwright.commands.maps import viewing
from turnwright.commands.play import orders, turns
from turnwright.commands.views import reports, state
from turnwright.events.base import Event
from turnwright.events.figures import Changed
from turnwright.events.game import OrdersSubmitted
from turnwright.events.orders import OrderJudged
from turnwright.game import reading
from turnwright.processors.context import AnyContext
from turnwright.processors.posts import sort_post
from turnwright.reports.model import Section, Table

_CROSSING = ("transfers", "deals")  # the rules under which one power's loss is another's gain
_EXPLAINED = 3  # fields of a power, at each audit


def audit(session: Session) -> None:
    """Every check that only reads, and that none of them writes."""
    before = session.heads()
    for check in (
        _log_is_sound,
        _past_is_unchanged,
        _desk_works,
        _figures_are_explained,
        secrets_are_kept,
        _letters_are_kept,
        _map_is_whole,
    ):
        check(session)
    ensure_equal(session.heads(), before, "a command that only reads changed the store")
    session.tally.counts["audits"] += 1


def state_of(session: Session) -> bytes:
    return session.system.engine.projection.dump(session.context.state)


@contextmanager
def turn_is_sound(session: Session) -> Iterator[None]:
    """To go around the running of one turn."""
    before, head = session.context, session.heads()[session.game]
    session.pasts[session.game, head] = state_of(session)
    posts = {power.name: power.posts_for(before.turn) for power in before.state.in_play()}
    checked = {
        power: session.must(orders.check, power, Source("orders", sent[0].text)).data["orders"]
        for power, sent in posts.items()
        if len(sent) == 1 and not session.system.combat
    }
    yield
    with reading(session.store, session.game) as history:
        events = [entry.event for entry in history.entries(head)]
    for each in events:
        if isinstance(each, OrdersSubmitted) and each.by_computer:
            kept = [post for post in posts[each.power] if post.from_letter]
            ensure(all(post.void or post in kept for post in posts[each.power]), "the computer cut in")
            posts[each.power] = [*kept, each]
            if not kept:
                checked.pop(each.power, None)
    judged = [each for each in events if isinstance(each, OrderJudged)]
    for each in judged:
        session.tally.counts["order lines"] += 1
        if each.cause and each.verdict.status in ("done", "pending") and each.cause.text in session.kinds:
            session.tally.counts["lines carried out"] += 1
            session.tally.carried_out.add(session.kinds[each.cause.text])
    for power, sent in posts.items():
        _every_line_is_judged(power, sent, judged, before)
        _accounts_add_up(session, power, before.turn)
    for power, lines in checked.items():
        _check_agrees(power, lines, events)
    _transfers_conserve(events)


def _every_line_is_judged(
    power: str, posts: list[OrdersSubmitted], judged: list[OrderJudged], context: AnyContext
) -> None:
    causes = (each.cause for each in judged if each.power == power)
    verdicts = Counter((cause.post, cause.line) for cause in causes if cause and cause.kind == "order")
    for number, post in enumerate(posts, 1):
        for line in sort_post(post.text, context[power], context).orders:
            ensure_equal(verdicts[number, line.number], 1, f"the verdicts on {power}'s `{line.text}`")


def _check_agrees(power: str, checked: list[dict[str, Any]], events: list[Event]) -> None:
    """Unless dice were thrown for the power before its orders were read, or another took a colour first.

    The computer may add a post.
    """
    own = [each for each in events if getattr(each, "power", None) == power]
    opening = own[: [each.kind for each in own].index("orders_read")]
    if any(getattr(each, "rolls", ()) or getattr(each, "roll", None) for each in opening):
        return
    earlier = events[: events.index(own[len(opening)])]
    wants_colour = any(line["understood"].rpartition(": ")[2].startswith("colour ") for line in checked)
    if wants_colour and any(isinstance(each, ColourChosen) for each in earlier):
        return
    lines = [
        orders.verdict_view(each.cause, each.verdict)
        for each in own
        if isinstance(each, OrderJudged) and each.cause and (each.cause.kind, each.cause.post) == ("order", 1)
    ]
    ensure_equal(checked, sorted(lines, key=lambda line: line["line"] or 0), f"{power}'s check and its turn")


def _transfers_conserve(events: list[Event]) -> None:
    """More is paid than arrives only where a payment's working names a further rule, such as a surcharge."""
    changes = (each for each in events if isinstance(each, Changed))
    crossing = [each for each in changes if any(step.rule in _CROSSING for step in each.working)]
    for field in {each.field for each in crossing}:
        net = sum(each.by for each in crossing if each.field == field)
        surcharged = any(each.working[1:] for each in crossing if each.field == field)
        ensure(net <= 0 if surcharged else net == 0, f"{net} more {field} arrived than was sent")


def _accounts_add_up(session: Session, power: str, turn: str) -> None:
    blocks = session.must(reports.report, power, turn).document.blocks
    if session.system.combat:
        return
    accounts = next(each for each in blocks if isinstance(each, Section) and each.title == "Accounts")
    table, figures = accounts.blocks[0], session.context[power]
    assert isinstance(table, Table)
    for column in range(1, len(table.columns)):
        cells = [row[column] for row in table.rows]
        opening, *entries, closing = (Decimal(cell.replace(",", "") or 0) for cell in cells)
        ensure_equal(opening + sum(entries), closing, f"the sum of {power}'s {table.columns[column]}")
        ensure_equal(closing, figures[getattr(cells[-1], "field", "")], f"{power}'s closing balance")


def _log_is_sound(session: Session) -> None:
    ensure_equal(session.must(verification.verify).problems, [], "the game does not verify")
    system = session.system
    rebuilt = system.empty_context()
    with reading(session.store, session.game) as history:
        for entry in history.entries():
            system.engine.projection.evolve(rebuilt.state, entry.event)
        for viewer in ("", *rebuilt.world.roster):
            ensure_equal(history.view(viewer).state, rebuilt.state.seen_by(viewer), f"the view of '{viewer}'")
    ensure_equal(state_of(session), system.engine.projection.dump(rebuilt.state), "snapshot and rebuild")
    again = session.must(replays.replay).data
    ensure(again["identical"], f"the replay differs: {again['first_difference'] or again['differences']}")


def _past_is_unchanged(session: Session) -> None:
    for (game, event), then in session.pasts.items():
        with reading(session.store, game) as history:
            now = history.system.engine.projection.dump(history.context_to_play_on(event).state)
        ensure_equal(now, then, f"the state of {game} at event {event}")


def _desk_works(session: Session) -> None:
    context = session.context
    for command in (state.show_game, readiness.status, actions.inbox, reports.summary):
        session.must(command)
    session.must(queries.log, queries.Filter(last=30))
    session.must(queries.diff, "start", "now")
    session.must(order_schema.for_gm)
    if not context.world.ended:
        session.must(turns.preview)
        for power in context.state.in_play():
            template = Source("template", session.must(orders.template, power.name).data["template"])
            problems = session.must(orders.check, power.name, template).problems
            ensure_equal(problems, [], "a template is not accepted as it is")


def _figures_are_explained(session: Session) -> None:
    power = session.rng.choice(list(session.context.world.roster))
    figures = dict(_numbers(session.must(state.show_power, power).data))
    del figures["event"]
    for field in session.rng.sample(list(figures), min(_EXPLAINED, len(figures))):
        why = session.must(explain.explain, power, field, viewer=power).data
        ensure_equal(why["value"], figures[field], f"the value that explains {power}'s {field}")
        last = why["steps"][-1].after if why["steps"] else 0
        ensure_equal(last, figures[field], f"the last step of {power}'s {field}")


def _numbers(view: dict[str, Any], under: str = "") -> Iterator[tuple[str, int | Decimal]]:
    for name, value in view.items():
        if isinstance(value, dict):
            yield from _numbers(value, f"{under}{name}.")
        elif isinstance(value, int | Decimal) and not isinstance(value, bool):
            yield under + name, value


def _letters_are_kept(session: Session) -> None:
    """No rewind, mend or renaming takes one back. A fork may have earlier ones too."""
    if sent := [each.word for each in session.letters if each.game == session.game]:
        kept = [each["text"].split()[0] for each in session.must(letters).data["letters"]]
        ensure_equal([word for word in kept if word in sent], sent, "the letters that were sent")


def _map_is_whole(session: Session) -> None:
    if session.system.combat:
        return
    places, roster = session.must(viewing.show).data["places"], session.context.world.roster
    for name, place in places.items():
        ensure(place["owner"] in (None, *roster), f"{name} is held by {place['owner']}, which is no power")
        for other in place["borders"]:
            ensure(other in places and name in places[other]["borders"], f"{name} borders {other} one way")
