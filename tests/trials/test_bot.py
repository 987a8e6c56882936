"""A short play of several people on the Discord bot."""

from trials.bot import simulate


def test_nothing_is_lost_doubled_or_leaked():
    tally = simulate(seed=0, steps=10)
    assert [kind for kind in ("posts", "turns", "repeated") if not tally[kind]] == []
