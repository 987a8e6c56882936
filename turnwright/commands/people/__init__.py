"""Who may do what at a game, and what is kept for each person beside the log."""
