"""The public face of a game: players' stories, nations' pages, and the chronicle that holds them."""
