"""A campaign's map: bringing one in, editing it, and showing it. NumPy is loaded only to draw or import."""
