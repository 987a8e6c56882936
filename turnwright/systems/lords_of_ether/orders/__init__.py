"""What players and the GM of Lords of Ether type."""
