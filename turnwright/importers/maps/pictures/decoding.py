"""From a picture's file to its pixels, and to the copy that is kept as the map's artwork."""

import io
import warnings
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps

from turnwright.common import limits
from turnwright.common.problems import Refusal

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_SHORTEST_SIDE = 4


class Picture(NamedTuple):
    image: Image.Image  # in RGB, upright, and white where it was transparent
    painting: bytes  # PNG or JPEG


def decode(data: bytes) -> Picture:
    try:
        with warnings.catch_warnings(action="ignore"):  # of sizes, which are checked here, and of metadata
            return _decode(data)
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except Exception:  # Pillow passes on whatever its decoders raise
        raise Refusal("the picture is cut short or damaged: save it again as PNG") from None


def _decode(data: bytes) -> Picture:
    image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
    if image.width * image.height > limits.MAP_PIXELS:
        raise _too_large()
    if min(image.size) < _SHORTEST_SIDE:
        raise Refusal(f"a picture of {image.width} by {image.height} pixels is too small to be a map")
    kind = "JPEG" if image.format in ("JPEG", "MPO") else "PNG"
    exif = image.getexif()
    is_fit_to_show = (
        image.format == kind
        and image.mode not in ("CMYK", "I;16")
        and not getattr(image, "is_animated", False)
        and exif.get(ExifTags.Base.Orientation, 1) == 1
        and ExifTags.IFD.GPSInfo not in exif  # where a GM photographed the map is not for the players
    )
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":
        image = image.point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        shown = image.convert("RGBA")
        flat = Image.new("RGB", image.size, "white")
        flat.paste(shown, mask=shown)
    else:
        shown = flat = image if image.mode == "RGB" else image.convert("RGB")
    if is_fit_to_show:
        return Picture(flat, data)
    copy = io.BytesIO()
    shown.info = {}
    shown.save(copy, kind, quality=92, compress_level=4)
    return Picture(flat, copy.getvalue())


def _too_large() -> Refusal:
    message = f"the picture has more than the limit of {limits.MAP_PIXELS:,} pixels: scale it down"
    return Refusal(message, code="over_limit")
