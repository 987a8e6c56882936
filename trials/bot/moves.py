"""What the GM and the players do. The guild's books change only by what the bot says that it has done."""

from collections.abc import Callable

from tests.discord.standin.people import Person
from tests.discord.standin.rest import Interaction
from trials import ensure, ensure_equal
from trials.bot.guild import POWERS, PUBLIC, Guild


def begin(guild: Guild) -> None:
    """Two players share Aurelia, one has Borealis, and one has no seat."""
    table = guild.table
    table.tw.start()
    table.set_up()
    for person, power in zip(guild.people, [*POWERS, POWERS[0]], strict=False):
        table.gm("gm seat", player=person, power=power)
        guild.seats[person.user.name] = power
    table.settle()
    for person in (table.gm, *guild.people):
        person.deliver = guild.deliver


def step(guild: Guild) -> None:
    [move] = guild.rng.choices(list(_MOVES), list(_MOVES.values()))
    move(guild)


def _add_order(guild: Guild) -> None:
    person = guild.rng.choice(guild.people)
    power = guild.power_of(person)
    text = f"secret action: {guild.word(*filter(None, [power]))}"
    answer = person("order", text=text)
    ensure_equal(_was_taken(answer), bool(power) and not guild.is_held, "whether an order was taken")
    if power and _was_taken(answer):
        guild.posts[power].append(text)
        guild.tally["posts"] += 1


def _write_orders(guild: Guild) -> None:
    person, power = _player(guild)
    if not (form := person("orders")).form:
        ensure(guild.is_held, f"no form for orders opened: {form.text}")
        return
    turn = guild.turn - guild.is_held  # a player does not see the turn that follows held results
    text, seen = f"# {guild.word(power)}\nexpand trade 1", (turn, list(guild.posts[power]), power)

    def send() -> None:
        answer = person.fill(form, text)
        is_fresh = seen == (guild.turn, guild.posts[power], guild.power_of(person)) and not guild.is_held
        ensure_equal(_was_taken(answer), is_fresh, "whether a form's orders were taken")
        if is_fresh:
            guild.posts[power] = [text]
        else:
            ensure(text in answer.text, "a refused form's text was not handed back")
        guild.tally["posts" if is_fresh else "refused as stale"] += 1

    _now_or_later(guild, send)


def _write_letter(guild: Guild) -> None:
    person, power = _player(guild)
    [other] = set(POWERS) - {power}
    form, word = person("letter", to=other), guild.word(*POWERS)
    text = f"{word} @everyone\n\n" + "peace and " * guild.rng.choice([1, 300])

    def send() -> None:
        if "has reached" in person.fill(form, text).text:
            ensure_equal(guild.power_of(person), power, "the power of a letter's author")
            guild.owed[other.lower()].append(word)
            guild.tally["letters"] += 1
        else:
            ensure(guild.power_of(person) != power, "a letter was refused")

    _now_or_later(guild, send)


def _look(guild: Guild) -> None:
    command = guild.rng.choice(["nation", "report", "letters", "deals", "deadline", "ready"])
    options = {"power": guild.rng.choice(POWERS)} if command == "nation" else {}
    guild.rng.choice(guild.people)(command, **options)


def _whisper(guild: Guild) -> None:
    """While results are held, nobody may see it."""
    gm, power = guild.table.gm, guild.rng.choice(POWERS)
    word = guild.word() if guild.is_held else guild.word(power)
    ensure("Recorded" in gm.fill(gm("gm rule"), f"tell {power}: {word}").text, "a ruling was refused")
    if not guild.is_held:
        guild.owed[power.lower()].append(word)
    else:
        guild.held_words[word] = power
    guild.tally["rulings"] += 1


def _run(guild: Guild) -> None:
    if guild.is_held:
        _publish(guild)
        return
    gm, holds = guild.table.gm, guild.rng.random() < 0.4
    status, seen = gm("gm status"), _orders_now(guild)

    def press() -> None:
        ran = ": ran " in gm.press("Run it, and hold the results" if holds else "Run it", status).text
        ensure_equal(ran, seen == _orders_now(guild), "whether the turn ran")
        if ran:
            guild.turn, guild.is_held = guild.turn + 1, holds
            guild.posts.clear()
        guild.tally["turns" if ran else "refused as stale"] += 1

    _now_or_later(guild, press)


def _publish(guild: Guild) -> None:
    gm, word = guild.table.gm, guild.word(*POWERS)
    for held, power in guild.held_words.items():
        guild.owners[held].add(power)
        guild.owed[power.lower()].append(held)
    guild.held_words.clear()
    ensure("results are out" in gm.fill(gm("gm publish"), f"# News\n\n{word}").text, "an update was refused")
    guild.is_held = False
    guild.owed[PUBLIC].append(word)
    guild.tally["turns held back"] += 1


def _hand_over(guild: Guild) -> None:
    heir = guild.rng.choice([each for each in guild.people if not guild.power_of(each)])
    power = guild.rng.choice(POWERS)
    guild.table.gm("gm handover", power=power, to=heir)
    guild.seats = {who: its for who, its in guild.seats.items() if its != power} | {heir.user.name: power}
    guild.tally["hand-overs"] += 1


def _now_or_later(guild: Guild, send: Callable[[], None]) -> None:
    """If it is left open, one that was left earlier may be sent at last."""
    if guild.rng.random() < 0.6:
        send()
        return
    guild.left_open.append(send)
    if len(guild.left_open) > 2:
        guild.left_open.pop(guild.rng.randrange(2))()


def _player(guild: Guild) -> tuple[Person, str]:
    person = guild.rng.choice([each for each in guild.people if guild.power_of(each)])
    return person, guild.seats[person.user.name]


def _orders_now(guild: Guild) -> tuple[int, list[list[str]]]:
    return guild.turn, [list(guild.posts[power]) for power in POWERS]


def _was_taken(answer: Interaction) -> bool:
    return " sound" in answer.text


_MOVES = {_add_order: 5, _write_orders: 5, _write_letter: 3, _look: 4, _whisper: 3, _run: 4, _hand_over: 1}
