"""Letters between powers. No rule reads them, so they have events and no state."""
