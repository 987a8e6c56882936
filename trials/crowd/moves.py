"""Which request is written next, and when it is sent."""

from collections.abc import Callable
from copy import deepcopy

from trials import ensure, ensure_equal
from trials.crowd import checks, gms, players
from trials.crowd.model import Game, Power
from trials.crowd.play import HOST, MOLE, Play, Request

_WRITERS: dict[Callable[[Play, str], Request | None], int] = {
    players.send_orders: 12,
    players.send_sheet: 3,
    players.save_draft: 4,
    players.send_letter: 4,
    gms.publish: 3,
    gms.answer: 6,
    gms.run: 4,
    gms.add_power: 1,
    gms.approve: 3,
    gms.invite: 3,
    gms.rewind: 3,
    gms.mend: 1,
    gms.fork: 1,
}


def begin(play: Play, with_map: bool) -> None:
    """A game with two GMs, two powers with their players, and someone who has no power yet."""
    play.servers.first.host.post("/api/games", name="g", rules="after-ether", start="1001")
    play.world.games["g"] = Game([])
    powers = {MOLE: 900_000 if play.is_twin else 500_000, Power("Borealis", 0): 500_000}
    for power, credits in powers.items():
        text = players.sheet(power.name, play.secret(power), credits)
        play.send(play.write(gms.join(play, "g", HOST, power, text)))
    for power, role in [(None, "gm"), (None, "gm"), (None, "player"), *((each, "player") for each in powers)]:
        play.send(play.write(gms.seat(play, "g", HOST, power, role)))
    if with_map:
        _add_map_and_computer(play)
    gms.mark_point(play, "g")


def _add_map_and_computer(play: Play) -> None:
    """If the computer read another power's secrets, its moves would tell the two worlds apart."""
    host = play.servers.first.host
    host.post("/api/games/g/computer-nations", count=1)
    host.post("/api/games/g/map/generate", seed="crowd", places=18, **host.place())


def step(play: Play, number: int) -> None:
    """A play opens with the rare moves, so that even a short one has them."""
    (move,) = _OPENING[number - 1 : number] or play.rng.choices(list(_MOVES), list(_MOVES.values()))
    move(play)


def end(play: Play) -> None:
    """A last fork, which must have all that the game has gathered."""
    if request := gms.fork(play, "g"):
        play.send(play.write(request))


def _on_two_devices(play: Play) -> None:
    """The same page of orders is filled in twice, and then both are sent."""
    chance = play.rng.getstate()
    first = players.send_orders(play, "g")
    play.rng.setstate(chance)
    for request in [play.write(each) for each in (first, players.send_orders(play, "g"))]:
        play.send(request)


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


def _hold_back(play: Play) -> None:
    """A turn is closed with its results held. They come out with the update, as a letter is being sent."""
    name = play.rng.choice(list(play.world.games))
    game, closing, word = play.world.games[name], gms.run(play, name), play.word()
    if not (seated := [who for who in game.seats if game.power_of(who)]):
        return
    power = game.seats[who := play.rng.choice(seated)]
    assert power
    before = play.get(who, name, "/map/places")
    closing.kind, closing.route, closing.body["hold"] = "turns held back", "/close", True
    play.send(play.write(closing))
    ruling = {"text": f"tell {power.name}: {word}", **play.place(HOST, name)}
    play.servers.first.host.post(f"/api/games/{name}/rulings", **ruling)
    ensure_equal(play.get(who, name, "/map/places"), before, f"{who}'s map, with the results held")
    checks.look_everywhere(play, who, name, game)
    update = gms.publish(play, name)
    assert update
    play.send_together(play.write(players.send_letter(play, name)), play.write(update))
    play.owners[word].add(power)
    ensure(word in play.look(who, name, f"/api/games/{name}/log").text, f"{who} never had the results")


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


_MOVES = {
    _at_once: 10,
    _late: 8,
    _again: 2,
    _together: 5,
    _back_up_or_restore: 1,
    _hold_back: 1,
    _on_two_devices: 1,
}
_OPENING = (_on_two_devices, _again, _back_up_or_restore, _at_once, _back_up_or_restore, _hold_back)
