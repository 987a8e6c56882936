"""Who gives a power its orders: its player, the GM or the computer."""
