"""What a computer player cares about."""

import math

from turnwright.common.frozen import Frozen


class Temperament(Frozen):
    """How much each thing weighs, beside the score, which weighs 1."""

    stocks: float = 0.5
    land: float = 0.05
    forces: float = 0.02
    rivalry: float = 0.4  # a rival's loss, against the same gain of its own
    # How many times an enemy's strength it must have: to start a war, and to go on with one.
    attacks_at: float = math.inf
    fights_on_at: float = 2


USUAL = "balanced"
TEMPERAMENTS = {
    USUAL: Temperament(),
    "expansionist": Temperament(land=1, forces=0.1, attacks_at=2, fights_on_at=1.25),
    "militarist": Temperament(forces=0.6, land=0.15, rivalry=0.8, attacks_at=1.25, fights_on_at=0.8),
    "thrifty": Temperament(stocks=3, rivalry=0.2, fights_on_at=math.inf),
}
