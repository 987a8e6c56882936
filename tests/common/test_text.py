from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.common.text import checked, decode, read

ORDERS = "send 5 credits to “Côte d’Or”\nexpand trade 5\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
def test_an_encoding_is_known_without_a_mark(encoding):
    assert decode(ORDERS.encode(encoding)) == ORDERS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_an_encoding_is_known_by_its_mark(encoding):
    assert decode("\ufeff第一艦隊 🚀".encode(encoding)) == "第一艦隊 🚀"


SHEET = 'name = "{}"\nratings = {{ population = 10 }}\n'
POSTS = {
    "cp1251": "action: послы Москвы едут в Новгород с дарами\n",
    "koi8-r": "action: послы Москвы едут в Новгород с дарами\n",
    "cp1250": "action: posłowie z Łodzi jadą na Śląsk, żeby złożyć hołd księciu\n",
    "cp1252": "action: die Gesandten aus München grüßen den König\n",
    "cp1253": "action: οι πρέσβεις της Σπάρτης πηγαίνουν στην Αθήνα\n",
}


@pytest.mark.parametrize("code_page", POSTS)
def test_a_post_in_a_code_page_is_read_rightly(code_page):
    text = POSTS[code_page]
    assert decode(text.encode(code_page)) == text
    assert read(text.encode(code_page), code_page) == (text, ())


@pytest.mark.parametrize(("code_page", "name"), [("1251", "Москва"), ("1252", "München")])
def test_a_guessed_code_page_is_named_with_a_word_as_it_was_read(code_page, name):
    text, [warning] = read(SHEET.format(name).encode(f"cp{code_page}"))
    assert text == SHEET.format(name)
    assert f"Windows-{code_page} ('{name}')" in warning.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Moscow", "Москва"])
def test_unicode_needs_no_warning(encoding, name):
    assert read(SHEET.format(name).encode(encoding)) == (SHEET.format(name), ())


@pytest.mark.parametrize("encoding", ["klingon", "hex", "a\x00"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(Refusal, match="there is no encoding"):
        read(b"a", encoding)


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n", "\u2028", "\x85"])
def test_line_ends(end):
    text = f"a{end}{end}b\x1a"
    assert decode(text.encode()) == checked(text) == "a\n\nb"


@pytest.mark.parametrize(
    ("data", "says", "line"),
    [
        (b"PK\x03\x04\x14\x00", "Word, Excel or OpenDocument", None),
        (b"%PDF-1.7\n", "PDF; save it as plain text", None),
        (b"{\\rtf1\\ansi expand trade 5}", "RTF", None),
        (b"\x89PNG\r\n\x1a\n", "image", None),
        (b"expand trade 5\nbuild\x00", "not text", 2),
        (b"\x7fELF\x02\x81\xff", "not text", 1),
        (bytes(64), "not text", 1),
        ("expand trade 5".encode("utf-16")[:-1], "cut short", 1),
        pytest.param(b"a" * (limits.FILE_BYTES + 1), "1,000,000 bytes", None, id="large"),
        pytest.param(b"a\n" * limits.FILE_LINES + b"a", "20,000 lines", None, id="long"),
    ],
)
def test_refused_files(data, says, line):
    with pytest.raises(Refusal, match=says) as refusal:
        decode(data)
    assert refusal.value.problems[0].line == line


def test_a_file_at_both_limits_is_read():
    assert len(decode((b"a" * 49 + b"\n") * limits.FILE_LINES)) == limits.FILE_BYTES


@pytest.mark.parametrize("text", ["a\ud800", "a\x00", "%PDF-1.7", pytest.param("é" * 500_001, id="large")])
def test_refused_text(text):
    with pytest.raises(Refusal):
        checked(text)


@settings(derandomize=True, deadline=None, database=None)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"\x00\x00\xfe\xff"]), st.binary())
def test_any_bytes_are_read_or_refused(mark, data):
    with suppress(Refusal):
        assert "\r" not in decode(mark + data)
