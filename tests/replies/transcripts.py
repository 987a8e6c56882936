"""The format of a recording: each request with its status and its reply, as text that diffs well."""

import json
import re
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("recorded")
_WIDTH = 150


class Exchange(NamedTuple):
    request: str  # `$ turnwright ...`, or `WHO: METHOD PATH`
    status: int  # an exit code, or an HTTP status
    reply: object

    def is_to(self, route):
        """Whether it called a route such as `GET /api/games/{game}`."""
        pattern = re.sub(r"{\w+}", "[^/?]+", route)
        return bool(re.fullmatch(rf"\w+: {pattern}(\?.*)?", self.request))


def as_text(exchanges):
    return "\n".join(f"{each.request}\n=> {each.status}\n{_laid_out(each.reply, '')}\n" for each in exchanges)


def read(path):
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        request, status, reply = block.split("\n", 2)
        yield Exchange(request, int(status.removeprefix("=> ")), json.loads(reply))


@cache
def read_all():
    return [exchange for path in sorted(FOLDER.glob("*.txt")) for exchange in read(path)]


def _laid_out(value, indent):
    """JSON, in which whatever fits on one line is on one line."""
    line, inner = _on_one_line(value), indent + " "
    if len(inner + line) <= _WIDTH or not isinstance(value, dict | list):
        return line
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + "]"
    pairs = (f"{inner}{_on_one_line(key)}: {_laid_out(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(pairs) + "}"


def _on_one_line(value):
    match value:
        case dict():
            return "{" + ", ".join(f"{_on_one_line(k)}: {_on_one_line(v)}" for k, v in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(_on_one_line, value)) + "]"
        case Decimal():
            return str(value)
    return json.dumps(value, ensure_ascii=False)
