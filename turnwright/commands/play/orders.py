"""A player's orders: the template, the check and the submission.

Each command's `power` may also name a side or an ally, as `commander_named` describes.
"""

import dataclasses
from decimal import Decimal
from typing import NotRequired, TypedDict

from msgspec.structs import replace

from turnwright.battles import allies
from turnwright.campaign.actions.events import ActionFiled
from turnwright.campaign.actions.filing import may_file_action
from turnwright.campaign.actions.state import Actions
from turnwright.campaign.standing_orders.state import standing_orders_of
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.play.allowance import check_allowance
from turnwright.commands.play.commanders import Commander, commander_named
from turnwright.commands.results import Result, untitled
from turnwright.commands.war.campaign_sync import follow_own_campaign
from turnwright.common.calendar import Turn
from turnwright.common.problems import Problem, Refusal, in_line_order
from turnwright.common.versions import check_version, version_of
from turnwright.common.wording import counted
from turnwright.events.base import Cause, Event
from turnwright.events.game import OrdersSubmitted
from turnwright.events.orders import Action, OrderJudged, Status, Verdict, Warned
from turnwright.game import InMemoryGame, posting, reading
from turnwright.history import History
from turnwright.processors.context import AnyContext
from turnwright.processors.turn import rehearse, rehearse_on
from turnwright.projections.view import AnyView
from turnwright.reports.model import Code, Document, Paragraph
from turnwright.reports.presenter import TurnRecord
from turnwright.systems import System


class OrdersTemplate(TypedDict):
    game: str
    power: str
    turn: Turn
    template: str


class PostsView(TypedDict):
    posts: list[str]
    version: str


class SentPosts(PostsView):
    game: str
    power: str
    turn: Turn


class VerdictView(TypedDict):
    line: int | None
    text: str
    understood: str
    status: Status
    message: str
    price: dict[str, Decimal]
    suggestions: list[str]
    as_action: str | None


class CheckedPost(TypedDict):
    game: str
    power: str
    turn: Turn
    recorded: bool
    replaced: int
    sound: int
    orders: list[VerdictView]
    stock: dict[str, Decimal]  # after the turn
    version: NotRequired[str]  # of the power's posts, once this one is recorded


@query(Permission.OWN_POWER)
def template(grant: Grant, game: str, power: str) -> Result[OrdersTemplate]:
    with reading(grant.store, game) as history:
        who = commander_named(power, history, grant.ally)
        view = history.view(who.power)
    text = template_for(who, view, history.system)
    return Result(
        {"game": history.name, "power": who.power, "turn": view.turn, "template": text}, untitled(Code(text))
    )


@query(Permission.OWN_POWER)
def sent(grant: Grant, game: str, power: str) -> Result[SentPosts]:
    """A power's posts for the open turn, as they were typed."""
    with reading(grant.store, game) as history:
        who = commander_named(power, history, grant.ally)
        view = history.view(who.power)
    posts = posts_view(who, view)
    data: SentPosts = {"game": history.name, "power": who.power, "turn": view.turn, **posts}
    return Result(data, untitled(*map(Code, posts["posts"])))


@query(Permission.OWN_POWER)
def check(grant: Grant, game: str, power: str, orders: Source, add: bool = False) -> Result[CheckedPost]:
    with reading(grant.store, game) as history:
        who = commander_named(power, history, grant.ally)
        view = history.view(who.power)
        is_closed = history.log.is_cut_short
    result = take(InMemoryGame(history.system, view), history.name, who, orders, add, recorded=False)
    return _as_of_closed_turn(result) if is_closed else result


@command(Permission.OWN_POWER, for_turn=True)
def submit(
    grant: Grant,
    game: str,
    power: str,
    orders: Source,
    add: bool = False,
    version: str | None = None,
    from_letter: bool = False,
) -> Result[CheckedPost]:
    """`version` is that of the earlier posts as the sender saw them."""
    follow_own_campaign(grant.store, game)
    with reading(grant.store, game) as history:
        who = commander_named(power, history, grant.ally)
    with posting(grant.store, game, who.power) as played:
        check_posts_seen(version, who, played.context, text=orders.text)
        with orders.blamed():
            check_allowance(History(played.log), who.power, orders.text, who.ally)
        result = take(played, played.log.name, who, orders, add, recorded=True, from_letter=from_letter)
    if grant.person:
        from turnwright.commands.people.drafts import drop_sent  # slow to import

        drop_sent(grant.store, game, grant.person, played.context.world.first_name(who.power), orders.text)
    return result


def template_for(who: Commander, context: AnyContext, system: System) -> str:
    if who.ally:
        context = context.copy(seen_by=who.power)
        allies.narrow(context, *who)
    return system.presenter.template(context[who.power], context)


def posts_view(who: Commander, view: AnyView) -> PostsView:
    """An ally's version also covers what was sent for its whole side, but not another ally's posts."""
    posts = view[who.power].posts_for(view.turn)
    bearing = [post.text for post in posts if who.ally is None or post.sender in (None, who.ally)]
    return {"posts": [post.text for post in who.posts(view)], "version": version_of(view.turn, bearing)}


def check_posts_seen(version: str | None, who: Commander, view: AnyView, **handed_back: object) -> None:
    now = posts_view(who, view)
    why = f"orders for {who.name} have been sent from elsewhere since you looked, so nothing was done"
    check_version(version, now["version"], why, posts=now["posts"], **handed_back)


def verdict_view(cause: Cause, verdict: Verdict) -> VerdictView:
    return {
        "line": cause.line,
        "text": cause.text,
        "understood": verdict.understood,
        "status": verdict.status,
        "message": verdict.message,
        "price": verdict.price,
        "suggestions": list(verdict.suggestions),
        "as_action": verdict.as_action or None,
    }


