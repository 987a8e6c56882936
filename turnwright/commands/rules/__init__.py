"""Finding a rulebook, and showing it."""
