"""Forces: building batches of units, forming them up, moving them and handing them over."""
