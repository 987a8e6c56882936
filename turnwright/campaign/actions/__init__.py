"""Free-text actions: paid for in their turn, and answered by the GM."""
