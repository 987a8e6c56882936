"""Starting a game, bringing powers into it, and putting it away."""
