"""A short random game of every system."""

import pytest

from trials import Fault
from trials.simulator import simulate
from trials.simulator.players import PLAYERS
from trials.simulator.session import Tally
from turnwright.events.base import PUBLIC
from turnwright.events.game import OrdersSubmitted
from turnwright.systems import all_systems

SYSTEMS = [system.name for system in all_systems()]


def test_every_installed_system_has_a_player():
    assert sorted(PLAYERS) == SYSTEMS


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_invariant_holds_in_a_random_game(system):
    tally = Tally()
    simulate(system, seed=0, length=3, tally=tally)
    assert tally.counts["audits"] == 1
    assert tally.counts["order lines"]


def test_a_seed_gives_the_same_game_again():
    assert simulate("troop-quality", seed=1, length=2) == simulate("troop-quality", seed=1, length=2)


def test_a_planted_leak_is_found_and_its_seed_is_named(monkeypatch):
    monkeypatch.setattr(OrdersSubmitted, "audience", property(lambda post: PUBLIC), raising=False)
    with pytest.raises(Fault, match="was shown qzintent") as found:
        simulate("troop-quality", seed=1, length=1)
    assert "games troop-quality --first 1" in found.value.__notes__[-1]
