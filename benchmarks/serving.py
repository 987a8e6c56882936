"""A real server of either version, and the people who call it. They use only routes that 0.1.0 has too."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from time import perf_counter
from typing import Any
from urllib.parse import quote, urlsplit
from uuid import uuid4

from benchmarks.campaign import GAME
from benchmarks.measuring import require
from benchmarks.versions import TODAY, Version


@dataclass(frozen=True)
class Caller:
    """Someone with a link. Each request is on a connection of its own."""

    link: str

    def ask(self, path: str, body: dict[str, Any] | None = None) -> str:
        link = urlsplit(self.link)
        headers = {
            "Authorization": f"Bearer {link.path.rpartition('/')[2]}",
            "Content-Type": "application/json",
            "Idempotency-Key": str(uuid4()),
        }
        with closing(HTTPConnection(link.netloc)) as connection:
            method = "POST" if body else "GET"
            connection.request(method, quote(path, safe="/?="), body and json.dumps(body).encode(), headers)
            response = connection.getresponse()
            answer = response.read().decode()
        require(response.status == 200, f"{path} was answered with {response.status}: {answer[:300]!r}")
        return answer

    def wait_for(self, path: str, body: dict[str, Any] | None = None, showing: str = "") -> float:
        """How long an answer takes. It must have `showing` in it."""
        began = perf_counter()
        answer = self.ask(path, body)
        seconds = perf_counter() - began
        require(showing in answer, f"{path} does not show {showing!r}")
        return seconds

    def place(self, game: str = GAME) -> dict[str, Any]:
        """The turn and line that a write must name."""
        found = json.loads(self.ask(f"/api/games/{game}"))
        return {"turn": found["turn"], "line": found["line"]}

    def invite(self, power: str, game: str = GAME) -> "Caller":
        seat = {"name": f"Player of {power}", "role": "player", "power": power}
        return Caller(json.loads(self.ask(f"/api/games/{game}/seats", seat))["link"])


@contextmanager
def serving(location: str, version: Version = TODAY) -> Iterator[Caller]:
    """Run `turnwright serve` on a free port of loopback, and give its host."""
    command = [sys.executable, "-m", "turnwright", "serve", "--db", location, "--json", "--port", "0"]
    with subprocess.Popen(
        command, env=version.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout is not None
            yield Caller(json.loads(server.stdout.readline())["link"])
        finally:
            server.terminate()
