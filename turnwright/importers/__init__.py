"""Readers of the files that a game was kept in before it came here."""
