"""What the editors and forms need: the orders that can be written, their lines, and a file's entries."""
