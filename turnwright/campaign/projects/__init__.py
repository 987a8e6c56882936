"""Projects: a cost paid in steps, at most one a turn."""
