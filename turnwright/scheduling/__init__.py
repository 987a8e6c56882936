"""Deadlines: a game's schedule, who is ready, and what is due.

The modules here only read and work things out. `service` runs the turns that are due.
"""
