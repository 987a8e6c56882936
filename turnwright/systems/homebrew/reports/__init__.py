"""How a GM's own game is shown, and its manual."""
