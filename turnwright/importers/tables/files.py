"""From the bytes of a file to the grids that it may hold. Its name is not asked what kind it is."""

import io
import re
import warnings
import zipfile
from typing import NamedTuple

from turnwright.common import limits, text
from turnwright.common.patterns import regex
from turnwright.common.problems import Problem, Refusal
from turnwright.common.text import check_file_size
from turnwright.importers.tables.delimited import read_delimited
from turnwright.importers.tables.grid import Grid

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # xls, and any workbook that Excel has locked with a password
_MARKUP = regex(r"\s*<(?:\?xml|!doctype|html|table|meta)\b", re.IGNORECASE)


class Tables(NamedTuple):
    grids: list[Grid]
    warnings: list[Problem]


def read_grids(data: bytes, encoding: str | None = None) -> Tables:
    """A workbook's visible tabs, or a text file as each separator would cut it."""
    if is_workbook(data):
        return Tables(read_workbook(data), [])
    content, doubts = text.read(data, encoding)
    if _MARKUP.match(content):
        raise Refusal("this is a web page or XML: open it in a spreadsheet, and save it as .xlsx or CSV")
    return Tables(list(read_delimited(content)), list(doubts))


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes) -> list[Grid]:
    check_file_size(len(data))
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that a library passes over
            return _visible_tabs(data)
    except Refusal:
        raise
    except Exception:  # the libraries pass on whatever their parsers raise
        raise Refusal(
            "this is not an xlsx, ods or xls workbook, or it is damaged or has a password: "
            "save it again as .xlsx or CSV"
        ) from None


def _visible_tabs(data: bytes) -> list[Grid]:
    """Each reader is imported only for its own kind of file, since their libraries are slow to load."""
    if data.startswith(_COMPOUND_FILE):
        from turnwright.importers.tables import xls

        return xls.read_tabs(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_archive(archive.infolist())
        if "content.xml" in archive.namelist():
            from turnwright.importers.tables import ods

            return ods.read_tabs(archive.read("content.xml"))
    from turnwright.importers.tables import xlsx

    return xlsx.read_tabs(data)


def _check_archive(parts: list[zipfile.ZipInfo]) -> None:
    """zipfile unpacks no more of a part than the size that it states, so the stated sizes bound the work."""
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        raise Refusal(
            f"the workbook unpacks to more than the limit of {limits.UNPACKED_BYTES:,} bytes",
            code="over_limit",
        )
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise zipfile.BadZipFile
