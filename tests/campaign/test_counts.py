"""The limits on how many powers and batches there can be."""

import pytest

from tests.support import AURELIA, Sandbox
from turnwright.common import limits
from turnwright.common.problems import Refusal


def test_one_power_too_many_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "POWERS", 2)
    with pytest.raises(Refusal, match="at most 2 powers"):
        Sandbox().join(AURELIA.replace('"Aurelia"', '"Cygnus"'))


def test_batches_being_built_count_towards_the_limit():
    game = Sandbox(AURELIA.replace("Lancer = 4", f"Lancer = {limits.BATCHES - 1}"))
    last, one_more = game.run("build 1 Lancer\nbuild 1 Lancer")
    assert (last.status, one_more.status) == ("done", "refused")
    assert "10,000 batches" in one_more.message
