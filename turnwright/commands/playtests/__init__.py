"""Trying a rulebook before the players do, on many whole games between computer powers."""
