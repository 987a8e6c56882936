"""Adds an order to the text in someone's editor, from the fields of a form. Nothing is recorded."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypedDict

from turnwright.battles.combat import Combat
from turnwright.battles.engine import as_known_to
from turnwright.campaign.deals import offers
from turnwright.campaign.deals.answers import ANSWERS
from turnwright.campaign.deals.events import Reply
from turnwright.campaign.deals.state import deals_of
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.editor.offer_form import Offer, offer_fields
from turnwright.commands.permissions import Permission
from turnwright.commands.play.designs import designer_of
from turnwright.commands.powers import view_of
from turnwright.commands.results import Result, untitled
from turnwright.commands.war.battles import as_battle
from turnwright.common import names
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.events.game import OrdersSubmitted
from turnwright.events.orders import OrderJudged
from turnwright.game import reading
from turnwright.orders.clauses import read_clauses, without_comment
from turnwright.orders.grammar import Order
from turnwright.orders.line_reader import parse_order
from turnwright.orders.placing import gap_for
from turnwright.orders.post import Post, uncomment
from turnwright.orders.writing import Phrase, Writer, phrase_used_as
from turnwright.processors.context import AnyContext
from turnwright.processors.everyone import as_everyone
from turnwright.processors.order_book import OrderBook
from turnwright.processors.posts import read_lines
from turnwright.processors.reading import names_in_use, read_order
from turnwright.processors.ruling_files import carry_out_rulings, sort_rulings
from turnwright.processors.turn import rehearse_on
from turnwright.reports.model import Code

Fields = Mapping[str, str]

_MARKER = "pass"  # stands where the new line will


class Draft(Frozen):
    """What a player's editor holds. With `add`, it will follow the posts that were sent."""

    text: str = ""
    add: bool = False


class AddedLine(TypedDict):
    line: str
    number: int
    post: str


@query(Permission.OWN_POWER)
def add_order(
    grant: Grant, game: str, power: str, draft: Draft, usage: str, fields: Fields
) -> Result[AddedLine]:
    """`usage` and `fields` are as the power's order schema gives them."""
    with reading(grant.store, game) as history:
        power, view = view_of(power, history)
    if combat := history.system.combat:
        return _add_command(power, view, combat, draft.text, usage, fields)
    return _add_order(power, view, draft, phrase_used_as(usage, view.orders.grammar), fields)


@query(Permission.OWN_POWER)
def add_design(
    grant: Grant, game: str, power: str, draft: Draft, name: str, design: str
) -> Result[AddedLine]:
    with reading(grant.store, game) as history:
        power, view = view_of(power, history)
    kind = designer_of(history).order
    phrase = Phrase(kind, kind.forms[0])
    fields = {argument.field: text for argument, text in zip(phrase.arguments, (name, design), strict=True)}
    return _add_order(power, view, draft, phrase, fields)


@query(Permission.OWN_POWER)
def add_offer(grant: Grant, game: str, power: str, draft: Draft, offer: Offer) -> Result[AddedLine]:
    with reading(grant.store, game) as history:
        power, view = view_of(power, history)
    if offers.Offer not in view.orders.handlers:
        raise Refusal(f"{history.name} has no deals")
    return _add_order(power, view, draft, *offer_fields(offer, view))


@query(Permission.OWN_POWER)
def add_answer(
    grant: Grant, game: str, power: str, draft: Draft, deal: str, reply: Reply
) -> Result[AddedLine]:
    """`deal` is the id of one of the power's offers or deals."""
    with reading(grant.store, game) as history:
        power, view = view_of(power, history)
    if (deal_state := deals_of(view[power]).get(deal)) is None or reply not in deal_state.replies(power):
        raise Refusal(f"there is no longer such a deal to {reply}")
    phrase = Phrase(ANSWERS[reply], f"{reply} deal {{deal}} with {{other:party}}")
    return _add_order(
        power, view, draft, phrase, {"deal": deal_state.deal.number, "other": deal_state.deal.other(power)}
    )


