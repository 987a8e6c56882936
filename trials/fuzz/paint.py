"""Ways to damage a picture: by painting on it, by how it is saved, or in the bytes of its file."""

import io
import zlib
from contextlib import suppress
from random import Random

from PIL import Image, ImageDraw, ImageFilter

from trials.fuzz import mutations

_MODES = ("1", "L", "LA", "P", "RGB", "RGB", "RGBA", "CMYK", "I;16")
_FORMATS = ("PNG", "PNG", "JPEG", "GIF", "WEBP", "BMP")
_SIZES = ((1, 1), (1, 300), (3000, 1), (2, 2), (9, 7), (40, 30), (2600, 8))
_ORIENTATION = 0x0112  # the Exif tag


def as_picture(rng: Random, data: bytes) -> bytes:
    image = Image.open(io.BytesIO(data)).convert("RGBA")
    for _ in range(rng.choice([0, 1, 3])):
        image = _painted(rng, image)
    saved = _saved(rng, image)
    if rng.random() < 0.6:
        return saved
    if saved.startswith(b"\x89PNG") and rng.random() < 0.6:
        return _with_another_header(rng, saved)
    near_the_start = rng.choice([40, 400, len(saved)])
    return mutations.as_bytes(rng, saved[:near_the_start]) + saved[near_the_start:]


def _painted(rng: Random, image: Image.Image) -> Image.Image:
    pen, colour = (
        ImageDraw.Draw(image),
        (*rng.choice([bytes(3), rng.randbytes(3)]), rng.choice([255, 255, 0])),
    )
    points = [(rng.randint(0, image.width), rng.randint(0, image.height)) for _ in range(rng.randint(3, 12))]
    match rng.choice(["line", "patch", "fill", "noise", "blur", "size"]):
        case "line":
            pen.line(points, colour, rng.choice([1, 2, 9]))
        case "patch":
            pen.polygon(points, colour)
        case "fill":
            pen.rectangle((0, 0, *image.size), colour)
        case "noise":
            noise = Image.frombytes("RGBA", image.size, rng.randbytes(4 * image.width * image.height))
            return Image.blend(image, noise, rng.choice([0.05, 0.3, 1]))
        case "blur":
            return image.filter(ImageFilter.GaussianBlur(rng.choice([1, 6])))
        case "size":
            return image.resize(rng.choice(_SIZES))
    return image


def _saved(rng: Random, image: Image.Image) -> bytes:
    """In the first mode and format that go together, perhaps on its side or with a second frame."""
    while True:
        file, exif, kind = io.BytesIO(), Image.Exif(), rng.choice(_FORMATS)
        exif[_ORIENTATION] = rng.choice([1, 1, 6, 99])
        with suppress(OSError, ValueError):
            first = image.convert(rng.choice(_MODES))
            is_animated = kind in ("PNG", "GIF", "WEBP") and rng.random() < 0.3
            frames = {"save_all": True, "append_images": [first.rotate(180)]} if is_animated else {}
            first.save(file, kind, exif=exif, **frames)
            return file.getvalue()


def _with_another_header(rng: Random, png: bytes) -> bytes:
    """One byte of the size, depth or colour type is changed, and the checksum is made to fit."""
    header = bytearray(png[12:29])
    header[rng.randrange(4, len(header))] = rng.choice([0, 1, 2, 3, 4, 6, 8, 16, 255])
    return png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]
