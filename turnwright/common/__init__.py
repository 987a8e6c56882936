"""Small pure pieces that every layer uses: problems, limits, names, numbers, turns and text."""
