"""For each limit, a use of the product that is of a given size. One that is taken is then played on."""

import io
import socket
import time
import zipfile
from base64 import b64encode
from collections.abc import Callable, Iterable
from typing import Any
from unittest.mock import patch

from fastapi.testclient import TestClient
from PIL import Image

from trials import samples
from trials.limits import map_files
from trials.simulator.session import printed
from turnwright.audit.exports import ExportReader, export_lines, header_of
from turnwright.commands.actors import Access, Actor, Grant
from turnwright.commands.chronicle import nations
from turnwright.commands.clock import channels, deadlines, terms
from turnwright.commands.desk import actions, rolls, rulings, threads
from turnwright.commands.discord import play
from turnwright.commands.founding import moving_in, newcomers
from turnwright.commands.games import setup
from turnwright.commands.inputs import Source
from turnwright.commands.letters import sending
from turnwright.commands.maps import adopting
from turnwright.commands.maps.pictures import Picture, draw, scene
from turnwright.commands.people import drafts, keys, seating
from turnwright.commands.play import orders, turns
from turnwright.commands.playtests.plans import Plan, Terms
from turnwright.commands.results import AnyResult
from turnwright.commands.rules.editions import edition
from turnwright.commands.story import pictures, updates
from turnwright.commands.views import reports
from turnwright.commands.war import battles, odds
from turnwright.commands.workshop import preview
from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.common.text import decode
from turnwright.common.toml_writing import as_file
from turnwright.events.record import Attachment
from turnwright.game import playing
from turnwright.server.app import create_app
from turnwright.server.site import Site
from turnwright.store import Store
from turnwright.store.people import People, Person, Seat

Probe = Callable[["Desk", int], object]