@query(Permission.GM)
def add_ruling(grant: Grant, game: str, text: str, usage: str, fields: Fields) -> Result[AddedLine]:
    with reading(grant.store, game) as history:
        context = history.context().copy()
    book = context.engine.rulings
    read = _reader(book, context, None)
    for _ in context.apply(carry_out_rulings(sort_rulings(text, context).orders, context)):
        pass  # the lines above may make a name that this one uses
    if in_play := context.state.in_play():
        context = as_everyone(in_play[0].name, context)

    def meaning(line: str) -> Order:
        return read_order(without_comment(line, book.grammar), book, context)[0].order

    writer = Writer(book.grammar, context, {}, partial(_read_back, read, meaning))
    return _added(writer.write(phrase_used_as(usage, book.grammar), fields), text, read)


def _add_order(
    power: str, view: AnyContext, draft: Draft, phrase: Phrase, fields: Fields
) -> Result[AddedLine]:
    book = view.orders
    read = _reader(book, view, power)
    context = _when_reached(power, view, draft, read)

    def meaning(line: str) -> Order:
        return read_order(read_clauses(line, book.grammar).order, book, context, power=power)[0].order

    writer = Writer(book.grammar, context, {"power": power}, partial(_read_back, read, meaning))
    return _added(writer.write(phrase, fields), draft.text, read)


def _when_reached(power: str, view: AnyContext, draft: Draft, read: Callable[[str], Post]) -> AnyContext:
    """The state as the new line will find it, with any design or force that the lines above it make."""
    gap, context = gap_for(_MARKER, draft.text, read), view.copy(seen_by=power)
    submitted = OrdersSubmitted(power, context.turn, gap.holding(_MARKER), draft.add)
    context.engine.projection.evolve(context.state, submitted)
    place = len(context[power].posts), gap.number
    for event in rehearse_on(context):
        if isinstance(event, OrderJudged) and event.cause and (event.cause.post, event.cause.line) == place:
            break
    return context


def _add_command(
    side: str, view: AnyContext, combat: Combat[Any], text: str, usage: str, fields: Fields
) -> Result[AddedLine]:
    """In a battle, a line begins with its unit."""
    grammar, read = combat.commands.grammar, _reader(combat.commands, view, side)
    round = combat.round(as_known_to(side, as_battle(view), combat), blind=True)
    if not fields.get("unit"):
        raise Refusal("fill in the unit")
    own = [unit.name for unit in round.standing() if unit.side == side]
    unit = names.choose(fields["unit"], own, "unit of yours called")

    def meaning(line: str) -> Order | None:
        name, _, action = uncomment(line).partition(":")
        return parse_order(action.strip(), grammar, round, unit=unit).order if name == unit else None

    writer = Writer(grammar, round, {"unit": unit}, partial(_read_back, read, meaning), lead=f"{unit}: ")
    arguments = {field: value for field, value in fields.items() if field != "unit"}
    return _added(writer.write(phrase_used_as(usage.removeprefix("UNIT: "), grammar), arguments), text, read)


def _reader(book: OrderBook, context: AnyContext, power: str | None) -> Callable[[str], Post]:
    return partial(read_lines, book=book, names=names_in_use(context, power))


def _read_back(
    read: Callable[[str], Post], meaning: Callable[[str], Order | None], typed: str
) -> Order | None:
    """The order that a line means in a post. It is read twice over, to catch a quote left open."""
    post = read(f"{typed}\n{typed}")
    is_plain = [line.role for line in post.lines] == ["order", "order"]
    if not is_plain or post.has_block or post.problems or post.warnings:
        return None
    return meaning(post.lines[0].text)


def _added(line: str, text: str, read: Callable[[str], Post]) -> Result[AddedLine]:
    gap = gap_for(line, text, read)
    return Result({"line": line, "number": gap.number, "post": gap.holding(line)}, untitled(Code(line)))
