"""The turn of a GM's own game, and its orders."""
