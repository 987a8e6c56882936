"""The server in a test: called directly, listening in a thread of this process, or run as a program."""

import json
import subprocess
import sys
import uuid
from contextlib import contextmanager
from threading import Thread

import uvicorn
from fastapi.testclient import TestClient

from tests.support import AURELIA, BOREALIS
from turnwright.commands.actors import Actor
from turnwright.commands.people import keys
from turnwright.scheduling.service.scheduler import running_scheduler
from turnwright.server import running
from turnwright.server.app import create_app
from turnwright.server.site import Site
from turnwright.store import Store

_APP = create_app(None)  # its routes are slow to prepare, so every `Web` shares it


def _app_of(site):
    async def app(scope, receive, send):
        _APP.state.site = site
        await _APP(scope, receive, send)

    return app


class Caller:
    """Someone who calls the API with a bearer token, or with none. Each call checks its status."""

    def __init__(self, client, key=None, person=None):
        self.client, self.key, self.person = client, key, person

    def request(self, method, path, body=None, status=200, key=None, **params):
        headers = {"Idempotency-Key": key or str(uuid.uuid4())}
        if self.key:
            headers["Authorization"] = f"Bearer {self.key}"
        response = self.client.request(
            method, path, json=body, headers=headers, params=params or None, follow_redirects=False
        )
        assert status in (response.status_code, None), f"{response.status_code}: {response.text}"
        return response

    def get(self, path, status=200, **params):
        return self.request("GET", path, None, status, **params).json()

    def post(self, path, status=200, key=None, /, **body):
        return self.request("POST", path, body, status, key).json()

    def page(self, path, status=200, **params):
        return self.request("GET", path, None, status, **params).text

    def place(self, game="g"):
        """The turn and line that a request must carry."""
        found = self.get(f"/api/games/{game}")
        return {"turn": found["turn"], "line": found["line"]}

    def invite(self, name, game="g", **seat):
        answer = self.post(f"/api/games/{game}/seats", name=name, **seat)
        return Caller(self.client, answer["link"].rpartition("/")[2], answer["person"])

    def submit(self, power, text, game="g"):
        return self.post(f"/api/games/{game}/powers/{power}/orders", text=text, **self.place(game))

    def rule(self, text, game="g"):
        return self.post(f"/api/games/{game}/rulings", text=text, **self.place(game))

    def run(self, game="g"):
        return self.post(f"/api/games/{game}/run", **self.place(game))


class Web:
    """A server in this process, with its host and a stranger who has no link."""

    def __init__(self, store, **options):
        self.store = store
        self.site = Site(store, **{"requests_a_minute": 1_000_000} | options)
        self.app = _app_of(self.site)
        self.client = TestClient(self.app)
        self.host, self.stranger = Caller(self.client, keys.host_key(store)[0]), Caller(self.client)

    def start(self, *sheets):
        """Start the game `g` at 1001-Q1, with a GM, and with Ann and Bo playing Aurelia and Borealis."""
        self.host.post("/api/games", name="g", rules="after-ether", start="1001")
        for sheet in sheets or (AURELIA, BOREALIS):
            self.host.post("/api/games/g/powers", text=sheet)
        self.gm = self.host.invite("Gwen", role="gm")
        self.ann, self.bo = self.gm.invite("Ann", power="Aurelia"), self.gm.invite("Bo", power="Borealis")
        return self


@contextmanager
def listening(location):
    """A server on loopback, in a thread of this process, as its `url` and the host's `link`."""
    with Store.open(str(location), create=True) as store, running.listen("127.0.0.1", 0) as listener:
        site, url = Site(store), running.address_of(listener)
        server = uvicorn.Server(uvicorn.Config(_app_of(site), log_config=None, ws="none", lifespan="off"))
        thread = Thread(target=server.run, args=[[listener]])
        with running_scheduler(store, url, site.queue.caught_up_to):
            thread.start()
            try:
                yield {"url": url, "link": keys.host_link(Actor.owner(store), url).data["link"]}
            finally:
                server.should_exit = True
                thread.join()


@contextmanager
def serving(location, *options, log=subprocess.DEVNULL):
    """Run `turnwright serve` on a free port of loopback, and give what it says: its `url` and `link`."""
    command = [sys.executable, "-m", "turnwright", "serve", "--db", str(location), "--json", "--port", "0"]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, stderr=log, text=True) as server:
        try:
            yield json.loads(server.stdout.readline())
        finally:
            server.terminate()
