"""The story of a game: what its GM and its players write, and their pictures."""
