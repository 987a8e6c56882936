"""War, peace and alliance. Either power can worsen a relation, and it takes both to better it.

An order only records what its power seeks. Relations change once every power has acted, so that it does not
matter who acts first.
"""
