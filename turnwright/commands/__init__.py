"""One function for each thing that a GM or a player can do. Each gives an `Answer`, or raises a `Refusal`."""
