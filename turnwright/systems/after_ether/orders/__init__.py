"""What After Ether's players and GMs type."""
