"""The GM's desk: answers to actions, pasted threads, unplayed powers, and closing the turn with them."""
