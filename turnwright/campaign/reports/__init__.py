"""A campaign's reports, to which each mechanic adds its sections."""
