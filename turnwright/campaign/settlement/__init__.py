"""Compensating today for a wrong past input, with no rewind. `audit.settlement` works out how."""
