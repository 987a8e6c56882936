"""Standing orders, which run every turn until they are cancelled."""
