"""A picture that someone uploads, written anew so that nothing of the file is kept but what it shows."""

import io
import warnings

from PIL import Image, ImageOps, UnidentifiedImageError

from turnwright.common import limits
from turnwright.common.problems import Refusal, require

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_LONGEST_SIDE = 2_400  # twice the width of any page that shows it
_JPEG_QUALITY = 88


def cleaned(data: bytes) -> bytes:
    """A PNG, JPEG or GIF with no metadata, upright, and no larger than a page needs."""
    limit = limits.PICTURE_BYTES
    require(len(data) <= limit, f"a picture may have at most {limit:,} bytes", "over_limit")
    try:
        with warnings.catch_warnings(action="ignore"):  # of sizes, which are checked here, and of metadata
            written = _rewritten(Image.open(io.BytesIO(data), formats=_FORMATS))
    except Refusal:
        raise
    except UnidentifiedImageError:
        raise Refusal("this is not a PNG, JPEG, GIF or WebP picture") from None
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except Exception:  # Pillow passes on whatever its decoders raise
        raise Refusal("the picture is cut short or damaged: save it again") from None
    require(len(written) <= limit, f"once stored, it would pass the limit of {limit:,} bytes", "over_limit")
    return written


def _rewritten(image: Image.Image) -> bytes:
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise _too_many_pixels()
    image.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))  # a large JPEG can be decoded at a fraction of its size
    file = io.BytesIO()
    if image.format == "GIF":
        _write_gif(image, file)
    elif image.format == "PNG" or image.has_transparency_data:
        _pixels_of(image).save(file, "PNG")
    else:
        _pixels_of(image).save(file, "JPEG", quality=_JPEG_QUALITY)
    return file.getvalue()


def _write_gif(image: Image.Image, file: io.BytesIO) -> None:
    """It keeps its frames, each of which counts toward the limit on pixels."""
    frames, durations, loop = [], [], image.info.get("loop")
    for number in range(getattr(image, "n_frames", 1)):
        image.seek(number)
        require(
            number < limits.PICTURE_FRAMES,
            f"a GIF may have at most {limits.PICTURE_FRAMES} frames",
            "over_limit",
        )
        if (number + 1) * image.width * image.height > limits.PICTURE_PIXELS:
            raise _too_many_pixels()
        frames.append(_pixels_of(image))
        durations.append(image.info.get("duration", 0))
    looping = {} if loop is None else {"loop": loop}
    frames[0].save(
        file, "GIF", save_all=True, append_images=frames[1:], duration=durations, disposal=2, **looping
    )


def _pixels_of(image: Image.Image) -> Image.Image:
    upright = ImageOps.exif_transpose(image)
    if upright.mode == "I;16":
        upright = upright.point(lambda value: value / 257)
    bare = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    bare.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    bare.info = {}
    return bare


def _too_many_pixels() -> Refusal:
    return Refusal(f"a picture may have at most {limits.PICTURE_PIXELS:,} pixels", code="over_limit")
