"""A refusal's code says what kind of fault it is, from whichever layer it comes."""

import pytest

from tests.support import AURELIA
from turnwright.common import limits


@pytest.mark.parametrize(
    ("command", "text", "code"),
    [
        ("show g Atlantis", None, "unknown_name"),
        ("thread g - --keep Red=all", "pass", "ambiguous"),
        (f"roll g {limits.DICE + 1}d6 --for luck", None, "over_limit"),
        ("check g 'Red League' -", "pass\n" * (limits.FILE_LINES + 1), "over_limit"),
        ("check g 'Red League' -", "fly", "order_refused"),
        ("show g 'Red League' --as 'Red Crown'", None, "forbidden"),
        ("explain g 'Red League' credits --as 'Red Crown'", None, "forbidden"),
        ("deadline g --pause", None, "invalid"),
        ("run g --turns none", None, "malformed"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_has_the_code_of_its_kind(tw, command, text, code):
    tw.start(*(AURELIA.replace("Aurelia", name) for name in ("Red League", "Red Crown")))
    assert [each["code"] for each in tw.json(command, text, status=None)["problems"]] == [code]
