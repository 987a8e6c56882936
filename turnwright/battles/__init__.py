"""What all battle systems share: sides, rounds, secret orders, dice, sight, reports and odds."""
