"""What a power has found out about the figures of others, and when."""
