"""From bytes to characters. chardet names the encoding, and a guess that is in doubt is refused."""

import re
from typing import NamedTuple

from turnwright.common import limits, names
from turnwright.common.problems import Problem, Refusal

# On short files chardet mistakes these for other code pages, so a guess of any other is not taken.
_TRUSTED = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254")
_CLEAR_LEAD = 1.05  # how many times the score of any different reading the best must have
# These read alike in every code page, and their English would outweigh the one name that does not.
_ASCII_WORDS = re.compile(rb"(?<!\S)[!-~]++(?:\s++|\Z)")
_OTHER_WORDS = re.compile(r"[A-Za-z]{0,20}+[^\x00-\x7f]\w{0,20}+")
_ADVICE = "save it as UTF-8, or name its code page with --encoding"


class Decoded(NamedTuple):
    text: str
    warnings: tuple[Problem, ...] = ()  # which code page was guessed, if one was


def decoded(data: bytes, encoding: str | None = None) -> Decoded:
    """Bytes in the encoding that is named, or else in the one that they seem to be in."""
    if encoding:
        return Decoded(_strictly(data, encoding))
    best, *rivals = _likeliest(data)
    text = _strictly(data, best)
    if best.startswith("utf") or text.isascii():
        return Decoded(text)
    _check_not_damaged_utf8(data)
    others = [each for each in rivals if data.decode(each, "replace") != text]
    if others or best not in _TRUSTED:
        readings = " or ".join(_reading(data, each) for each in [best, *others[:1]])
        raise Refusal(
            f"the file is not Unicode, and its code page is in doubt: it may be {readings}; {_ADVICE}"
        )
    note = f"the file is not Unicode, and was read as {_reading(data, best)}; if that is wrong, {_ADVICE}"
    return Decoded(text, (Problem(note),))


def _likeliest(data: bytes) -> list[str]:
    """The best encoding, and then any that are nearly as likely."""
    import chardet  # slow to import, and most commands read no file

    found = chardet.detect_all(
        _ASCII_WORDS.sub(b"", data),
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["cp1258"],  # Vietnamese, which is too often taken for French or Polish
        max_bytes=limits.FILE_BYTES,
        prefer_superset=True,
        compat_names=False,
        no_match_encoding=None,
    )
    close = [each for each in found if each["confidence"] * _CLEAR_LEAD >= found[0]["confidence"]]
    return [each["encoding"] or "utf-8" for each in close]  # what has none is refused as it is read


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        message = f"the file is not text in {_title(encoding)}, or is cut short or damaged; save it as UTF-8"
        raise Refusal(Problem(message, line)) from None
    except (LookupError, ValueError):
        raise Refusal(
            f"there is no encoding {names.quoted(encoding)}: name one such as utf-8, windows-1251 or koi8-r"
        ) from None


def _check_not_damaged_utf8(data: bytes) -> None:
    """One stray byte in UTF-8 would have all its other letters garbled by a code page."""
    text = data.decode(errors="replace")
    strays = text.count("\ufffd")
    if strays and len(text) - len(text.encode("ascii", "ignore")) >= 2 * strays:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise Refusal(
            Problem(f"this line is not UTF-8, though some of the file is; retype it and {_ADVICE}", line)
        )


def _reading(data: bytes, encoding: str) -> str:
    """As in `Windows-1251 ('Москва')`."""
    word = _OTHER_WORDS.search(data.decode(encoding, "replace"))
    return f"{_title(encoding)} ({names.quoted(word[0])})" if word else _title(encoding)


def _title(encoding: str) -> str:
    return re.sub(r"^CP(?=125\d$)", "Windows-", encoding.upper())
