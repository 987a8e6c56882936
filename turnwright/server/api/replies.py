"""An answer as a response, and how the schema describes one."""

from collections.abc import Callable, Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field

from turnwright.commands.answer import Answer, as_json
from turnwright.commands.history.carry import Sink
from turnwright.reports.formats import render
from turnwright.server.fragments import fragment

Format = Literal["text", "markdown", "bbcode", "wiki", "html", "fragment"]

_CHUNK = 1 << 16


class Problem(BaseModel):
    message: str
    line: int | None
    file: str | None


class Reply(BaseModel):
    """The other fields are those that the matching command prints with `--json`."""

    model_config = ConfigDict(extra="allow")
    problems: list[Problem]
    warnings: list[Problem]
    text: str | None = Field(None, description="The answer for a person, if a `format` was asked for.")


_STATUSES = {
    200: "Done. With `problems`, a check found faults, or some lines of orders were refused.",
    400: "The request has the wrong shape.",
    401: "No key was given, or it is dead.",
    403: "That is not for this person.",
    404: "This person has no seat at such a game.",
    409: "It was written for another turn or line of history. The `text` that was sent comes back.",
    413: "The request is too large.",
    422: "Refused, and nothing was changed.",
    429: "Too many requests. `Retry-After` says how long to wait.",
    503: "The store cannot be used just now.",
}


def _format(
    format: Annotated[Format | None, Query(description="Add `text`, in this format.")] = None,
) -> None:
    """Checks and documents the parameter that `encoded` reads."""


def routes(tag: str, prefix: str = "/api/games/{game}") -> APIRouter:
    responses: dict[int | str, dict[str, Any]] = {
        status: {"model": Reply, "description": meaning} for status, meaning in _STATUSES.items()
    }
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        responses=responses,
        dependencies=[Depends(_format)],
        generate_unique_id_function=lambda route: route.name,
    )


def encoded(request: Request, answer: Answer) -> bytes:
    data = answer.data
    if style := request.query_params.get("format"):
        data = data | {"text": fragment(answer) if style == "fragment" else render(answer.document, style)}
    return as_json(data, answer.problems, answer.warnings)


def reply(request: Request, answer: Answer) -> Response:
    return Response(encoded(request, answer), media_type="application/json")


def download(name: str, media_type: str, write: Callable[[Sink], object]) -> Response:
    """The file is made whole before any of it is sent, so that a refusal is never half a download."""
    file = SpooledTemporaryFile(16 * _CHUNK)  # noqa: SIM115  it must outlive this call

    def sink(chunks: Iterable[bytes]) -> None:
        for chunk in chunks:  # `writelines` may hold everything in memory
            file.write(chunk)

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(lambda: file.read(_CHUNK), b"")

    try:
        write(sink)
    except BaseException:
        file.close()
        raise
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return StreamingResponse(chunks(), media_type=media_type, headers={"Content-Disposition": disposition})
