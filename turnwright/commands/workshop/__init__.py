"""Making a game of one's own: its rulebook as forms, a preview of it, and amending it in play."""
