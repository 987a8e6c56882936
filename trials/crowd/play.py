"""One world under play: requests are written, held back, sent, and their answers judged."""

import json
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Any, NamedTuple

from tests.server.support import Caller, Web
from trials import ensure, ensure_equal
from trials.crowd.model import Game, Power, World
from trials.crowd.servers import Servers, before_the_lock

HOST = "the host"
MOLE = Power("Aurelia", 0)  # the power whose secrets differ between the two worlds
COMPUTER = "Arvenne"  # the first name that a computer nation is given
ANYONE = "anyone"  # as the owner of a word that has been published

SECRET = re.compile(r"qz[0-9]+[ab]")
# Hashes and salts, which cover the whole log, and the line of a restored game, which is made from a hash.
_HASH = re.compile(r"\b(?:[0-9a-f]{64}|[0-9a-f]{32}|[0-9]{5,8})\b")

Json = dict[str, Any]


@dataclass
class Request:
    """Written from what its author's page showed. `taken` brings the model into line if it is accepted."""

    kind: str
    who: str
    game: str
    route: str
    body: Json
    taken: Callable[[Game, Json], None]
    method: str = "POST"
    may_fail: bool = False  # even if nothing has happened since it was written
    key: str = ""
    written_at: int = 0


class Seen(NamedTuple):
    who: str
    path: str
    status: int
    text: str


@dataclass
class Play:
    servers: Servers
    rng: Random
    is_twin: bool
    world: World = field(default_factory=World)
    backup: World | None = None
    links: dict[str, str] = field(default_factory=dict)
    held: list[Request] = field(default_factory=list)  # written, and not yet sent
    sent: list[Request] = field(default_factory=list)
    owners: dict[str, set[str | Power]] = field(default_factory=dict)  # of each secret: people and powers
    replies: dict[str, str] = field(default_factory=dict)  # the action that each reply was written for
    insiders: set[str] = field(default_factory=set)  # all who have ever known the mole's secrets
    tally: Counter[str] = field(default_factory=Counter)
    transcript: list[str] = field(default_factory=list)
    changes: int = 0
    _seen: list[Seen] = field(default_factory=list)
    _numbers: "count[int]" = field(default_factory=lambda: count(1))

    def number(self) -> int:
        return next(self._numbers)

    def secret(self, *owners: str | Power) -> str:
        """A word that only its owners and the GMs may ever be shown."""
        word = f"qz{self.number()}{'b' if self.is_twin and MOLE in owners else 'a'}"
        self.owners[word] = set(owners)
        return word

    def word(self, *owners: str | Power) -> str:
        """As `secret`, but the same in both worlds, since some of its owners may be outsiders."""
        word = f"qz{self.number()}a"
        self.owners[word] = set(owners)
        return word

    def get(self, who: str, game: str, route: str = "") -> Json:
        seen = self.look(who, game, f"/api/games/{game}{route}")
        ensure_equal(seen.status, 200, f"{who} asked for {seen.path}, and was told {seen.text}")
        found: Json = json.loads(seen.text)
        return found

    def place(self, who: str, game: str) -> Json:
        found = self.get(who, game)
        return {"turn": found["turn"], "line": found["line"]}

    def look(self, who: str, game: str, path: str) -> Seen:
        return self._call(self.servers.first, who, game, "GET", path)

    def write(self, request: Request) -> Request:
        request.key, request.written_at = f"key-{self.number()}", self.changes
        return request

    def send(self, request: Request, server: Web | None = None) -> None:
        path = f"/api/games/{request.game}{request.route}"
        call = request.who, request.game, request.method, path, request.body, request.key
        seen = self._call(server or self.servers.first, *call)
        self.transcript.append(f"{request.who}: {request.method} {path} {request.body} -> {seen.status}")
        self.sent.append(request)
        if seen.status == 200:
            self._accept(request, seen.text)
            return
        is_fresh = request.written_at == self.changes
        ensure(request.may_fail or not is_fresh, f"a fresh request was refused: {seen.text}")
        if seen.status == 409:
            self.tally["refused as stale"] += 1
            typed = {name: request.body[name] for name in ("text", "reply") if name in request.body}
            ensure(typed.items() <= json.loads(seen.text).items(), f"nothing was handed back: {seen.text}")

    def send_together(self, slow: Request, quick: Request) -> None:
        """The other server takes the quick one, after the slow one has decided and before it is kept."""

        def cut_in() -> None:
            self.tally["overtaken"] += 1
            self.send(quick, self.servers.second)

        with before_the_lock(cut_in):
            self.send(slow)

    def seen_by_outsiders(self) -> list[Seen]:
        return [seen for seen in self._seen if seen.who not in self.insiders]

    def _accept(self, request: Request, text: str) -> None:
        answer = json.loads(text)
        if earlier := self.world.receipts.get(request.key):
            self.tally["repeated"] += 1
            ensure("link" in answer or text == earlier, f"a repeated request was answered anew: {text}")
            return
        request.taken(self.world.games[request.game], answer)
        self.tally[request.kind] += 1
        self.changes += 1
        if request.method == "POST":
            self.world.receipts[request.key] = text

    def _call(
        self,
        server: Web,
        who: str,
        game: str,
        method: str,
        path: str,
        body: Json | None = None,
        key: str = "",
    ) -> Seen:
        known = self._known_to(who, game)
        caller = server.host if who == HOST else Caller(server.client, self.links[who])
        response = caller.request(method, path, body, None, key)
        seen = Seen(who, path, response.status_code, response.text)
        self.tally["requests"] += 1
        ensure(seen.status < 500, f"{method} {path} failed: {seen.text}")
        if known is not None:
            for word in SECRET.findall(seen.text):
                ensure(
                    self.owners[word] & known, f"{who} was shown {word}, of {self.owners[word]}, at {path}"
                )
            self._seen.append(seen._replace(text=_HASH.sub("#", seen.text)))
        return seen

    def _known_to(self, who: str, game: str) -> set[str | Power | None] | None:
        """The owners whose secrets a person may be shown, or None for a GM."""
        model = self.world.games.get(game)
        if who == HOST or (model and who in model.gms):
            self.insiders.add(who)
            return None
        power = model.seats.get(who) if model else None
        if power == MOLE:
            self.insiders.add(who)
        return {who, power, ANYONE}
