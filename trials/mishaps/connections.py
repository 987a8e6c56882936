"""A connection to PostgreSQL that drops, at each point of a command's conversation in turn."""

import selectors
import socket
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random

from sqlalchemy import make_url

from trials.mishaps.child import Ending
from trials.mishaps.witness import Witness
from turnwright.store.database import IN_DOUBT

_COMMIT = -1  # stands for the number of the request that commits a write
_GOODBYE = b"X\0\0\0\4"  # the one message that has no reply


class Proxy:
    """Passes a command's requests to the server, and cuts the line at one: before it, or before its reply."""

    def __init__(self, location: str, listener: socket.socket) -> None:
        url = make_url(location)
        self._server = f"{url.query['host']}/.s.PGSQL.{url.query['port']}"
        self._listener = listener
        self.url = str(
            url.set(host="127.0.0.1", port=listener.getsockname()[1], query={"sslmode": "disable"})
        )
        self.arm(None, delivered=False)

    def arm(self, request: int | None, delivered: bool) -> None:
        self.requests, self._last, self._delivered, self._written = 0, request, delivered, False

    @property
    def has_cut(self) -> bool:
        return self._last is None

    def serve(self) -> None:
        with suppress(OSError):  # the listener is shut
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._carry, args=[client], daemon=True).start()

    def _carry(self, client: socket.socket) -> None:
        with client, socket.socket(socket.AF_UNIX) as server, selectors.DefaultSelector() as ends:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            server.connect(self._server)
            ends.register(client, selectors.EVENT_READ, (client, server))
            ends.register(server, selectors.EVENT_READ, (server, client))
            with suppress(OSError):
                while all(self._pass(*key.data, key.data[0] is client) for key, _ in ends.select()):
                    pass

    def _pass(self, source: socket.socket, target: socket.socket, is_request: bool) -> bool:
        data = source.recv(1 << 16)
        if is_request and data not in (b"", _GOODBYE):
            self.requests += 1
            self._written |= b"INSERT INTO events" in data
            if self._last == _COMMIT and self._written and b"COMMIT" in data:
                self._last = self.requests
        if self.requests == self._last and is_request != self._delivered:
            self._last = None
            return False
        target.sendall(data)
        return bool(data)


@contextmanager
def proxy_to(location: str) -> Iterator[Proxy]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        proxy = Proxy(location, listener)
        threading.Thread(target=proxy.serve, daemon=True).start()
        try:
            yield proxy
        finally:
            listener.shutdown(socket.SHUT_RDWR)


def drop_connections(location: str, times: int, rng: Random) -> Counter[str]:
    """Runs and submissions, cut at the commit, and then at each request from the last to the first."""
    witness, tally = Witness(location), Counter[str]()
    with proxy_to(location) as proxy:
        requests, longest = [_COMMIT], 0
        while tally["drops"] < times:
            request = requests.pop()
            for delivered in (False, True):
                before = witness.turns_run()
                proxy.arm(request, delivered)
                witness.heard_of_run(run := witness.running(proxy.url).finish(), before)
                longest = max(longest, proxy.requests)
                tally.update(_outcome(run, proxy))
                proxy.arm(request, delivered)
                text, child = witness.submitting(proxy.url)
                witness.heard_of_order(text, submission := child.finish())
                tally.update(_outcome(submission, proxy))
            requests = requests or [_COMMIT, *range(1, longest)]
    tally["orders acknowledged"] = witness.testify()
    return tally


def _outcome(ending: Ending, proxy: Proxy) -> list[str]:
    if not proxy.has_cut:
        return []
    return [
        "drops",
        "told to look" if IN_DOUBT in ending.refusal else "refused" if ending.status else "carried on",
    ]
