"""A game's deadlines, and the channels that its notices go to."""
