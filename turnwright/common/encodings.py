"""From bytes to characters. chardet names the encoding, unless the user has."""

import re
from typing import NamedTuple

from turnwright.common import limits, names
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem, Refusal

_WORD_BEYOND_ASCII = regex(r"[A-Za-z]{0,20}+[^\x00-\x7f]\w{0,20}+")


class Decoded(NamedTuple):
    text: str
    warnings: tuple[Problem, ...] = ()  # which code page was guessed, if one was


def decoded(data: bytes, encoding: str | None = None) -> Decoded:
    """Bytes in the encoding that is named, or else in the one that they seem to be in."""
    if encoding:
        return Decoded(_strictly(data, encoding))
    import chardet  # slow to import, and most commands read no file

    guess = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=limits.FILE_BYTES,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    text = _strictly(data, guess or "utf-8")  # chardet names none for what is not text
    if guess is None or guess.startswith("utf") or not (word := _WORD_BEYOND_ASCII.search(text)):
        return Decoded(text)
    note = (
        f"the file is not Unicode, and was read as {_title(guess)} ({names.quoted(word[0])}); "
        "if that is wrong, save it as UTF-8, or name its code page with --encoding"
    )
    return Decoded(text, (Problem(note),))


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


def _title(encoding: str) -> str:
    return re.sub(r"^CP(?=125\d$)", "Windows-", encoding.upper())
