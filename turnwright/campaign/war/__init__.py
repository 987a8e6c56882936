"""Where a campaign meets its battles: sighting the enemy, mustering, and bringing the result home."""
