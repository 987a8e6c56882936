"""Stocks and ratings: paying, sending, and the GM's changes to them."""
