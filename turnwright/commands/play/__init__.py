"""The round of a turn: what players write and send, and running it."""
