"""Who is in play: the GM retires and restores powers, and acts for them between turns."""
