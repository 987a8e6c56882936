"""What the API shows is held against the model."""

from trials import ensure, ensure_equal
from trials.crowd.gms import turn_name
from trials.crowd.model import Game
from trials.crowd.play import COMPUTER, HOST, Play
from trials.crowd.players import DRAFT

_OF_A_GAME = (
    "",
    "/world",
    "/bulletin",
    "/log?undone=true",
    "/export",
    "/csv?sheet=accounts",
    "/letters",
    "/stories",
    "/chronicle",
    "/map/places",
)
_OF_A_POWER = ("", "/orders", "/report", "/trends", "/explain?field=credits", "/phrases")
_PAGES = ("", "/sheet", "/world", "/letters")


def check_books(play: Play) -> None:
    """Every post that was acknowledged stands, where it was meant, until someone who saw it replaces it."""
    for name, game in play.world.games.items():
        for power in game.books.powers.values():
            found = play.get(HOST, name, f"/powers/{power.name}/orders")
            expected = turn_name(game.books.turn), game.books.open_posts(power)
            ensure_equal((found["turn"], found["posts"]), expected, f"the posts of {power.name} in {name}")


def sweep(play: Play) -> None:
    for name, game in play.world.games.items():
        _check_answers(play, name, game)
        _check_people(play, name, game)
        _check_past_posts(play, name, game)
        _check_letters(play, name, game)
        _check_updates(play, name, game)
        play.get(HOST, name, "/verify")
        ensure(
            play.servers.first.host.post(f"/api/games/{name}/replay")["identical"],
            f"the replay of {name} differs",
        )
        for who in game.seats:
            kept = {each["text"] for each in play.get(who, name, "/drafts")["versions"].get(DRAFT, [])}
            ensure_equal(kept, game.drafts.get(who, set()), f"the drafts of {who} in {name}")
            look_everywhere(play, who, name, game)
    for who in play.links:
        for name, game in play.world.games.items():
            if who not in (*game.seats, *game.gms):
                status = play.look(who, name, f"/api/games/{name}").status
                ensure(status in (401, 404), f"{who} has no seat at {name}, and was answered {status}")


def _check_answers(play: Play, name: str, game: Game) -> None:
    for entry in play.get(HOST, name, "/log?undone=true&kind=action_answered")["events"]:
        if entry["kind"] == "action_answered":
            event = entry["event"]
            ensure_equal(
                event["action"]["text"], play.replies[event["reply"]], "a reply went to another action"
            )
    waiting = {action["text"] for action in play.get(HOST, name, "/inbox")["actions"]}
    ensure_equal(waiting & game.books.answered, set(), f"answers were lost in {name}")


def _check_people(play: Play, name: str, game: Game) -> None:
    seats = play.get(HOST, name, "/seats")["seats"]
    ensure_equal(
        {seat["name"]: seat["power"] for seat in seats if seat["role"] == "player"},
        {who: (power := game.power_of(who)) and power.name for who in game.seats},
        f"the seats of {name}",
    )
    sheets = {each["name"]: each["text"] for each in play.get(HOST, name, "/sheets")["sheets"]}
    ensure_equal(sheets, game.waiting_sheets(), f"the sheets that wait in {name}")


def _check_letters(play: Play, name: str, game: Game) -> None:
    readers = {who: power for who in game.seats if (power := game.power_of(who))}
    for who in (HOST, *readers):
        found = [each["text"] for each in play.get(who, name, "/letters")["letters"]]
        expected = [each.text for each in game.letters if who == HOST or readers[who] in each.parties]
        ensure_equal(found, expected, f"the letters that {who} has in {name}")


def _check_updates(play: Play, name: str, game: Game) -> None:
    for turn in map(turn_name, range(game.books.turn)):
        found = play.get(HOST, name, f"/update?turn={turn}")["text"]
        ensure_equal(found, game.updates.get(turn), f"the update for {turn} in {name}")


def _check_past_posts(play: Play, name: str, game: Game) -> None:
    found: dict[tuple[str, str], list[str]] = {}
    for entry in play.get(HOST, name, "/log?kind=orders_submitted")["events"]:
        if entry["kind"] == "orders_submitted" and entry["event"]["power"] != COMPUTER:
            post = entry["event"]
            key = post["power"], post["turn"]
            found[key] = [*found.get(key, []), post["text"]] if post["add"] else [post["text"]]
    expected = {
        (power.name, turn_name(turn)): posts for (power, turn), posts in game.books.posts.items() if posts
    }
    ensure_equal(found, expected, f"the posts of every turn in {name}")


def look_everywhere(play: Play, who: str, name: str, game: Game) -> None:
    """Each answer is searched for others' secrets as it comes."""
    routes = [*_OF_A_GAME, *(f"/powers/{power}" for power in game.books.powers)]
    if power := game.seats[who]:
        own = f"/powers/{power.name}"
        routes += [own + route for route in _OF_A_POWER]
        if game.undone:
            routes += [f"{own}?at={game.undone.event}", f"/diff?first={game.undone.event}"]
    for path in [
        *(f"/api/games/{name}{route}" for route in routes),
        *(f"/games/{name}{page}" for page in _PAGES),
    ]:
        play.look(who, name, path)
