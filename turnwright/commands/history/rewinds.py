"""Taking a game back to an earlier point."""

from itertools import islice
from typing import TypedDict, cast

from msgspec.structs import replace

from turnwright.audit.replay import Move, Reversal, moves, replay
from turnwright.campaign.actions.events import AnswerGiven
from turnwright.campaign.economy.events import LedgerLoaded
from turnwright.campaign.map.events import ColoursMovedIn, MapAdopted, MapEdited, OwnersPainted
from turnwright.campaign.settlement.events import MendSettled
from turnwright.campaign.war.events import BattleJoined, BattlesCalled, BattleSettled
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import command, query
from turnwright.commands.history.seeds import draw_new_dice, keep_dice_after_rewind
from turnwright.commands.inputs import checked_reason
from turnwright.commands.permissions import Permission
from turnwright.commands.results import Result, untitled
from turnwright.commands.war.campaign_sync import follow_campaign
from turnwright.common.calendar import Turn
from turnwright.common.problems import Problem, Refusal
from turnwright.common.wording import listed
from turnwright.events.base import Event, kind_of
from turnwright.events.corrections import IdsKept
from turnwright.events.envelope import Entry
from turnwright.events.game import OrdersSubmitted, SheetSubmitted
from turnwright.events.moving_in import SecretsMovedIn
from turnwright.events.revision import Rewound, RulesAmended, RulesChanged
from turnwright.events.rolls import RollCalled
from turnwright.events.rulings import HouseRuleGiven, RulingsGiven
from turnwright.events.succession import name_after
from turnwright.game import Game, reading, revising
from turnwright.history import History, lies_on
from turnwright.processors.context import AnyContext
from turnwright.reports.model import Bullets, Item, Section, Table

_LISTED = 10
_GM_INPUTS = (
    RulingsGiven,
    AnswerGiven,
    HouseRuleGiven,
    SheetSubmitted,
    SecretsMovedIn,
    ColoursMovedIn,
    RollCalled,
    LedgerLoaded,
    RulesChanged,
    RulesAmended,
    BattleJoined,
    BattlesCalled,
    BattleSettled,
    MendSettled,
    MapAdopted,
    MapEdited,
    OwnersPainted,
)


class Rewind(TypedDict):
    game: str
    turn: Turn
    event: int
    orders_kept: list[str]


class PastRewind(TypedDict):
    event: int  # the last before it, which is the point that takes it back
    was: Turn
    reopened: Turn
    reason: str


class PastRewinds(TypedDict):
    rewinds: list[PastRewind]


@query(Permission.GM)
def listing(grant: Grant, game: str) -> Result[PastRewinds]:
    """The latest first. A mend that was replayed began with a rewind, and is taken back as one."""
    with reading(grant.store, game) as history:
        records = islice(history.log.records(kinds=["rewound"], backwards=True), _LISTED)
        events = {each.seq: cast(Rewound, history.system.codec.event(each.body)) for each in records}
    found: list[PastRewind] = [
        {"event": seq - 1, "was": each.was, "reopened": each.reopened, "reason": each.reason}
        for seq, each in events.items()
    ]
    rows = [[str(each["event"]), each["was"], each["reopened"], each["reason"]] for each in found]
    return Result({"rewinds": found}, untitled(Table(["After event", "From", "To", "Reason"], rows)))


@command(Permission.GM, for_turn=True)
def rewind(
    grant: Grant, game: str, to: str, reason: str, new_dice: bool = False, keep_rulings: bool = False
) -> Result[Rewind]:
    reason = checked_reason(reason, "a rewind needs a reason, which every player will see")
    with revising(grant.store, game) as history:
        seq = history.junction(to)
        if seq == history.head.seq:
            raise Refusal(f"nothing has happened since {to}, so there is nothing to undo")
        # If an earlier rewind undid that event, this is the history that it belonged to.
        source = history.while_standing(seq)
        locked = go_back(history, seq, reason)
        if new_dice:
            draw_new_dice(locked)
        else:
            keep_dice_after_rewind(locked, source, history)
        kinds = (OrdersSubmitted, IdsKept, *_GM_INPUTS) if keep_rulings else OrdersSubmitted
        kept = [
            move
            for move in moves(source.entries(seq, turn=locked.context.turn))
            if isinstance(move.given, kinds)
        ]
        if not keep_rulings:
            kept = [_under_earlier_name(move, source, seq) for move in kept]
        failed = replay(locked, kept).failed
        spared = {move.recorded[0].seq for move in kept}
        line = history.line(seq)
        dropped = [
            entry
            for entry in history.entries(kinds=[kind_of(each) for each in _GM_INPUTS])
            if entry.seq not in spared and not lies_on(line, entry.seq)
        ]
        held = history.log.hold() is not None
    follow_campaign(grant.store, game)
    return _rewound(history, seq, locked.context, dropped, failed, held)


def go_back(history: History, seq: int, reason: str) -> Game:
    """Undo all that follows an event. Every player is told."""
    game = Game(history.system, history.context_to_play_on(seq), history.log)
    game.play(Rewound(seq, history.turn, game.context.turn, reason))
    return game


def _under_earlier_name(move: Move, source: History, seq: int) -> Move:
    """A power's orders stand, though the rewind to `seq` undoes the name under which it sent them."""
    post = move.given
    assert isinstance(post, OrdersSubmitted)
    name = name_after(post.power, source.renamings(move.recorded[0].seq, seq))
    if name is None:
        return Move(replace(post, power=f"the later {post.power}"), move.recorded)  # which is not in play
    return Move(replace(post, power=name), move.recorded)


def _rewound(
    history: History, seq: int, context: AnyContext, dropped: list[Entry], failed: list[Reversal], held: bool
) -> Result[Rewind]:
    turn, known = context.turn, context.world.dice_known
    posted = [power.name for power in context.state.in_play() if power.posts_for(turn)]
    is_earlier = context.calendar.ordinal(turn) < context.calendar.ordinal(history.turn)
    document = untitled(
        f"{history.name} is back at event {seq}, with {turn} open. "
        + (f"The orders of {listed(posted)} stand." if posted else "No power has orders in for it.")
        + (" Orders for later turns are undone, and must be sent again." if is_earlier else ""),
        Section(
            "Also undone",
            [Bullets([Item(f"{entry.turn}: {_briefly(entry.event)}") for entry in dropped])],
        ),
    )
    warnings = [
        Problem(f"{each.power or 'the GM'}: '{each.text}' no longer applies: {each.message}")
        for each in failed
    ]
    if known:
        span = f"{known[0]} to {known[-1]}" if len(known) > 1 else known[0]
        warnings.append(Problem(f"the dice of {span} have been shown, and stay the same"))
    if held:
        warnings.append(
            Problem(
                "results are still held back, so the players see none of this until you publish or release"
            )
        )
    data: Rewind = {"game": history.name, "turn": turn, "event": seq, "orders_kept": posted}
    options = {f"--keep-rulings keeps the rulings of {turn}.": dropped, "--new-dice draws other dice.": known}
    advice = " ".join(
        [
            *(option for option, applies in options.items() if applies),
            f"--to {history.head.seq} takes this back.",
        ]
    )
    return Result(data, document, warnings=warnings, advice=advice)


def _briefly(given: Event) -> str:
    return f"{given.power} joined." if isinstance(given, SheetSubmitted) else given.tell().rstrip()
