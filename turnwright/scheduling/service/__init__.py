"""The background work that keeps deadlines while a server runs."""
