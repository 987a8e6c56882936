"""A store's games: starting one, listing them, and putting one away."""
