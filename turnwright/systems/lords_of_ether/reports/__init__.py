"""How Lords of Ether is shown."""
