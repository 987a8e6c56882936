"""A result as a response."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from tempfile import SpooledTemporaryFile
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from turnwright.commands.history.export_import import Sink
from turnwright.commands.results import AnyResult, as_json
from turnwright.reports.formats import render
from turnwright.server.context import RequestContext
from turnwright.server.fragments import fragment

Format = Literal["text", "markdown", "discord", "bbcode", "wiki", "html", "fragment"]

_CHUNK = 1 << 16


async def _format(
    format: Annotated[Format | None, Query(description="Add `text`, in this format.")] = None,
) -> None:
    """Checks and documents the parameter that `encoded` reads. FastAPI would give a plain `def` a thread."""


async def _is_html(request: Request) -> bool:
    return request.query_params.get("format") == "html"


FORMAT = Depends(_format)
WithMap = Annotated[bool, Depends(_is_html)]  # no other format can hold a picture


def encoded(request: Request, result: AnyResult) -> bytes:
    data = result.data
    if style := request.query_params.get("format"):
        site = request.state.context.base_url
        text = fragment(result) if style == "fragment" else render(result.document, style, site)
        data = {**data, "text": text}
    return as_json(data, result.problems, result.warnings)


def reply(request: Request, result: AnyResult) -> Response:
    return Response(encoded(request, result), media_type="application/json")


def wants_fragment(request: Request) -> bool:
    return request.query_params.get("format") == "fragment"


def without_notes(_: RequestContext, result: AnyResult) -> AnyResult:
    """For a page that lists a reply's problems and warnings itself."""
    return replace(result, self_explanatory=True)


def download(media_type: str, ending: str, write: Callable[[Sink], AnyResult]) -> Response:
    """A file that is named for its game, with this ending.

    It is made whole before any of it is sent, so that a refusal is never half a download.
    """
    file = SpooledTemporaryFile(16 * _CHUNK)  # noqa: SIM115  it must outlive this call

    def sink(chunks: Iterable[bytes]) -> None:
        for chunk in chunks:  # `writelines` may hold everything in memory
            file.write(chunk)

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(lambda: file.read(_CHUNK), b"")

    try:
        name = f"{write(sink).data['game']}{ending}"
    except BaseException:
        file.close()
        raise
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return StreamingResponse(chunks(), media_type=media_type, headers={"Content-Disposition": disposition})
