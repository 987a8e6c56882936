"""The designs that each game enters for the tournament."""