def take(
    game: InMemoryGame,
    name: str,
    who: Commander,
    orders: Source,
    add: bool,
    recorded: bool,
    from_letter: bool = False,
) -> Result[CheckedPost]:
    """Check a post and play it into a game. One with no sound order never replaces posts that have some."""
    context, turn, power = game.context, game.context.turn, who.power
    replaced = [] if add else [post for post in who.posts(context) if post.sender == who.ally]
    given = OrdersSubmitted(power, turn, orders.text, add, turn in context.world.dice_known, who.ally)
    with orders.blamed():
        given, events, view = _rehearse(given, game)
        lines, problems, warnings = _findings(
            events, len(who.posts(context)) - len(replaced) + 1, orders.name
        )
        sound = sum(line["status"] not in ("refused", "ignored") for line in lines)
        if not sound and not all(post.void for post in replaced):
            why = "it has no sound order" if orders.text.strip() else "it is empty"
            standing = Problem(f"{why}, so the earlier orders stand; to withdraw them, send `pass`")
            if recorded:
                raise Refusal(*problems, standing)
            warnings.append(standing)
        game.play(replace(given, void=not sound, from_letter=from_letter))
    view.world.turn = view.calendar.add(turn, 1)  # due dates count from the turn after
    if not lines:
        warnings.append(Problem("there are no orders in it", file=orders.name))
    warnings += (
        Problem(f"this takes `{post.text.strip()}`, which came from a letter, out of your orders")
        for post in replaced
        if sound and post.from_letter and post.text.strip() not in orders.text
    )
    notices = []
    if recorded and replaced:
        notices.append(
            f"These replace the {counted(len(replaced), 'post')} that {who.name} sent earlier for {turn}."
        )
    if recorded and all(post.void for post in who.posts(context)):
        notices.append(f"With no sound order, {who.name} is still waited for. To give none, send `pass`.")
    if recorded and turn in context.world.dice_known:
        notices.append(f"The dice of {turn} were shown before a rewind, and these orders come after.")
        warnings.append(Problem(notices[-1]))

    tally = f"{counted(sound, 'line')} sound" + (f", {len(problems)} refused" if problems else "")
    outcome = (
        f"{'Added' if add else 'Recorded'}: {tally}."
        if recorded
        else f"Checked: {tally}. A check records nothing."
    )
    blocks = [
        *game.system.presenter.forecast(power, TurnRecord(name, turn, context, events, view)),
        Paragraph(" ".join([outcome, *notices]), "warning" if problems else "plain"),
    ]
    data: CheckedPost = {
        "game": name,
        "power": power,
        "turn": turn,
        "recorded": recorded,
        "replaced": len(replaced) if recorded else 0,
        "sound": sound,
        "orders": lines,
        "stock": view[power].group("stock"),
    }
    if recorded:
        data["version"] = posts_view(who, context)["version"]
    return Result(
        data, Document(f"{who.name}: {turn}", blocks, orders.name), problems, warnings, self_explanatory=True
    )


def _as_of_closed_turn(result: Result[CheckedPost]) -> Result[CheckedPost]:
    note = (
        f"{result.data['turn']} has run, and this check knows nothing of its results, which are not out yet"
    )
    document = replace(result.document, blocks=[Paragraph(f"{note}.", "warning"), *result.document.blocks])
    return dataclasses.replace(result, document=document, warnings=[Problem(note), *result.warnings])


def _rehearse(given: OrdersSubmitted, game: InMemoryGame) -> tuple[OrdersSubmitted, list[Event], AnyContext]:
    """Rehearse the turn with a post. Returns the post with its actions' ids, the events and the state.

    The GM may be looking at the actions that it replaces, so their ids are kept from being used again.
    """
    view = game.context.copy(seen_by=given.power)
    allies.narrow(view, given.power, given.sender)
    power = view[given.power]
    numbered = set(Actions.of(power).numbered)
    may_have_actions = power.posts or any(may_file_action(each, view) for each in standing_orders_of(power))
    if view.world.roster[given.power] and may_have_actions:
        given = replace(given, actions=_filed(rehearse(given.power, view), numbered))
    InMemoryGame(game.system, view).play(given)
    events = list(rehearse_on(view))
    added = _filed(events, numbered | {action.id for action in given.actions})
    return replace(given, actions=(*given.actions, *added)), events, view


def _filed(events: list[Event], known: set[str]) -> tuple[Action, ...]:
    actions = (event.action for event in events if isinstance(event, ActionFiled))
    return tuple(action for action in actions if action.id not in known)


def _findings(
    events: list[Event], post: int, file: str
) -> tuple[list[VerdictView], list[Problem], list[Problem]]:
    """This post's lines and faults. A fault in an earlier post or a standing order is only a warning here."""
    lines, problems, warnings = [], [], []
    for event in events:
        cause = event.cause
        assert cause is not None
        ours = cause.kind == "order" and cause.post == post
        if isinstance(event, Warned):
            warnings.append(Problem(event.message, cause.line, file) if ours else Problem(event.message))
        elif isinstance(event, OrderJudged):
            if ours:
                lines.append(verdict_view(cause, event.verdict))
            if event.verdict.status == "refused" and ours:
                problems.append(Problem(event.verdict.message, cause.line, file, "order_refused"))
            elif event.verdict.status == "refused":
                warnings.append(Problem(f"{cause} will be refused: {event.verdict.message}"))
    return sorted(lines, key=lambda line: line["line"] or 0), in_line_order(problems), in_line_order(warnings)
