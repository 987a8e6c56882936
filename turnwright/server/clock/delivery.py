"""Emptying the outbox. A channel gets its notices in order, and holds up no other."""

import logging
import subprocess
import sys
import threading
from contextlib import suppress
from datetime import timedelta
from typing import Self

import msgspec

from turnwright.clock import wall
from turnwright.commands import handover
from turnwright.commands.clock import channels
from turnwright.server.addresses import game_path
from turnwright.server.clock import courier
from turnwright.server.clock.faults import Fault
from turnwright.store import Store
from turnwright.store.outbox import Round, end_round, take_round

COURIERS = 4
ROUND_SIZE = 5
PATIENCE = timedelta(seconds=60)  # for one notice
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=15), timedelta(hours=1)
REJECTIONS = 3  # a channel that rejects a notice is stopped if it has failed this often in a row

_REPLY: msgspec.json.Decoder[Fault | None] = msgspec.json.Decoder(Fault | None)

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
                if handover.is_entitled(self._store, round):
                    self._deliver(carrier, round)
                else:
                    channels.remove(self._store, round.game, round.channel)
                round = self._take()
        except Exception:  # the round's time runs out, and it is taken again
            logger.exception("delivery failed")
        finally:
            carrier.dismiss()

    def _deliver(self, carrier: "_Courier", round: Round) -> None:
        link, sent, fault = self._base_url + game_path(round.game), 0, None
        for _, title, body in round.notices:
            if self._closed or (
                fault := carrier.take(courier.Errand(round.address, round.trusted, title, body, link))
            ):
                break
            sent += 1
        facts = {"game": round.game, "channel": round.channel, "sent": sent}
        if fault and not self._closed:
            self._set_back(round, sent, fault, facts | {"fault": fault.words})
            return
        end_round(self._store, round, sent, wall.now())
        if sent:
            logger.info("notices sent", extra=facts)

    def _set_back(self, round: Round, sent: int, fault: Fault, facts: dict[str, object]) -> None:
        failures = 1 if sent else round.failures + 1
        if fault.kind == "gone" or (fault.kind == "rejected" and failures >= REJECTIONS):
            channels.stop(self._store, round.game, round.channel, fault.words)
            logger.warning("channel stopped", extra=facts)
            return
        if fault.wait_seconds:
            failures, rest = 0, timedelta(seconds=fault.wait_seconds + 1)  # the wall clock rounds down
        else:
            rest = min(FIRST_RETRY * 2 ** min(failures - 1, 10), LONGEST_RETRY)
        done = sent + 1 if fault.kind == "rejected" else sent
        end_round(self._store, round, done, wall.now() + rest, fault.words, failures)
        logger.warning("notice not sent", extra=facts | {"retry_seconds": int(rest.total_seconds())})


class _Courier:
    """A process that sends notices. Unlike a thread it can be ended, however an endpoint strings it along."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def take(self, errand: courier.Errand) -> Fault | None:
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
            return _REPLY.decode(self._process.stdout.readline())
        except (OSError, msgspec.DecodeError):
            self.dismiss()
            return Fault("it did not answer in time")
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
