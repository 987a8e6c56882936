"""Every failure as a list of problems: JSON for the API, and a page for a person."""

from collections.abc import Iterable, Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from msgspec.structs import replace
from starlette.exceptions import HTTPException

from turnwright.commands.idempotency import AlreadyDone, KeyReused
from turnwright.commands.permissions import Forbidden, NoSeat, NotSignedIn
from turnwright.commands.results import as_json
from turnwright.common.problems import Code, Problem, Refusal, Stale, Unavailable
from turnwright.reports.formats import printable
from turnwright.server.guards import HEADERS
from turnwright.server.pages.layout import error_page
from turnwright.server.queueing import RETRY_SECONDS

_STATUSES = {KeyReused: 400, NotSignedIn: 401, Forbidden: 403, NoSeat: 404, Stale: 409, Unavailable: 503}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": str(RETRY_SECONDS)}}
# For the failures that HTTP itself gives, before any command is called.
_CODES: dict[int, Code] = {
    401: "unauthenticated",
    403: "forbidden",
    404: "not_found",
    413: "over_limit",
    429: "rate_limited",
}


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    def refused(request: Request, refusal: Refusal) -> Response:
        status = next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 422)
        data = refusal.handed_back if isinstance(refusal, Stale) else None
        return _failure(request, status, refusal.problems, _HEADERS.get(status), data)

    @app.exception_handler(AlreadyDone)
    def repeated(_: Request, done: AlreadyDone) -> Response:
        return Response(done.reply, 200, {"Idempotent-Replayed": "true"}, "application/json")

    @app.exception_handler(HTTPException)
    def denied(request: Request, error: HTTPException) -> Response:
        message = "there is nothing at this address" if error.detail == "Not Found" else error.detail
        problem = Problem(message, code=_CODES.get(error.status_code, "malformed"))
        return _failure(request, error.status_code, [problem], error.headers)

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> Response:
        faults = (f"{' '.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:20])
        return _failure(request, 400, [Problem(fault, code="malformed") for fault in faults])

    @app.exception_handler(Exception)
    def broken(request: Request, _: Exception) -> Response:
        message = "Turnwright has a fault, which is in the server's log; nothing was changed"
        return _failure(request, 500, [Problem(message, code="internal")], HEADERS)


def _failure(
    request: Request,
    status: int,
    problems: Iterable[Problem],
    headers: Mapping[str, str] | None = None,
    data: dict[str, Any] | None = None,
) -> Response:
    problems = [replace(each, message=printable(each.message)) for each in problems]
    if request.url.path.startswith(("/api/", "/health")):
        return Response(as_json(data or {}, problems), status, headers, "application/json")
    return error_page(request, status, problems, headers)
