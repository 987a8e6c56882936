"""Words by which a writer may have meant a deal to be secret, where they would not make it so."""

import re

from turnwright.common import names
from turnwright.common.patterns import regex

_SECRET = r"(?:secre(?:t|tly|cy)|private(?:ly)?|confiden(?:ce|tial|tially)|covert(?:ly)?|hidden|unpublished)"
_TICKED = r"(?:yes|y|true|on)"
_REMARK = (
    rf"(?:(?:please )?(?:keep (?:it|this|this deal) |(?:it|this|this deal) is |in |top ))?{_SECRET}"
    rf"(?: deal)?(?: ?[:=] ?{_TICKED})?(?:,? please)?"
)
_ENDS_A_NAME = regex(rf"\b(?:{_REMARK}|in {_TICKED})\W*$")
_BESIDE_CLAUSES = regex(
    rf"^\W*(?:{_REMARK} ?(?:[^\w\s]|$)|in secret\b)"
    rf"|(?:[^\w\s'] ?{_REMARK}|\bin secret|\bsecret ?[:=] ?{_TICKED})\W*$"
)
_ALONE = regex(rf"\W*{_REMARK}\W*")
_LONGEST_REMARK = 60


def in_name(name: str) -> bool:
    """As in `Harbour Loan (secret)`, `Harbour Loan in secert` or `the Secret Pact`."""
    from rapidfuzz.distance import OSA

    name = names.key(name)
    words = re.findall(r"\w+", name)
    is_misspelt = any(OSA.distance(word, meant) <= 1 for word in words for meant in ("secret", "secretly"))
    return is_misspelt or bool(_ENDS_A_NAME.search(name))


def beside_clauses(clauses: str) -> bool:
    """As in `no raids (secret)`. Clauses such as `you share the secret` do not count."""
    clauses = names.plain(clauses).casefold()
    if len(clauses) > 2 * _LONGEST_REMARK:
        clauses = f"{clauses[:_LONGEST_REMARK]} and {clauses[-_LONGEST_REMARK:]}"
    return bool(_BESIDE_CLAUSES.search(clauses))


def is_remark(line: str) -> bool:
    """Whether a whole line says no more than `Secret: yes`."""
    return len(line) <= _LONGEST_REMARK and bool(_ALONE.fullmatch(names.key(line)))
