"""The rules of Lords of Ether. The package's `turn.py` lists the phases of a month."""
