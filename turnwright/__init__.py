"""Turnwright: an event-sourced turn server for games that a game master runs by post."""
