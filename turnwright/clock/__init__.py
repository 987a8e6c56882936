"""Keeping time for a game: its schedule, who is ready, what is due, and who should hear of it."""
