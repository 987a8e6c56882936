"""Declaring a route. It names the command that it calls, and all else about it follows from that command.

The command says who may use the route, whether it needs an `Idempotency-Key`, and the type of its reply.
"""

import inspect
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from functools import partial, wraps
from hashlib import sha256
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Header, Request, Response, params

from turnwright.commands.actors import Idempotency
from turnwright.commands.declaring import UseCase
from turnwright.commands.results import AnyResult
from turnwright.common import names
from turnwright.common.frozen import Frozen
from turnwright.server.api.bodies import Placed
from turnwright.server.api.replies import FORMAT, encoded, reply
from turnwright.server.context import WRITING, AnyRequest, RequestContext

Handler = TypeVar("Handler", bound=Callable[..., AnyResult | Response])
Presenter = Callable[[RequestContext, Any], AnyResult]
AnyUseCase = UseCase[..., Any]

_Key = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        pattern=r"^[!-~]{1,200}$",
        description="Any text that is new for each request, such as a UUID. It is remembered for a week.",
    ),
]


class Routes:
    """A handler takes `actor` and whatever FastAPI should parse, and gives its command's result."""

    def __init__(self, tag: str, prefix: str = "/api/games/{game}") -> None:
        self.router = APIRouter(
            prefix=prefix, tags=[tag], generate_unique_id_function=lambda route: route.name
        )
        self.replies: dict[str, AnyUseCase | list[str]] = {}  # by operation: its command, or media types
        self.get, self.post = _Method(self, "GET"), _Method(self, "POST")
        self.put, self.delete = _Method(self, "PUT"), _Method(self, "DELETE")


class _Method(Frozen):
    routes: Routes
    name: str

    def __call__(
        self,
        path: str,
        use_case: AnyUseCase,
        dependencies: Sequence[params.Depends] = (),
        present: Presenter = lambda _, result: result,
        download: str | None = None,
    ) -> Callable[[Handler], Handler]:
        """`present` adapts the result for a page. `download` lists a file's media types, with spaces."""
        checks = [FORMAT, *dependencies, Depends(partial(_authorize, use_case))]
        if use_case.writes:
            checks += WRITING
        if use_case.needs_key:
            checks.insert(0, Depends(_join_queue, scope="function"))

        def register(handler: Handler) -> Handler:
            endpoint = _endpoint(handler, use_case.needs_key, present)
            self.routes.router.add_api_route(path, endpoint, methods=[self.name], dependencies=checks)
            self.routes.replies[handler.__name__] = download.split() if download else use_case
            return handler

        return register


def _endpoint(
    handler: Callable[..., AnyResult | Response], needs_key: bool, present: Presenter
) -> Callable[..., Response]:
    """The handler, given an actor that has the request's key and turn, and with its result as a response."""

    @wraps(handler)
    def endpoint(
        _context: RequestContext, _key: str = "", _digest: bytes = b"", **arguments: Any
    ) -> Response:
        actor, request = _context.actor, _context.request
        if needs_key:
            kept = Idempotency(_key, _digest, lambda result: encoded(request, present(_context, result)))
            actor = replace(actor, idempotency=kept)
        if isinstance(body := arguments.get("body"), Placed):
            actor = replace(actor, seen=body.seen())
        result = handler(actor, **arguments)
        return result if isinstance(result, Response) else reply(request, present(_context, result))

    added: dict[str, object] = {"_context": AnyRequest}
    if needs_key:
        added |= {"_key": _Key, "_digest": Annotated[bytes, Depends(_digest_of)]}
    _, *parameters = inspect.signature(handler).parameters.values()
    parameters += [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=kind)
        for name, kind in added.items()
    ]
    endpoint.__signature__ = inspect.Signature(parameters, return_annotation=Response)  # type: ignore[attr-defined]
    return endpoint


def _authorize(use_case: AnyUseCase, context: AnyRequest) -> None:
    """The command checks this too. Checking first refuses a request before its body is judged."""
    use_case.authorize(context.actor, *context.game_and_power)


async def _digest_of(request: Request) -> bytes:
    target = f"{request.method} {request.url.path}?{request.url.query}\n"
    return sha256(target.encode(errors="replace") + await request.body()).digest()


async def _join_queue(request: Request) -> AsyncIterator[None]:
    """This comes before all else, so that writes keep the order in which they arrived."""
    game, power = (names.key(request.path_params.get(part, "")) for part in ("game", "power"))
    async with request.app.state.site.queue.in_turn(game, power or None) as request.state.ticket:
        yield
