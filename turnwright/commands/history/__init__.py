"""Querying, verifying, exporting and correcting a game's past."""
