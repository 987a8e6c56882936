"""Making up for an old slip today, without playing the history again. `audit.settlement` works it out."""
