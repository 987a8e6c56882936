"""Showing a game: its state at any point, and the reports on a turn."""
