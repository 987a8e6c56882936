"""Showing a game: at a glance, its state at any point, and the reports on a turn."""
