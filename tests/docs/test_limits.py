import re

from tests.docs.runner import DOCS
from turnwright.common import limits


def test_the_page_states_every_limit_and_no_other():
    rows = re.findall(r"(?m)\| ([\d,]+) \| `(\w+)` \|$", (DOCS / "limits.md").read_text(encoding="utf-8"))
    stated = {name: int(figure.replace(",", "")) for figure, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}
