"""What players write. Each function reads a page and writes a request, or gives None if it has no cause."""

from trials import ensure_equal
from trials.crowd.model import Game, Letter, Power
from trials.crowd.play import MOLE, Json, Play, Request

LATECOMERS = ("Cyrene", "Dunmark")  # few, so that a name comes round again
DRAFT = "sheet"  # the subject of every draft


def sheet(name: str, secret: str, credits: int = 500_000) -> str:
    """Ample for every order. One that was refused in only one world would change the count of events."""
    ratings = "population = 120, economy = 400, trade = 5000"
    return f'name = "{name}"\nratings = {{ {ratings} }}\nstock = {{ credits = {credits} }}\n# {secret}\n'


def orders(play: Play, power: Power, who: str) -> str:
    amount = play.rng.randint(1, 5) + (3 if play.is_twin and power == MOLE else 0)
    return f"secret action: {play.secret(power, who)}\nexpand trade {amount}"


def send_orders(play: Play, name: str) -> Request:
    """New orders, more of them, or the old ones under a new action. A GM may send them for a player."""
    game = play.world.games[name]
    power = play.rng.choice(list(game.books.powers.values()))
    players = [who for who in game.seats if game.power_of(who) == power]
    who = play.rng.choice([*players, *players, game.gms[0]])
    page, turn = play.get(who, name, f"/powers/{power.name}/orders"), game.books.turn
    text, way = orders(play, power, who), play.rng.choice(["replace", "add", "revise"])
    if way == "revise":
        text = "\n".join([text, *page["posts"]])

    def taken(game: Game, _: Json) -> None:
        books = game.books
        ensure_equal((books.powers.get(power.name), books.turn), (power, turn), "orders went elsewhere")
        ensure_equal(
            books.open_posts(power), page["posts"], "orders replaced some that their author never saw"
        )
        books.posts[power, turn] = [*page["posts"], text] if way == "add" else [text]

    body = {"text": text, "add": way == "add", "version": page["version"], **play.place(who, name)}
    return Request("posts", who, name, f"/powers/{power.name}/orders", body, taken)


def send_letter(play: Play, name: str) -> Request:
    """It goes to whichever powers have those names when it arrives."""
    game = play.world.games[name]
    sender, recipient = play.rng.sample(list(game.books.powers.values()), 2)
    who = play.rng.choice([who for who in game.seats if game.power_of(who) == sender] or game.gms)
    text = play.word(who)

    def taken(game: Game, _: Json) -> None:
        parties = game.books.powers[sender.name], game.books.powers[recipient.name]
        play.owners[text].update(parties)
        game.letters.append(Letter(text, parties))

    body = {"text": text, "to": [recipient.name]}
    return Request("letters", who, name, f"/powers/{sender.name}/letters", body, taken)


def send_sheet(play: Play, name: str) -> Request | None:
    game = play.world.games[name]
    landless = [who for who in game.seats if not game.power_of(who)]
    free = [each for each in LATECOMERS if each not in game.books.powers]
    if not (landless and free):
        return None
    who = play.rng.choice(landless)
    text = sheet(play.rng.choice(free), play.secret(who))

    def taken(game: Game, _: Json) -> None:
        game.sheets[who] = text

    return Request("sheets", who, name, "/sheets", {"text": text}, taken)


def save_draft(play: Play, name: str) -> Request | None:
    """From one of a player's devices, over one of the drafts that it found."""
    if not (seats := play.world.games[name].seats):
        return None
    who = play.rng.choice(list(seats)[:2])
    found = play.get(who, name, "/drafts")["versions"].get(DRAFT, [{"text": "", "version": ""}])
    seen, text = play.rng.choice(found), play.secret(who)

    def taken(game: Game, _: Json) -> None:
        game.drafts[who] = game.drafts.get(who, set()) - {seen["text"]} | {text}

    body = {"subject": DRAFT, "text": text, "version": seen["version"]}
    return Request("drafts", who, name, "/drafts", body, taken, "PUT")
