"""Looking at the game: a nation, a report, the map, and why a figure is so."""

from turnwright.commands.clock import deadlines
from turnwright.commands.discord import accounts, play
from turnwright.commands.editor import order_schema
from turnwright.commands.history import explain
from turnwright.commands.maps import pictures
from turnwright.commands.views import reports, state
from turnwright.commands.war import battles
from turnwright.discord import suggest
from turnwright.discord.callers import Caller
from turnwright.discord.messages import field_picture
from turnwright.discord.posts import report_for
from turnwright.discord.registry import HANDLERS
from turnwright.discord.replies import Answer, Reply
from turnwright.reports.model import Facts, Picture, Section

_STEPS = 8  # of an explanation, the latest

_GUIDE = [
    ("/orders", "write this turn's orders, or send a file"),
    ("/order", "add one order"),
    ("Apps, in a message's menu", "send a message that you wrote as your orders"),
    ("/check and /ready", "try orders out, and say that you have finished"),
    ("/nation, /report, /map and /why", "see where you stand"),
    ("/letter, /letters, /offer and /deals", "deal with other powers"),
    ("/deadline, /roll and /link", "the clock, the dice and the site"),
]


@HANDLERS.slash("help", battle=suggest.battles)
def show_help(caller: Caller, battle: str | None = None) -> Answer:
    """List what you can do here, and the orders that you can give.

    Args:
        battle: List the orders of this battle
    """
    if caller.whereabouts.person is None:
        return Reply.saying("To join this game, send its GM a sheet with /apply, or ask them for a seat.")
    seat, guide = caller.seat(battle), Section("Commands", [Facts(_GUIDE)])
    if seat.power:
        usages = order_schema.for_power(seat.actor, seat.game, seat.power).document.blocks
        return Reply.saying(guide, Section("Orders", usages))
    if seat.is_gm:
        usages = order_schema.for_gm(seat.actor, seat.game).document.blocks
        return Reply.saying(guide, "Yours begin with /gm.", Section("Rulings, for /gm rule", usages))
    return Reply.saying(guide)


@HANDLERS.slash("nation", power=suggest.powers, battle=suggest.battles)
def show_nation(caller: Caller, power: str | None = None, battle: str | None = None) -> Answer:
    """See your nation as it is now, or what you know of another.

    Args:
        power: Another power
        battle: See a side of this battle
    """
    seat = caller.seat(battle)
    return Reply.of(state.show_power(seat.actor, seat.game, power or seat.own_power))


@HANDLERS.slash("report", turn=suggest.turns, battle=suggest.battles)
def show_report(
    caller: Caller, turn: str | None = None, public: bool = False, battle: str | None = None
) -> Answer:
    """See your report on the last turn.

    Args:
        turn: An earlier turn
        public: The bulletin, which everyone can read
        battle: The battle to report on
    """
    seat = caller.seat(battle)
    if public:
        return Reply.of(reports.bulletin(seat.actor, seat.game, turn, with_map=True))
    return Reply.of(report_for(seat, turn))


@HANDLERS.slash("map", battle=suggest.battles)
def show_map(caller: Caller, battle: str | None = None) -> Answer:
    """See the map, as you know it.

    Args:
        battle: See the field of this battle
    """
    seat = caller.seat(battle)
    if seat.is_battle:
        return Reply.saying(field_picture(battles.draw(seat.actor, seat.game, svg=True).data["map"]))
    chunks: list[bytes] = []
    pictures.draw(seat.actor, seat.game, pictures.Picture("png", chunks.extend))
    return Reply.saying(Picture(f"The map in {seat.overview.place.turn}", b"".join(chunks)))


@HANDLERS.slash("why", figure=suggest.figures)
def explain_figure(caller: Caller, figure: str) -> Answer:
    """Ask why one of your figures is what it is.

    Args:
        figure: Such as credits
    """
    seat = caller.seat()
    return Reply.of(explain.explain(seat.actor, seat.game, seat.own_power, figure, last=_STEPS))


@HANDLERS.slash("deadline", battle=suggest.battles)
def show_deadline(caller: Caller, battle: str | None = None) -> Answer:
    """See when this turn is due.

    Args:
        battle: See when this battle's round is due
    """
    seat = caller.seat(battle)
    return Reply.of(deadlines.show(seat.actor, seat.game))


@HANDLERS.slash("roll")
def roll_dice(caller: Caller, dice: str, label: str, secret: bool = False) -> Answer:
    """Roll dice that anyone can check after the turn. The result is posted in public.

    Args:
        dice: Such as 2d6+1
        label: What the roll is for
        secret: For the GM, who alone then sees the result
    """
    seat = caller.seat()
    return Reply.of(play.roll(seat.actor, seat.game, dice, label, secret))


@HANDLERS.slash("link")
def give_link(caller: Caller) -> Answer:
    """Get a link that signs you in to the game's site."""
    made = accounts.site_link(caller.actor, caller.whereabouts.game, caller.base_url)
    return Reply(made.document, link=made.data["link"] or "")
