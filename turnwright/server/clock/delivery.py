"""Emptying the outbox. A channel gets its notices in order, each at least once, and holds up no other."""

import logging
import subprocess
import sys
import threading
from contextlib import suppress
from datetime import timedelta
from typing import Self

import msgspec

from turnwright.clock import wall
from turnwright.commands.clock import channels
from turnwright.commands.people.access import access_to
from turnwright.events.base import audience_of
from turnwright.server.addresses import game_path
from turnwright.server.clock import courier
from turnwright.store import Store
from turnwright.store.outbox import Round, end_round, take_round

COURIERS = 4
ROUND_SIZE = 5
PATIENCE = timedelta(seconds=60)  # for one notice
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=15), timedelta(hours=1)

logger = logging.getLogger(__name__)


class PostOffice:
    def __init__(self, store: Store, base_url: str) -> None:
        self._store, self._base_url = store, base_url
        self._couriers: dict[threading.Thread, _Courier] = {}
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """What is on its way is broken off, and stays in the outbox."""
        self._closed = True
        for thread, carrier in self._couriers.items():
            while thread.is_alive():
                carrier.kill()
                thread.join(0.1)

    def look(self) -> None:
        """Send out one more courier, if there is work that the others have not got to."""
        self._couriers = {thread: each for thread, each in self._couriers.items() if thread.is_alive()}
        if len(self._couriers) < COURIERS and (round := self._take()):
            carrier = _Courier()
            thread = threading.Thread(target=self._make_rounds, args=(carrier, round), name="courier")
            self._couriers[thread] = carrier
            thread.start()

    def _take(self) -> Round | None:
        now = wall.now()
        until = now + (ROUND_SIZE + 1) * PATIENCE
        return None if self._closed else take_round(self._store, now, until, ROUND_SIZE)

    def _make_rounds(self, carrier: "_Courier", round: Round | None) -> None:
        try:
            while round:
                if self._is_entitled(round):
                    self._deliver(carrier, round)
                else:
                    channels.remove(self._store, round.game, round.channel)
                round = self._take()
        except Exception:  # the round's time runs out, and it is taken again
            logger.exception("delivery failed")
        finally:
            carrier.dismiss()

    def _is_entitled(self, round: Round) -> bool:
        """Someone's own channel ends with their seat, as when their power is handed to another."""
        if round.person is None:
            return True
        access = access_to(self._store, round.game, round.person)
        return access is not None and (
            access.role == "gm" or round.audience == audience_of(access.power or "")
        )

    def _deliver(self, carrier: "_Courier", round: Round) -> None:
        link, sent, fault = self._base_url + game_path(round.game), 0, None
        for _, title, body in round.notices:
            if self._closed or (
                fault := carrier.take(courier.Errand(round.address, round.trusted, title, body, link))
            ):
                break
            sent += 1
        fault = None if self._closed else fault
        rest = min(FIRST_RETRY * 2 ** min(round.failures, 10), LONGEST_RETRY) if fault else timedelta(0)
        end_round(self._store, round, sent, fault, wall.now() + rest)
        facts = {"game": round.game, "channel": round.channel, "sent": sent}
        if fault:
            logger.warning("notice not sent", extra=facts | {"fault": fault, "retry_seconds": rest.seconds})
        elif sent:
            logger.info("notices sent", extra=facts)


class _Courier:
    """A process that sends notices. Unlike a thread it can be ended, however an endpoint strings it along."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def take(self, errand: courier.Errand) -> str | None:
        """Why the notice was not sent, if it was not."""
        if self._process is None:
            command, pipe = [sys.executable, "-P", "-m", courier.__name__], subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        timer = threading.Timer(PATIENCE.total_seconds(), self.kill)
        timer.start()
        try:
            self._process.stdin.write(msgspec.json.encode(errand) + b"\n")
            self._process.stdin.flush()
            return msgspec.json.decode(self._process.stdout.readline(), type=str) or None
        except (OSError, msgspec.DecodeError):
            self.dismiss()
            return "it did not answer in time"
        finally:
            timer.cancel()

    def kill(self) -> None:
        if process := self._process:
            process.kill()

    def dismiss(self) -> None:
        if process := self._process:
            with suppress(OSError), process:
                process.kill()
        self._process = None
