"""What a computer player cares about."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Temperament:
    """How much each thing weighs, beside the score, which weighs 1."""

    stocks: float = 0.5
    land: float = 0.05
    forces: float = 0.02


USUAL = "balanced"
TEMPERAMENTS = {
    USUAL: Temperament(),
    "expansionist": Temperament(land=1),
    "militarist": Temperament(forces=0.6),
    "thrifty": Temperament(stocks=3),
}
