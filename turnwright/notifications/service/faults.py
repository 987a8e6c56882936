"""Why a notice was not sent, and what follows from that."""

import math
import smtplib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any, Literal
from unittest.mock import patch

import msgspec

from turnwright.common.times import span_text
from turnwright.scheduling import wall

LONGEST_WAIT = timedelta(days=7)  # whatever a service asks for

_GONE = {HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE}
_PASSING = {HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_EARLY, HTTPStatus.TOO_MANY_REQUESTS}
_NO_SUCH_MAILBOX = (550, 551)


class Fault(msgspec.Struct, frozen=True):
    """Why a notice was not sent. `words` quotes neither the address nor the service's reply."""

    words: str
    # passing: it may work later; rejected: this notice never will; gone: no notice ever will
    kind: Literal["passing", "rejected", "gone"] = "passing"
    wait_seconds: int = 0  # that the service has asked for


@contextmanager
def noting_faults() -> Iterator[list[Fault]]:
    """The faults that services report while the block runs, for a process that sends one notice at a time.

    Apprise gives back neither a status nor a header, so they are read as they pass through its libraries.
    """
    import requests

    faults: list[Fault] = []
    request, rcpt = requests.Session.send, smtplib.SMTP.rcpt

    def noted_request(*arguments: Any, **options: Any) -> requests.Response:
        try:
            response = request(*arguments, **options)
        except (requests.ConnectionError, requests.Timeout):
            faults.clear()  # an earlier status may have been only the answer to a look-up
            raise
        if response.status_code >= HTTPStatus.BAD_REQUEST:
            faults.append(_of_status(response.status_code, response.headers.get("Retry-After", "")))
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            raise requests.HTTPError  # or Apprise would sleep through the wait, holding up other channels
        return response

    def noted_rcpt(*arguments: Any, **options: Any) -> tuple[int, bytes]:
        code, reply = rcpt(*arguments, **options)
        if code in _NO_SUCH_MAILBOX and not reply.startswith(b"5.7."):  # 5.7 is for the host's own faults
            faults.append(Fault("the mail server knows no such mailbox", "gone"))
        return code, reply

    with (
        patch.object(requests.Session, "send", noted_request),
        patch.object(smtplib.SMTP, "rcpt", noted_rcpt),
    ):
        yield faults


def _of_status(status: int, retry_after: str) -> Fault:
    words = f"it answered with status {status}"
    if status in _GONE:
        return Fault(words, "gone")
    if status < HTTPStatus.INTERNAL_SERVER_ERROR and status not in _PASSING:
        return Fault(words, "rejected")
    if wait := _seconds(retry_after):
        return Fault(f"it asked for a wait of {span_text(timedelta(seconds=wait))}", wait_seconds=wait)
    return Fault(words)


def _seconds(retry_after: str) -> int:
    """The header holds a number of seconds or a date."""
    wait = 0.0
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(retry_after)
        wait = (moment.replace(tzinfo=moment.tzinfo or UTC) - wall.now()).total_seconds()
    with suppress(ValueError):
        wait = float(retry_after)
    return math.ceil(min(wait, LONGEST_WAIT.total_seconds())) if wait > 0 else 0
