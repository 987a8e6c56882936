"""The array types of this package, its source of chance, and what it does with graphs held in arrays."""

import hashlib
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Points = NDArray[np.complexfloating[Any, Any]]  # x + yj


def seeded(*words: object) -> RandomState:
    """NumPy promises that a `RandomState` gives the same numbers in every release, unlike a `Generator`."""
    return RandomState(np.frombuffer(hashlib.sha256(ascii(words).encode()).digest(), "<u4"))


def as_xy(points: Points) -> Floats:
    return np.column_stack([points.real, points.imag])


def sum_by(groups: Ints, points: Points, count: int) -> Points:
    return np.bincount(groups, points.real, count) + 1j * np.bincount(groups, points.imag, count)


def least_by(groups: Ints, values: Floats) -> Ints:
    """For each group in order, the index of its least value."""
    order = np.lexsort((values, groups))
    return order[np.unique(groups[order], return_index=True)[1]]


def graph(count: int, one: Ints, other: Ints, lengths: Floats | None = None) -> csr_array:
    """A graph in the form that SciPy searches, with each link listed once and holding both ways."""
    lengths = np.ones(len(one)) if lengths is None else lengths
    ends = np.r_[one, other].astype(np.int32), np.r_[other, one].astype(np.int32)
    return csr_array((np.r_[lengths, lengths], ends), shape=(count, count))


def components(count: int, one: Ints, other: Ints) -> Ints:
    """For each node, the number of the connected part that it is in."""
    found: Ints = connected_components(graph(count, one, other), directed=False)[1]
    return found.astype(np.int64)
