"""Emptying the outbox. A channel gets its notices in order, and holds up no other."""

import logging
import subprocess
import sys
import threading
from contextlib import suppress
from datetime import timedelta
from typing import Self

import msgspec

from turnwright.commands.actors import Actor
from turnwright.commands.clock import channels
from turnwright.commands.maps import reports
from turnwright.commands.people import handover
from turnwright.common.backoff import backoff
from turnwright.common.urls import game_path
from turnwright.notifications.service import sender
from turnwright.notifications.service.faults import Fault
from turnwright.scheduling import wall
from turnwright.store import Store
from turnwright.store.outbox import Delivery, claim_delivery, finish_delivery

SENDERS = 4
BATCH_SIZE = 5
TIMEOUT = timedelta(seconds=60)  # for one notice
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=15), timedelta(hours=1)
REJECTIONS = 3  # a channel that rejects a notice is stopped if it has failed this often in a row

_REPLY: msgspec.json.Decoder[Fault | None] = msgspec.json.Decoder(Fault | None)

logger = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, store: Store, base_url: str) -> None:
        self._store, self._base_url = store, base_url
        self._senders: dict[threading.Thread, _SenderProcess] = {}
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """A notice that is being sent is interrupted, and stays in the outbox."""
        self._closed = True
        for thread, process in self._senders.items():
            while thread.is_alive():
                process.kill()
                thread.join(0.1)

    def poll(self) -> None:
        """Start one more sender, if notices wait that no running sender has claimed."""
        self._senders = {thread: each for thread, each in self._senders.items() if thread.is_alive()}
        if len(self._senders) < SENDERS and (delivery := self._claim()):
            process = _SenderProcess()
            thread = threading.Thread(target=self._deliver_all, args=(process, delivery), name="sender")
            self._senders[thread] = process
            thread.start()

    def _claim(self) -> Delivery | None:
        now = wall.now()
        until = now + (BATCH_SIZE + 1) * TIMEOUT
        return None if self._closed else claim_delivery(self._store, now, until, BATCH_SIZE)

    def _deliver_all(self, process: "_SenderProcess", delivery: Delivery | None) -> None:
        try:
            while delivery:
                if handover.is_entitled(self._store, delivery):
                    self._deliver(process, delivery)
                else:
                    channels.remove(Actor.owner(self._store), delivery.game, delivery.channel)
                delivery = self._claim()
        except Exception:  # the claim expires, and the delivery is then claimed again
            logger.exception("delivery failed")
        finally:
            process.close()

    def _deliver(self, process: "_SenderProcess", delivery: Delivery) -> None:
        link, sent, fault = self._base_url + game_path(delivery.game), 0, None
        for _, title, body, map_at, *_ in delivery.notices:
            png = self._map(delivery, map_at) if map_at else None
            message = sender.Message(delivery.address, delivery.trusted, title, body, link, png)
            if self._closed or (fault := process.send(message)):
                break
            sent += 1
        facts = {"game": delivery.game, "channel": delivery.channel, "sent": sent}
        if fault and not self._closed:
            self._retry_later(delivery, sent, fault, facts | {"fault": fault.words})
            return
        finish_delivery(self._store, delivery, sent, wall.now())
        if sent:
            logger.info("notices sent", extra=facts)

    def _map(self, delivery: Delivery, seq: int) -> bytes | None:
        try:
            return reports.for_notice(Actor.owner(self._store), delivery.game, seq, delivery.audience)
        except Exception:  # the notice matters more than its picture
            logger.exception("map not drawn", extra={"game": delivery.game})
            return None

    def _retry_later(self, delivery: Delivery, sent: int, fault: Fault, facts: dict[str, object]) -> None:
        failures = 1 if sent else delivery.failures + 1
        if fault.kind == "gone" or (fault.kind == "rejected" and failures >= REJECTIONS):
            channels.stop(self._store, delivery.game, delivery.channel, fault.words)
            logger.warning("channel stopped", extra=facts)
            return
        if fault.wait_seconds:
            failures, rest = 0, timedelta(seconds=fault.wait_seconds + 1)  # the wall clock rounds down
        else:
            rest = backoff(failures, FIRST_RETRY, LONGEST_RETRY)
        done = sent + 1 if fault.kind == "rejected" else sent
        finish_delivery(self._store, delivery, done, wall.now() + rest, fault.words, failures)
        logger.warning("notice not sent", extra=facts | {"retry_seconds": int(rest.total_seconds())})


class _SenderProcess:
    """A process that sends notices. Unlike a thread, it can be killed when an endpoint hangs."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def send(self, message: sender.Message) -> Fault | None:
        if self._process is None:
            command, pipe = [sys.executable, "-P", "-m", sender.__name__], subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        timer = threading.Timer(TIMEOUT.total_seconds(), self.kill)
        timer.start()
        try:
            self._process.stdin.write(msgspec.json.encode(message) + b"\n")
            self._process.stdin.flush()
            return _REPLY.decode(self._process.stdout.readline())
        except (OSError, msgspec.DecodeError):
            self.close()
            return Fault("it did not answer in time")
        finally:
            timer.cancel()

    def kill(self) -> None:
        if process := self._process:
            process.kill()

    def close(self) -> None:
        if process := self._process:
            with suppress(OSError), process:
                process.kill()
        self._process = None
