"""Letters between powers: sending them, reading them, and the offers that they hold."""
