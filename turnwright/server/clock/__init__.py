"""What a server does unasked: it keeps deadlines, and sends notices."""
