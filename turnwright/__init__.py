"""Turnwright: an event-sourced turn server for games that a game master runs by post."""

__version__ = "0.2.0"
