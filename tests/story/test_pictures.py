import io
from base64 import b64encode

import pytest
from PIL import ExifTags, Image, PngImagePlugin

from tests.server.conftest import web  # noqa: F401
from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.importers.pictures import cleaned


def picture(kind="PNG", size=(4, 2), colour="red", **options):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Gwen Smith"
    data = cleaned(picture("JPEG", exif=exif, comment="Gwen Smith") + b"Gwen Smith")
    assert b"Gwen" not in data
    assert (opened(data).format, opened(data).size) == ("JPEG", (2, 4))


def test_a_png_loses_its_text_and_a_large_one_is_shrunk():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", "Gwen Smith")
    data = cleaned(picture(size=(4_800, 10), pnginfo=notes))
    assert b"Gwen" not in data
    assert opened(data).size == (2_400, 5)


def test_a_gif_keeps_its_frames():
    data = cleaned(picture("GIF", save_all=True, append_images=[Image.new("RGB", (4, 2))], comment="Gwen"))
    assert b"Gwen" not in data
    assert opened(data).n_frames == 2


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a PNG"),
        (lambda: picture("BMP"), "not a PNG"),
        (lambda: picture(size=(300, 300))[:100], "cut short"),
        (lambda: picture() + bytes(limits.PICTURE_BYTES), "at most 10,000,000 bytes"),
        (lambda: picture("GIF")[:6] + b"\xff\x1f\xff\x1f" + picture("GIF")[10:], "at most 50,000,000 pixels"),
    ],
)
def test_what_is_refused(make, why):
    with pytest.raises(Refusal, match=why):
        cleaned(make())


def test_a_vast_picture_is_refused_without_a_warning_from_python(recwarn):
    """Pillow warns of 89 million pixels or more, and itself refuses twice that."""
    with pytest.raises(Refusal, match="at most 50,000,000 pixels"):
        cleaned(picture("GIF")[:6] + (10_000).to_bytes(2, "little") * 2 + picture("GIF")[10:])
    assert not recwarn.list


def test_only_the_gm_sees_an_upload_until_an_update_shows_it(web):  # noqa: F811
    web.start().gm.run()
    upload = web.gm.post("/api/games/g/pictures", data=b64encode(picture("WEBP")).decode())
    address = f"/api/games/g/pictures/{upload['picture']}"
    assert web.gm.request("GET", address).headers["Content-Type"] == "image/jpeg"
    hidden, missing = web.ann.get(address, 422), web.ann.get("/api/games/g/pictures/" + "0" * 64, 422)
    assert hidden == missing

    web.gm.post("/api/games/g/update", text=upload["markdown"], **web.gm.place())
    assert opened(web.ann.request("GET", address).content).size == (4, 2)
    assert f'<img src="{address}"' in web.ann.page("/games/g/bulletin")
    assert (
        f"[img]http://testserver{address}[/img]"
        in web.ann.get("/api/games/g/bulletin", format="bbcode")["text"]
    )
    web.stranger.get(address, 401)
