"""The tournament in the benchmarks, at its least size."""

import re

from click.testing import CliRunner

from benchmarks.__main__ import main


def test_it_judges_each_criterion():
    printed = CliRunner().invoke(main, ["--quick", "tournament"], catch_exceptions=False).output
    assert "| Levy Infantry | 15 |" in printed
    verdicts = re.findall(r"in \d+ of \d+: (?:holds|MISSED)", printed)
    assert len(verdicts) == 5 + 6  # the criteria of After Ether, and of Lords of Ether
