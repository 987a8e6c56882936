"""Plays a script through the command line and the API, with the time and every random draw fixed."""

import json
import os
import random
import shlex
from collections import Counter, defaultdict
from contextlib import ExitStack, chdir
from datetime import UTC, datetime
from decimal import Decimal
from functools import cached_property
from hashlib import sha256
from unittest.mock import patch

from tests.replies.transcripts import Exchange, as_text
from tests.server.support import Caller, Web
from tests.support import Terminal
from turnwright.scheduling import wall
from turnwright.store import Store

_NOW = datetime(2030, 1, 7, 12, tzinfo=UTC)
_ENVIRONMENT = {"TURNWRIGHT_MAIL": "mailto://127.0.0.1", "TURNWRIGHT_URL": ""}  # nothing is sent


class Recorder:
    """`run` and `call` are recorded, in the file that `file` last named. `prepare` is not."""

    def __init__(self, folder):
        self._folder, self._terminal = folder, Terminal("game.db")
        self._exchanges, self._times_made = defaultdict(list), Counter()
        self._random = random.Random(0)

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(chdir(self._folder))
            stack.enter_context(patch.dict(os.environ, _ENVIRONMENT))
            stack.enter_context(patch.object(wall, "now", lambda: _NOW))
            stack.enter_context(patch("secrets.token_bytes", self._random.randbytes))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    @property
    def texts(self):
        """What each file should hold, by its name."""
        return {f"{name}.txt": as_text(exchanges) for name, exchanges in self._exchanges.items()}

    @cached_property
    def web(self):
        self._reseed("the server")
        return Web(self._stack.enter_context(Store.open("game.db", create=True)))

    def file(self, name):
        self._file = self._exchanges[name]

    def prepare(self, command, stdin=None):
        self._reseed(command)
        return self._terminal(command, stdin, status=None).out

    def run(self, command, stdin=None):
        self._reseed(command)
        done = self._terminal([*shlex.split(command), "--json"], stdin, status=None)
        self._file.append(Exchange(f"$ turnwright {command}", done.status, done.json))
        return done.json

    def call(self, who, request, body=None, key=None):
        """`who` is a name and a `Caller`, and `request` a method and a path."""
        name, caller = who
        self._reseed(f"{name}: {request}")
        response = caller.request(*request.split(" ", 1), body, None, key)
        if response.headers["Content-Type"] == "application/json":
            reply = json.loads(response.text, parse_float=Decimal)
            if "svg" in reply:  # a picture's bytes depend on the versions of the libraries that draw it
                reply["svg"] = reply["svg"][:4]
        elif response.headers["Content-Type"].startswith(("image/", "application/zip")):
            reply = {"type": response.headers["Content-Type"]}
        else:
            reply = {"type": response.headers["Content-Type"], "sha256": sha256(response.content).hexdigest()}
        self._file.append(Exchange(f"{name}: {request}", response.status_code, reply))
        return reply

    def holder(self, name, reply):
        """Whoever was given the link in this reply, for `call`."""
        return name, Caller(self.web.client, reply["link"].rpartition("/")[2], reply["person"])

    def _reseed(self, request):
        """Each request has draws of its own, so that a new one in a script changes no other's ids."""
        self._times_made[request] += 1
        self._random.seed(f"{request} {self._times_made[request]}")
