"""Looking back, proving, carrying and correcting a game's past."""
