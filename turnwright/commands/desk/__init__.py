"""The GM's desk: who is ready, actions and their answers, rulings, pasted threads, and closing the turn."""
