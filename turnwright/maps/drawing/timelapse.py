"""A game's maps as an animated GIF.

Pillow's own writer holds every frame until the end. Here each is encoded as it is drawn, and only where
it differs from the one before, so a long game needs no more memory than a short one.
"""

import io
import shutil
import struct
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops

from turnwright.common.problems import Refusal
from turnwright.maps.artwork import Artwork
from turnwright.maps.drawing.canvas import Canvas
from turnwright.maps.drawing.picture import draw, rasterised
from turnwright.maps.drawing.sheet import Sheet
from turnwright.maps.scene import Scene

_UNCHANGED = 255  # the palette's transparent entry
_LEAVE_IN_PLACE = 1  # how a frame is disposed of
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_END = b";"
_LAST_FRAME_TIMES = 4


def write_gif(
    frames: Iterable[tuple[Scene, Artwork]],
    file: BinaryIO,
    *,
    size: int = 1_200,
    names: bool = True,
    milliseconds: int = 800,
) -> None:
    """Write a frame for each scene, and linger on the last. Scenes are taken one at a time."""
    pictures = _pictures(frames, size, names)
    first = shown = next(pictures, None)
    if first is None or shown is None:
        raise Refusal("there is no map to draw")
    with SpooledTemporaryFile(max_size=8_000_000) as later:
        for picture in pictures:
            both = max(shown.width, picture.width), max(shown.height, picture.height)
            before, shown = _padded(shown, both), _padded(picture, both)
            later.write(_frame(shown, before, milliseconds))
        later.write(_frame(shown, shown, milliseconds * (_LAST_FRAME_TIMES - 1)))
        # A legend may grow as the game goes on, so the GIF's size is known only now.
        file.write(b"GIF89a" + struct.pack("<HHBBB", *shown.size, 0x70, 0, 0) + _LOOP_FOR_EVER)
        file.write(_frame(_padded(first, shown.size), None, milliseconds))
        later.seek(0)
        shutil.copyfileobj(later, file)
        file.write(_END)


def _pictures(frames: Iterable[tuple[Scene, Artwork]], size: int, names: bool) -> Iterator[Image.Image]:
    sheet = None
    for scene, artwork in frames:
        if sheet is None or (sheet.artwork, sheet.wraps) != (artwork, scene.layout.wraps):
            sheet = Sheet(artwork, wraps=scene.layout.wraps, size=size)
        yield Image.open(io.BytesIO(rasterised(draw(Canvas(scene, sheet), names=names)))).convert("RGB")


def _padded(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    padded = Image.new("RGB", size, picture.getpixel((0, 0)))
    padded.paste(picture)
    return padded


def _frame(picture: Image.Image, before: Image.Image | None, milliseconds: int) -> bytes:
    box, unchanged = (0, 0, *picture.size), None
    if before:
        difference = ImageChops.difference(picture, before)
        box = difference.getbbox() or (0, 0, 1, 1)
        unchanged = Image.fromarray(~np.asarray(difference.crop(box)).any(axis=2))
    frame = picture.crop(box).quantize(_UNCHANGED, Image.Quantize.FASTOCTREE)
    frame.putpalette(bytes(frame.getpalette() or ()).ljust(256 * 3, b"\0"))
    if unchanged:
        frame.paste(_UNCHANGED, mask=unchanged)
    pieces = GifImagePlugin.getdata(
        frame,
        box[:2],
        duration=milliseconds,
        disposal=_LEAVE_IN_PLACE,
        transparency=_UNCHANGED,
        include_color_table=True,
    )
    encoded = b"".join(pieces)
    pieces.clear()  # Pillow keeps this list on a class, which lives until the garbage collector next runs
    return encoded
