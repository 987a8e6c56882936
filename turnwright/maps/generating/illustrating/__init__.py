"""Artwork that is worked out from borders alone. Nothing here is left to chance."""