_RATINGS = {"population": 100, "economy": 400, "industry": 200, "logistics": 1500}
_SHEETS: dict[str, dict[str, Any]] = {
    "after-ether": {"ratings": _RATINGS, "stock": {"credits": limits.AMOUNT // 2}},
    "lords-of-ether": {"kind": "transtellar", "specialization": "Assembly Line", "members": 100},
}


def _each(pattern: str, count: int) -> list[str]:
    return [pattern.format(number) for number in range(count)]


def _taken(answer: AnyResult) -> AnyResult:
    if answer.problems:
        raise Refusal(*answer.problems)
    printed(answer)
    return answer


def _file(text: str) -> Source:
    return Source("file", decode(text.encode()))


class Desk:
    """A store, and short ways to use the game `g` in it. Any problem is raised as a refusal."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def start(self, system: str = "after-ether", year: int = 1001, **sheet: Any) -> "Desk":
        setup.new(Actor.owner(self.store), "g", system, str(year), "limits")
        for name, own in (("Ash", sheet), ("Birch", {})):
            setup.join(Actor.owner(self.store), "g", _file(as_file({"name": name} | _SHEETS[system] | own)))
        return self

    def do(self, command: Callable[..., AnyResult], *arguments: Any, **options: Any) -> "Desk":
        _taken(command(Actor.owner(self.store), "g", *arguments, **options))
        return self

    def submit(self, *posts: str | Iterable[str]) -> "Desk":
        for post in posts:
            self.do(orders.submit, "Ash", _file(post if isinstance(post, str) else "\n".join(post)), True)
        return self

    def rule(self, *lines: str) -> "Desk":
        return self.do(rulings.rule, _file("\n".join(["because: a trial", *lines])))

    def run(self, count: int = 1) -> "Desk":
        return self.do(turns.run, count).do(reports.report, "Ash")

    def publish(self, text: str) -> "Desk":
        return self.start().run().do(updates.publish, _file(text)).do(reports.bulletin)

    def crowd(self, count: int) -> "Desk":
        with playing(self.store, "g") as game:
            for name in _each("Power {}", count):
                game.play(setup.sheet_input(_file(as_file({"name": name, "ratings": _RATINGS}))))
        return self

    def rulebook(self, **tables: Any) -> "Desk":
        least = {"system": "homebrew", "calendar": ["Spring", "Autumn"], "stocks": ["gold"], "ratings": []}
        setup.new(Actor.owner(self.store), "g", _file(as_file(least | tables)))
        return self.do(setup.join, _file('name = "Ash"')).run(2)

    def formula(self, text: str) -> "Desk":
        return self.rulebook(each_turn={"gold": text})

    def battle(self, units: int = 2, sides: int = 2, far: int = 9, **tables: Any) -> "Desk":
        return self.do(battles.open_battle, _battle(units, sides, far, **tables))

    def fight(self) -> "Desk":
        return self.run().do(battles.draw).do(battles.draw, svg=True)

    def move_in(self, data: bytes) -> "Desk":
        return self.start().do(moving_in.preview, "file", data)

    def adopt(self, source: bytes | adopting.MapRecipe) -> "Desk":
        """The map becomes the game's, a turn is run on it, and it is drawn as a picture and for a page."""
        given = adopting.MapFile("file", source) if isinstance(source, bytes) else source
        self.start().do(adopting.adopt, given).run()
        return self.do(draw, Picture("png", lambda _: None)).do(scene)

    def request(self, path: str, times: int = 1, **options: Any) -> None:
        headers = {
            "Authorization": f"Bearer {keys.host_key(self.store)[0]}",
            "Content-Type": "application/json",
        }
        client = TestClient(create_app(Site(self.store)), headers=headers)
        for _ in range(times):
            response = client.request("POST" if options else "GET", f"/api{path}", **options)
            if response.status_code != 200:
                raise Refusal(response.text)


def _battle(units: int, sides: int, far: int, **tables: Any) -> Source:
    names = ["Ash", *_each("Side {}", sides - 1)]
    entries = {
        f"Unit {n}": {"side": names[n % sides], "type": "Tank", "power": 15, "at": [far * (n % 2), n // 2]}
        for n in range(units)
    }
    return _file(as_file({"system": "mobs", "scale": "operational", "units": entries} | tables))


def _gif(frames: int) -> bytes:
    first, *others = (Image.new("L", (1, 1), 255 * (number % 2)) for number in range(frames))
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=others)
    return file.getvalue()


def _attachment(desk: Desk, size: int) -> None:
    with desk.start().store.read("g") as log:
        large = Attachment.of(bytes(size))
        lines = export_lines(header_of("g", None), log.records(), lambda _: True, lambda _: [large])
        assert large in list(ExportReader(lines).links())


def _story(size: int) -> str:
    paragraph = "[b]The fleet[/b] sailed, and *nobody* saw it go. " * 20 + "\n"
    return ("[orders]pass[/orders]\n" + paragraph * (size // len(paragraph) + 1))[:size]


def _links(size: int) -> str:
    """Their addresses have so many characters in all, and all but the last come from one reference."""
    address = "https://example.org/".ljust(1000, "a")
    return f"{'[a] ' * (size // 1000 - 1)}[b]({address}{'a' * (size % 1000)})\n\n[a]: {address}"


def _tables(cells: int) -> str:
    """One of ten columns, and one that has any cells left over."""
    rows, rest = divmod(cells, 10)
    return "\n".join(
        f"{'|a' * across}|\n{'|-' * across}|\n" + "b\n" * (down - 1)
        for across, down in ((10, rows), (rest, 1))
        if across
    )


def _formulas(size: int) -> dict[str, Any]:
    """Tables whose formulas have so many characters in all. Those with a default are written out."""
    whole, rest = divmod(size, 1000)
    costs = ["1+" * 496 + "1", *["1+" * 498 + "11"] * (whole - 1)]
    items = {
        f"Item {number}": {"cost": {"gold": cost}, "turns": "1" * (1 + rest * (number == 0)), "speed": "1"}
        for number, cost in enumerate(costs)
    }
    battle = dict.fromkeys(("strength", "losses", "leadership", "lost_at"), "1")
    return {"items": items, "land": {"claims": "1"}, "battle": battle}


def _offers(desk: Desk, count: int, to_each: int) -> None:
    offers = (f"offer Power {n // to_each} {n + 1} credits a turn for 1 ether a turn" for n in range(count))
    desk.start().crowd(count // to_each + 1).submit(offers).run()


def _table(rows: int, columns: int) -> str:
    headings = ["Nation", "Economy", *_each("tracks.T{}", columns - 2)]
    body = ([name, *["1"] * (columns - 1)] for name in _each("Power {}", rows - 1))
    return "\n".join(map(",".join, [headings, *body]))


def _padded_workbook(size: int) -> bytes:
    packed = io.BytesIO(samples.workbook(samples.NATIONS))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(size - sum(part.file_size for part in archive.infolist())))
    return packed.getvalue()


def _channels(desk: Desk, count: int, length: int) -> None:
    """Nothing is sent. The address is of a port that the trial holds."""
    desk.start()
    with socket.create_server(("127.0.0.1", 0)) as own:
        for address in _each(f"json://127.0.0.1:{own.getsockname()[1]}/{{}}/", count):
            desk.do(channels.add, address.ljust(length, "a"), channels.Subscriber())


def _seats(desk: Desk, count: int) -> None:
    with desk.start().store.connected(write=True) as connection:
        people = People(connection)
        for name in _each("Player {}", count - 1):
            people.seat(Seat("g", people.add(name), "player", "Ash"))
    desk.do(seating.invite, "The last", "player", "Ash", "")


def _letters(desk: Desk, lengths: Iterable[int]) -> None:
    desk.start()
    for length in lengths:
        desk.do(sending.send, "Ash", ["Birch"], _file("a" * length))


def _page_changes(desk: Desk, count: int) -> None:
    desk.start()
    for text in _each("Version {}", count):
        _taken(nations.describe(Actor.owner(desk.store, "Ash"), "g", "Ash", text))


def _thread(desk: Desk, count: int) -> None:
    text = "\n".join(_each("Ash — 6:02 PM\naction: plot {}", count))
    desk.start().do(threads.adopt, _file(text), threads.Choices(keep=[("Ash", "last")]))


def _drafts(desk: Desk, count: int) -> None:
    with desk.start().store.connected(write=True) as connection:
        person = People(connection).add("Player", is_host=True)
    for subject in _each("Draft {}", count):
        drafts.keep(Actor.of(desk.store, person), "g", subject, drafts.Draft(_story(limits.FILE_BYTES)))


def _rolls(desk: Desk, count: int) -> None:
    player = Grant(
        lambda: desk.store.signed("Pat"), Person(1, "Pat", False), False, Access("g", "player", "Ash")
    )
    desk.start()
    for _ in range(count):
        play.roll.using(player, "g", "2d6", "luck")
    desk.run()


def _resend(desk: Desk, total: int, then: int = 0) -> None:
    """Posts that replace each other, with so many bytes in all, and then perhaps one more."""
    desk.start()
    count = -(-total // limits.FILE_BYTES)
    for size in [total // count + (n < total % count) for n in range(count)] + ([then] if then else []):
        desk.do(orders.submit, "Ash", _file(_story(size)))


def _requests(desk: Desk, count: int) -> None:
    with patch("time.time", return_value=time.time()):  # however slow the machine, it is all one minute
        desk.request("/games", count)


def _odds(desk: Desk, count: int) -> None:
    battle = battles.battle_in_memory(_battle(2, 2, 9))
    _taken(odds.odds(battle, "b", _file("Unit 0: rest"), odds.Trials(count, processes=1)))


PROBES: dict[str, Probe] = {
    "FILE_BYTES": lambda desk, n: desk.start().submit(_story(n)).run(),
    "FILE_LINES": lambda desk, n: desk.start().submit(["[orders]pass[/orders]", *["Dawn."] * (n - 1)]).run(),
    "ORDER_LINES": lambda desk, n: desk.start().submit(["send 1 credit to Birch"] * n).run(),
    "POSTS": lambda desk, n: desk.start().submit(*["pass"] * n).run(),
    "RESENT_BYTES": _resend,
    "RESENT_BYTES_AN_HOUR": lambda desk, n: _resend(desk, limits.RESENT_BYTES, n),
    "PROSE_LENGTH": lambda desk, n: (
        desk.start().submit("action: ask").run().do(rulings.answer, "Ash", "1001-Q1/1", True, "a" * n)
    ),
    "UPDATE_LENGTH": lambda desk, n: desk.publish(("*a* [b " * n)[:n]),
    "MARKDOWN_DEPTH": lambda desk, n: desk.publish("> " * n + "deep"),
    "MARKDOWN_CELLS": lambda desk, n: desk.publish(_tables(n)),
    "MARKDOWN_ADDRESSES": lambda desk, n: desk.publish(_links(n)),
    "PICTURES": lambda desk, n: desk.publish("![](picture:map)" * n),
    "PICTURE_BYTES": lambda desk, n: desk.start().do(pictures.upload, _gif(1).ljust(n, b"\0")),
    "PICTURE_PIXELS": lambda desk, n: desk.start().do(pictures.upload, map_files.picture(n)),
    "FLAG_BYTES": lambda desk, n: desk.start().do(nations.describe, "Ash", flag=_gif(1).ljust(n, b"\0")),
    "PAGE_CHANGES": _page_changes,
    "RECIPIENTS": lambda desk, n: (
        desk.start().crowd(n).do(sending.send, "Ash", _each("Power {}", n), _file("Greetings."))
    ),
    "LETTERS": lambda desk, n: _letters(desk, [1] * n),
    "LETTERS_LENGTH": lambda desk, n: _letters(
        desk, (min(left, limits.PROSE_LENGTH) for left in range(n, 0, -limits.PROSE_LENGTH))
    ),
    "PICTURE_FRAMES": lambda desk, n: desk.start().do(pictures.upload, _gif(n)),
    "NICKNAMES": lambda desk, n: desk.start(nicknames=_each("Alias{}", n)).run(),
    "LINE_LENGTH": lambda desk, n: desk.start().submit("action: a".ljust(n, "h")).run(),
    "NAME_LENGTH": lambda desk, n: desk.start().submit("form " + "a" * n).run(),
    "AMOUNT": lambda desk, n: desk.start().rule(f"adjust Ash ratings.economy to {n}").run(8),
    "DECIMALS": lambda desk, n: desk.start().rule(f"adjust Ash ratings.economy to 0.{'7' * n}").run(8),
    "BATCHES_PER_LINE": lambda desk, n: desk.start().submit(f"build {n} batches of Small Warship").run(),
    "DICE": lambda desk, n: desk.start().do(rolls.roll, f"{n}d6", "luck").run(),
    "SIDES": lambda desk, n: desk.start().do(rolls.roll, f"d{n}", "luck").run(),
    "YEAR": lambda desk, n: desk.start(year=n).run(5),
    "TURNS": lambda desk, n: desk.start().run(n),
    "BATCHES": lambda desk, n: desk.start(forces={"Fleet": {"batches": {"Small Warship": n}}}).run(),
    "PROJECTS": lambda desk, n: (
        desk.start()
        .submit(f"build {min(1000, left)} batches of Small Warship" for left in range(n, 0, -1000))
        .run()
    ),
    "DESIGNS": lambda desk, n: desk.start(designs=dict.fromkeys(_each("Mark {}", n), "Small Warship")).run(),
    "FORCES": lambda desk, n: desk.start(
        forces={name: {"batches": {"Small Warship": 1}} for name in _each("Fleet {}", n)}
    ).run(),
    "STANDING_ORDERS": lambda desk, n: (
        desk.start().submit(_each("every turn: if credits > {}: pass", n)).run(2)
    ),
    "THREAD_POSTS": _thread,
    "OPEN_ACTIONS": lambda desk, n: desk.start().submit(_each("action: plot {}", n)).run().do(actions.inbox),
    "FEATURES": lambda desk, n: (
        desk.start("lords-of-ether").rule(*_each("grant Ash Special Population (gift {})", n - 1)).run()
    ),
    "AREAS": lambda desk, n: (
        desk.start("lords-of-ether", areas=[{"name": "Hub"}])
        .rule(*_each("area Ash A{} is safe", n - 1))
        .run()
    ),
    "DEALS": lambda desk, n: _offers(desk, n, limits.OFFERS),
    "OFFERS": lambda desk, n: _offers(desk, n, n),
    "POWERS": lambda desk, n: desk.start().crowd(n - 2).run(),
    "DAYS_AHEAD": lambda desk, n: desk.start().do(deadlines.set_deadline, f"in {n} days"),
    "REMINDERS": lambda desk, n: desk.start().do(
        deadlines.set_terms, terms.TermChanges(reminders=", ".join(_each("1{}h", n)))
    ),
    "CHANNELS": lambda desk, n: _channels(desk, n, 0),
    "ADDRESS_LENGTH": lambda desk, n: _channels(desk, 1, n),
    "CELLS": lambda desk, n: desk.move_in(_table(-(-n // limits.COLUMNS), limits.COLUMNS).encode()),
    "COLUMNS": lambda desk, n: desk.move_in(_table(3, n).encode()),
    "TABS": lambda desk, n: desk.move_in(samples.workbook(samples.NATIONS, *["Notes"] * (n - 1))),
    "UNPACKED_BYTES": lambda desk, n: desk.move_in(_padded_workbook(n)),
    "MAP_BYTES": lambda desk, n: desk.adopt(map_files.geojson().ljust(n)),
    "ATTACHMENT_BYTES": _attachment,
    "MAP_PIXELS": lambda desk, n: desk.adopt(map_files.picture(n)),
    "MAP_POINTS": lambda desk, n: desk.adopt(map_files.geojson(n)),
    "FORMULA_LENGTH": lambda desk, n: desk.formula(("1+" * n)[: n - 2] + "11"),
    "FORMULA_DEPTH": lambda desk, n: desk.formula("ABS(" * n + "1" + ")" * n),
    "FORMULA_DICE": lambda desk, n: desk.formula("+".join([f"{limits.DICE}d6"] * n)),
    "FORMULA_TEXT": lambda desk, n: desk.rulebook(**_formulas(n)),
    "CALENDAR": lambda desk, n: desk.rulebook(calendar=["Moon" + "n" * size for size in range(n)]),
    "FIGURES": lambda desk, n: desk.rulebook(stocks=_each("stock{}", n), ratings=_each("rating{}", n)),
    "ENTRIES": lambda desk, n: desk.rulebook(
        items={name: {"cost": {"gold": 1}} for name in _each("Item {}", n)},
        places={name: {"yields": {"gold": 1}} for name in _each("Place {}", n)},
    ),
    "PREVIEW_TURNS": lambda desk, n: _taken(preview.preview(Actor.owner(), "homebrew", turns=n)),
    "COMPUTER_NATIONS": lambda desk, n: desk.start().do(newcomers.add_computer_nations, n),
    "PLAYTEST_GAMES": lambda desk, n: Plan.of_rulebook(edition("homebrew"), (), Terms(n, turns=1)),
    "PLAYTEST_TURNS": lambda desk, n: Plan.of_rulebook(
        edition("after-ether"), (), Terms(-(-n // 200), 1, 200)
    ),
    "PLACES": lambda desk, n: desk.adopt(map_files.squares(n)),
    "GENERATED_PLACES": lambda desk, n: desk.adopt(adopting.MapRecipe("limits", n, 10)),
    "GENERATED_STARTS": lambda desk, n: desk.adopt(adopting.MapRecipe("limits", 10 * n, n)),
    "UNITS": lambda desk, n: desk.battle(units=n).fight(),
    "SIDES_OF_BATTLE": lambda desk, n: desk.battle(units=n, sides=n).fight(),
    "PATCHES": lambda desk, n: desk.battle(terrain={"cover": [[x, 1, x, 50] for x in range(n)]}).fight(),
    "COORDINATE": lambda desk, n: desk.battle(far=n, terrain={"water": [[5, -n, 9, n]]}).fight(),
    "TRIALS": _odds,
    "REQUEST_BYTES": lambda desk, n: desk.start().request(
        "/games/g/powers/Ash/check", content=b'{"text": "pass"}'.ljust(n)
    ),
    "MAP_REQUEST_BYTES": lambda desk, n: desk.start().request(
        "/games/g/map/import/preview", content=(b'{"file": "%s"}' % b64encode(map_files.geojson())).ljust(n)
    ),
    "REQUESTS_A_MINUTE": _requests,
    "SEATS": _seats,
    "DRAFTS": _drafts,
    "ROLLS": _rolls,
    "WEB_TRIALS": lambda desk, n: desk.battle().request("/games/g/odds", json={"trials": n}),
}
