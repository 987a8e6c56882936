"""The rules of Lords of Ether. `campaign.py` lists the phases of a month."""
