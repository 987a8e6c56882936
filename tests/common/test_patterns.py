"""Regular expressions must mean the same on every Python that Turnwright installs on."""

import re
from pathlib import Path

import turnwright

# A group, or a part that an f-string puts in, and then a possessive quantifier.
POSSESSIVE_GROUP = re.compile(r"(?<!\\)(?:[)}][*+?]|\)\{+[\w,]+\}+)\+")


def test_no_group_is_repeated_possessively():
    """Before 3.11.5, as in Debian 12, such a group keeps what its last, failed try read (CPython gh-106052).

    Write `(?>(?:ab)*)` for `(?:ab)*+`. A single character or a set may be repeated possessively.
    """
    lines = [
        (f"{path}:{number}", line)
        for path in Path(turnwright.__file__).parent.rglob("*.py")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    ]
    assert any("re.compile" in line for _, line in lines)
    assert [where for where, line in lines if POSSESSIVE_GROUP.search(line)] == []
