"""How After Ether's state is shown."""
