"""Writing SVG elements.

Looks are set by attributes, since a page's policy blocks inline styles. They suit a light background;
a page turns a map dark by setting `color`, and the fill of the class `paper`.
"""

from html import escape

from turnwright.common.patterns import regex

PAPER, INK = "#fdfcf9", "#22201c"

Point = tuple[float, float]

_NOT_XML = regex("[\ufffe\uffff]")  # the only printable characters that XML cannot hold


def element(name: str, *children: str, **attributes: str | float) -> str:
    """An element around children that are already written. `font_size` is font-size, and `class_` class."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"' for key, value in attributes.items()
    )
    content = "\n".join(children)
    return f"<{name}{written}>{content}</{name}>" if children else f"<{name}{written}/>"


def literal(words: str) -> str:
    """Printable text, fit to be the child of an element."""
    return escape(_NOT_XML.sub("\ufffd", words), quote=False)


def text(words: str, at: Point, **attributes: str | float) -> str:
    """One line of printable text, on a baseline."""
    return element("text", literal(words), x=at[0], y=at[1], **attributes)


def line(*points: Point, **attributes: str | float) -> str:
    """Straight strokes through the points."""
    return element("polyline", points=_points(points), **attributes)


def polygon(*points: Point, **attributes: str | float) -> str:
    return element("polygon", points=_points(points), **attributes)


def placed(at: Point, *children: str, **attributes: str | float) -> str:
    """A group with its origin at this point."""
    return element("g", *children, transform=f"translate({_value(at[0])} {_value(at[1])})", **attributes)


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{_value(x)},{_value(y)}" for x, y in points)


def _value(value: str | float) -> str:
    return escape(value) if isinstance(value, str) else f"{round(value, 2):g}"
