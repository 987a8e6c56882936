"""What GMs write. Each function reads a page and writes a request, or gives None if it has no cause."""

from copy import deepcopy

from trials import ensure, ensure_equal
from trials.crowd.model import Game, Power
from trials.crowd.play import ANYONE, HOST, SECRET, Json, Play, Request
from trials.crowd.players import LATECOMERS, orders, sheet

_MOST_GAMES = 3


def answer(play: Play, name: str) -> Request | None:
    """Half of these name no version, as a program may, and so rest on the action's id alone."""
    game, who = _desk(play, name)
    if not (actions := play.get(who, name, "/inbox")["actions"]):
        return None
    action = play.rng.choice(actions)
    reply = f"# So\n\n> {play.secret(game.books.powers[action['power']])}"
    play.replies[reply] = action["text"]
    body = {"power": action["power"], "action": action["id"], "approved": True, "reply": reply}
    body |= {"version": play.rng.choice([action["version"], None]), **play.place(who, name)}
    return Request(
        "answers", who, name, "/inbox", body, lambda game, _: game.books.answered.add(action["text"])
    )


def run(play: Play, name: str) -> Request:
    game, who = _desk(play, name)
    turn, posts = game.books.turn, [game.books.open_posts(power) for power in game.books.powers.values()]

    def taken(game: Game, _: Json) -> None:
        now = [game.books.open_posts(power) for power in game.books.powers.values()]
        ensure_equal((game.books.turn, now), (turn, posts), "a turn ran on orders that its GM never saw")
        game.books.turn += 1
        mark_point(play, name)

    body = {"version": play.get(who, name, "/status")["version"], **play.place(who, name)}
    return Request("turns", who, name, "/run", body, taken)


def publish(play: Play, name: str) -> Request | None:
    """The last turn's update, or a correction of it."""
    game, who = _desk(play, name)
    if not game.books.turn:
        return None
    page, word = play.get(who, name, "/update"), play.word()
    text = f"# News\n\n**{word}**"

    def taken(game: Game, _: Json) -> None:
        ensure_equal(game.updates.get(page["turn"]), page["text"], "an update replaced one its GM never saw")
        game.updates[page["turn"]] = text
        play.owners[word].add(ANYONE)

    body = {"text": text, "of": page["turn"], "version": page["version"], **play.place(who, name)}
    return Request("updates", who, name, "/update", body, taken)


def add_power(play: Play, name: str) -> Request | None:
    game, who = _desk(play, name)
    if not (free := [each for each in LATECOMERS if each not in game.books.powers]):
        return None
    power = Power(play.rng.choice(free), play.number())
    return join(play, name, who, power, sheet(power.name, play.secret(power)))


def join(play: Play, name: str, who: str, power: Power, text: str) -> Request:
    return Request(
        "joins", who, name, "/powers", {"text": text}, lambda game, _: _joined(play, game, power, text)
    )


def approve(play: Play, name: str) -> Request | None:
    _, who = _desk(play, name)
    if not (sheets := play.get(who, name, "/sheets")["sheets"]):
        return None
    read = play.rng.choice(sheets)
    player, text = read["name"], read["text"]

    def taken(game: Game, joined: Json) -> None:
        ensure_equal(game.waiting_sheets().get(player), text, "a sheet was approved that the GM had not read")
        ensure(not game.power_of(player), f"a sheet took {player} off their power")
        old = game.seats[player]
        power = old if old and old.name == joined["power"] else Power(joined["power"], play.number())
        game.seats[player] = power
        game.sheets.pop(player, None)
        _joined(play, game, power, text)

    body = {"text": text, "version": read["version"]}
    return Request("approvals", who, name, f"/sheets/{read['person']}/approval", body, taken, may_fail=True)


def invite(play: Play, name: str) -> Request:
    """A newcomer with no power, or one who takes a power over."""
    game, who = _desk(play, name)
    return seat(play, name, who, play.rng.choice([None, *game.books.powers.values()]))


def seat(play: Play, name: str, who: str, power: Power | None, role: str = "player") -> Request:
    guest, seats = f"Person {play.number()}", dict(play.world.games[name].seats)

    def taken(game: Game, seated: Json) -> None:
        play.links[guest] = seated["link"].rpartition("/")[2]
        if role == "gm":
            game.gms.append(guest)
            return
        if power:
            ensure_equal((game.books.powers.get(power.name), game.seats), (power, seats), "a blind hand-over")
        game.seats = {each: its for each, its in game.seats.items() if not power or its != power} | {
            guest: power
        }

    body = {"name": guest, "role": role, "power": power and power.name, "alone": power is not None}
    body["version"] = play.get(who, name, "/seats")["version"]
    return Request("hand-overs" if power else "invitations", who, name, "/seats", body, taken)


def rewind(play: Play, name: str) -> Request:
    """To a recent point, or to just before the last rewind, which takes that back."""
    game, who = _desk(play, name)
    point = play.rng.choice([*game.points[-2:], *filter(None, [game.undone])])

    def taken(game: Game, _: Json) -> None:
        game.rewind(point, began_at=_last(play, name, "rewound") - 1)

    body = {"to": str(point.event), "reason": "a slip", **play.place(who, name)}
    return Request("rewinds", who, name, "/rewind", body, taken, may_fail=True)


def mend(play: Play, name: str) -> Request | None:
    game, who = _desk(play, name)
    past = [
        (power, turn) for (power, turn), posts in game.books.posts.items() if posts and turn < game.books.turn
    ]
    if not past:
        return None
    power, turn = play.rng.choice(past)
    text = orders(play, power, who)

    def taken(game: Game, _: Json) -> None:
        game.books.posts[power, turn], game.points, game.undone = [text], (), None
        mark_point(play, name)

    body = {"power": power.name, "orders_of": turn_name(turn), "text": text, "remedy": "adopt"}
    return Request("mends", who, name, "/mend", body | {"reason": "a slip", **play.place(who, name)}, taken)


def fork(play: Play, name: str) -> Request | None:
    if len(play.world.games) >= _MOST_GAMES:
        return None
    _, who = _desk(play, name)
    copy = f"fork{play.number()}"

    def taken(game: Game, _: Json) -> None:
        play.world.games[copy] = Game(
            [who],
            deepcopy(game.books),
            game.points,
            joined_with=dict(game.joined_with),
            letters=list(game.letters),
            updates=dict(game.updates),
        )

    return Request("forks", who, name, "/forks", {"name": copy}, taken)


def mark_point(play: Play, name: str) -> None:
    game = play.world.games[name]
    game.points = (*game.points, game.point(play.get(HOST, name, "/world")["event"]))


def turn_name(turn: int) -> str:
    return f"{1001 + turn // 4}-Q{1 + turn % 4}"


def _desk(play: Play, name: str) -> tuple[Game, str]:
    game = play.world.games[name]
    return game, play.rng.choice(game.gms)


def _joined(play: Play, game: Game, power: Power, text: str) -> None:
    game.books.powers[power.name], game.joined_with[power] = power, text
    for word in SECRET.findall(text):
        play.owners[word].add(power)


def _last(play: Play, name: str, kind: str) -> int:
    seq: int = play.get(HOST, name, f"/log?kind={kind}&last=1")["events"][0]["seq"]
    return seq
