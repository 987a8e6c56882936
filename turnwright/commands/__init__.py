"""One function for each thing that a GM or a player can do.

Each takes an `Actor`, and gives a `Result` or raises a `Refusal`. `declaring` shows how to write one.
"""
