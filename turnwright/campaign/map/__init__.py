"""The map: where places are, who holds them, how forces cross them, and who sees what."""
