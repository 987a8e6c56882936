"""The replies in the OpenAPI schema. FastAPI describes requests; a reply is its command's result type."""

import inspect
from collections.abc import Iterable
from typing import Any, NotRequired, TypedDict, get_args

import msgspec

from turnwright.common.problems import Code
from turnwright.server.api.routing import Routes

_SUFFIX = "-Output"  # FastAPI's own mark for a reply's schema, which keeps it apart from a request's
_DONE = "Done. With `problems`, a check found faults, or some lines of orders were refused."
_FAILURES = {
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


class Note(TypedDict):
    message: str
    line: int | None
    file: str | None


class Fault(Note):
    code: Code


class Envelope(TypedDict):
    """What every reply has. `text` is the reply for a person, if a `format` was asked for."""

    problems: list[Fault]
    warnings: list[Note]
    text: NotRequired[str | None]


def describe_replies(schema: dict[str, Any], all_routes: Iterable[Routes]) -> None:
    replies = {name: reply for routes in all_routes for name, reply in routes.replies.items()}
    types = {
        name: get_args(inspect.signature(reply.body).return_annotation)[0]
        for name, reply in replies.items()
        if not isinstance(reply, list)
    }
    (envelope, *references), components = msgspec.json.schema_components(
        [Envelope, *types.values()], ref_template=f"#/components/schemas/{{name}}{_SUFFIX}"
    )
    own = dict(zip(types, references, strict=True))
    for operation in (each for methods in schema["paths"].values() for each in methods.values()):
        name = operation["operationId"]
        if isinstance(reply := replies[name], list):
            done: dict[str, Any] = {media_type: {} for media_type in reply}
        else:
            done = _json({"allOf": [own[name], envelope]})
        operation["responses"] = {
            "200": {"description": _DONE if name in own else "The file.", "content": done},
            **{
                str(status): {"description": why, "content": _json(envelope)}
                for status, why in _FAILURES.items()
            },
        }
    schemas = schema["components"]["schemas"]
    for unused in ("HTTPValidationError", "ValidationError"):  # FastAPI's own failures, which ours replace
        schemas.pop(unused, None)
    schemas |= {name + _SUFFIX: _decimals_as_numbers(each) for name, each in components.items()}


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"application/json": {"schema": schema}}


def _decimals_as_numbers(schema: Any) -> Any:
    """msgspec describes a decimal as a string, which is its default encoding and not ours."""
    if isinstance(schema, list):
        return [_decimals_as_numbers(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.get("format") == "decimal":
        return {**schema, "type": "number"}
    return {key: _decimals_as_numbers(value) for key, value in schema.items()}
