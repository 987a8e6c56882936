"""Maps apart from any game: their places and borders, their artwork, and how they are made and drawn."""
