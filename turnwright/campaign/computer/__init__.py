"""The computer player. It knows no game: it finds moves in the grammar, and tries them by rehearsal."""
