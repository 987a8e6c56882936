"""Deals: one power offers and another accepts, and then both pay or neither does.

An order only records what its power wants. It all takes effect in one phase, once every power has acted.
"""
