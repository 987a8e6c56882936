"""A game's deadlines, what happens at them, and where its notices go."""
