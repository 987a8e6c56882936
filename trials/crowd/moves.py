"""Which request is written next, and when it is sent."""

from collections.abc import Callable
from copy import deepcopy

from trials import ensure
from trials.crowd import gms, players
from trials.crowd.model import Game, Power
from trials.crowd.play import HOST, MOLE, Play, Request

_WRITERS: dict[Callable[[Play, str], Request | None], int] = {
    players.send_orders: 12,
    players.send_sheet: 3,
    players.save_draft: 4,
    gms.answer: 6,
    gms.run: 4,
    gms.add_power: 1,
    gms.approve: 3,
    gms.invite: 3,
    gms.rewind: 3,
    gms.mend: 1,
    gms.fork: 1,
}


def begin(play: Play) -> None:
    """A game with two GMs, two powers with their players, and someone who has no power yet."""
    play.servers.first.host.post("/api/games", name="g", rules="after-ether", start="1001")
    play.world.games["g"] = Game([])
    powers = {MOLE: 900 if play.is_twin else 500, Power("Borealis", 0): 500}
    for power, credits in powers.items():
        text = players.sheet(power.name, play.secret(power), credits)
        play.send(play.write(gms.join(play, "g", HOST, power, text)))
    for power, role in [(None, "gm"), (None, "gm"), (None, "player"), *((each, "player") for each in powers)]:
        play.send(play.write(gms.seat(play, "g", HOST, power, role)))
    gms.mark_point(play, "g")


def step(play: Play) -> None:
    (move,) = play.rng.choices(list(_MOVES), list(_MOVES.values()))
    move(play)


def _at_once(play: Play) -> None:
    play.send(_written(play))


def _late(play: Play) -> None:
    """A page is opened and left, and one that was left earlier is sent at last."""
    play.held.append(_written(play))
    if len(play.held) > 3:
        play.send(play.held.pop(play.rng.randrange(3)))


def _again(play: Play) -> None:
    play.send(play.rng.choice(play.sent[-8:]))


def _together(play: Play) -> None:
    play.send_together(_written(play), _written(play))


def _back_up_or_restore(play: Play) -> None:
    if play.backup is None:
        play.servers.back_up()
        play.backup = deepcopy(play.world)
        return
    shown = {play.get(HOST, name, "/world")["commitment"] for name in play.world.games}
    play.servers.restore()
    play.world, play.backup = play.backup, None
    play.changes += 1
    play.tally["restores"] += 1
    play.transcript.append("the backup is restored")
    for name in play.world.games:
        ensure(play.get(HOST, name, "/world")["commitment"] not in shown, f"{name} keeps its old dice")


def _written(play: Play) -> Request:
    while True:
        (writer,) = play.rng.choices(list(_WRITERS), list(_WRITERS.values()))
        if request := writer(play, play.rng.choice(["g", *play.world.games])):
            return play.write(request)


_MOVES = {_at_once: 10, _late: 8, _again: 2, _together: 5, _back_up_or_restore: 1}
