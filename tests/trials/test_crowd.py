"""A short play of several people on the API, and proof that it would notice a fault."""

import pytest

from trials import Fault
from trials.crowd import simulate
from turnwright.commands.play import orders


def test_nothing_is_lost_misapplied_or_leaked():
    tally = simulate(seed=0, steps=40)
    kinds = ("posts", "answers", "rewinds", "hand-overs", "overtaken", "repeated", "refused as stale")
    assert [
        kind
        for kind in (*kinds, "forks", "restores", "letters", "updates", "turns held back", "answers compared")
        if not tally[kind]
    ] == []


def test_a_planted_loss_is_found_and_its_seed_is_named(monkeypatch):
    monkeypatch.setattr(orders, "check_version", lambda *_, **__: None)
    with pytest.raises(Fault, match="never saw") as found:
        simulate(seed=0, steps=1)
    assert "crowd --first 0" in found.value.__notes__[-1]
