"""The typeface, and how wide text is in it."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

from turnwright.common.patterns import regex
from turnwright.maps.drawing.markup import Value, tag, text

FAMILY = "Alegreya Sans"
FONTS = Path(__file__).with_name("fonts")
_EM = 1_000
_OTHER_SCRIPT = regex("[^\x00-\u052f\u1e00-\u1eff\u2010-\u203a\u20ac\u2212]")


class Type(NamedTuple):
    size: float
    face: str = "Medium"  # or "MediumItalic" or "Bold"
    tracking: float = 0  # the space added between letters, in ems

    def width(self, words: str) -> float:
        return self.size * (_ems(self.face, words) + self._tracking(words) * (len(words) - 1))

    def shortened(self, words: str, width: float) -> str:
        if self.width(words) <= width:
            return words
        end = 0
        while self.width(f"{words[: end + 1]}…") <= width:
            end += 1
        return f"{words[:end].rstrip()}…"

    def write(self, words: str, x: float, y: float, **attributes: Value) -> str:
        """A line whose left end is at x and whose middle is at y.

        Its length is fixed, so that it takes the same room in a viewer that lacks the typeface.
        """
        if not words:
            return ""
        return tag(
            "text",
            text(words),
            x=x,
            y=y + self.size * 0.29,
            font_size=self.size,
            font_weight=700 if self.face == "Bold" else None,
            font_style="italic" if self.face == "MediumItalic" else None,
            textLength=self.width(words),
            lengthAdjust="spacing" if self._tracking(words) else "spacingAndGlyphs",
            **attributes,
        )

    def _tracking(self, words: str) -> float:
        """Other scripts may join their letters, which must then not be drawn apart."""
        return 0 if needs_other_fonts(words) else self.tracking


def needs_other_fonts(words: str) -> bool:
    return not words.isascii() and _OTHER_SCRIPT.search(words) is not None


@lru_cache(maxsize=20_000)
def _ems(face: str, words: str) -> float:
    return sum(_advance(face, letter) for letter in words)


@lru_cache(maxsize=5_000)
def _advance(face: str, letter: str) -> float:
    if needs_other_fonts(letter):
        return 1 if letter >= "\u2e80" else 0.55  # the scripts of East Asia are square
    return _font(face).getlength(letter) / _EM


@cache
def _font(face: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / f"AlegreyaSans-{face}.ttf", _EM, layout_engine=ImageFont.Layout.BASIC)
