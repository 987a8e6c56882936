"""SVG as text. Every attribute and every piece of text is escaped here."""

from collections.abc import Iterable, Sequence
from functools import cache
from html import escape

from turnwright.common.patterns import regex

_NOT_XML = regex("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_PLAIN = regex("[\\x00-\\x1f\\ud800-\\udfff\\ufffe\\uffff&<>\"']")

Value = str | float | None


def tag(name: str, /, *children: str, **attributes: Value) -> str:
    """An element around other markup. Write `stroke_width` for `stroke-width`, and `class_` for `class`."""
    written = "".join(
        [
            f' {_attribute(key)}="{text(value) if isinstance(value, str) else number(value)}"'
            for key, value in attributes.items()
            if value is not None
        ]
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def layer(name: str, children: Iterable[str], /, **attributes: Value) -> str:
    """A group with a class, or nothing if it would be empty."""
    content = "".join(children)
    return tag("g", content, class_=name, **attributes) if content else ""


def path(data: str, /, **attributes: Value) -> str:
    return tag("path", d=data, **attributes) if data else ""


def pin(x: float, y: float, /, *children: str, **attributes: Value) -> str:
    """Something fixed to a point of the map, which a page keeps at one size as it zooms."""
    return tag("g", tag("g", *children, class_="pin"), transform=moved(x, y), **attributes)


def tooltip(words: str) -> str:
    return tag("title", text(words))


def text(words: str) -> str:
    return escape(_NOT_XML.sub(" ", words)) if _NOT_PLAIN.search(words) else words


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def moved(x: float, y: float, scale: float = 1) -> str:
    shift = f"translate({number(x)} {number(y)})"
    return shift if scale == 1 else f"{shift} scale({scale:.6g})"


def polyline(points: Iterable[Sequence[float]]) -> str:
    return "M" + " ".join(f"{number(x)} {number(y)}" for x, y in points)


@cache
def _attribute(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")
